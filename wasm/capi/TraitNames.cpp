#include "TraitNames.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/Affine/IR/AffineMemoryOpInterfaces.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/LinalgInterfaces.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/CopyOpInterface.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "mlir/Interfaces/ParallelCombiningOpInterface.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/SubsetOpInterface.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace {
struct NamedTrait {
  StringRef name;
  TypeID (*id)();
  bool isInterface;
};
} // namespace

#define NAMED_TRAIT(Name) \
  NamedTrait { #Name, TypeID::get<OpTrait::Name>, false }
#define NAMED_INTERFACE(Name) \
  NamedTrait { #Name, Name::getInterfaceID, true }
#define NAMED_INTERFACE_OF(dialect, Name) \
  NamedTrait { #Name, dialect::Name::getInterfaceID, true }

static constexpr std::array namedTraits = {
    NAMED_TRAIT(AffineScope),
    NAMED_TRAIT(AlwaysSpeculatableImplTrait),
    NAMED_TRAIT(AttrSizedOperandSegments),
    NAMED_TRAIT(AttrSizedResultSegments),
    NAMED_TRAIT(AutomaticAllocationScope),
    NAMED_TRAIT(ConstantLike),
    NAMED_TRAIT(Elementwise),
    NAMED_TRAIT(HasOnlyGraphRegion),
    NAMED_TRAIT(HasParallelRegion),
    NAMED_TRAIT(HasRecursiveMemoryEffects),
    NAMED_TRAIT(IsCommutative),
    NAMED_TRAIT(IsIdempotent),
    NAMED_TRAIT(IsInvolution),
    NAMED_TRAIT(IsIsolatedFromAbove),
    NAMED_TRAIT(IsTerminator),
    NAMED_TRAIT(MemRefsNormalizable),
    NAMED_TRAIT(NoRegionArguments),
    NAMED_TRAIT(NoTerminator),
    NAMED_TRAIT(OneOperand),
    NAMED_TRAIT(OneRegion),
    NAMED_TRAIT(OneResult),
    NAMED_TRAIT(OneSuccessor),
    NAMED_TRAIT(OperandsAreFloatLike),
    NAMED_TRAIT(OperandsAreSignlessIntegerLike),
    NAMED_TRAIT(RecursivelySpeculatableImplTrait),
    NAMED_TRAIT(ResultsAreBoolLike),
    NAMED_TRAIT(ResultsAreFloatLike),
    NAMED_TRAIT(ResultsAreSignlessIntegerLike),
    NAMED_TRAIT(ResultsBroadcastableShape),
    NAMED_TRAIT(ReturnLike),
    NAMED_TRAIT(SameOperandsAndResultElementType),
    NAMED_TRAIT(SameOperandsAndResultRank),
    NAMED_TRAIT(SameOperandsAndResultShape),
    NAMED_TRAIT(SameOperandsAndResultType),
    NAMED_TRAIT(SameOperandsElementType),
    NAMED_TRAIT(SameOperandsShape),
    NAMED_TRAIT(SameTypeOperands),
    NAMED_TRAIT(Scalarizable),
    NAMED_TRAIT(SingleBlock),
    NAMED_TRAIT(SymbolTable),
    NAMED_TRAIT(Tensorizable),
    NAMED_TRAIT(VariadicOperands),
    NAMED_TRAIT(VariadicRegions),
    NAMED_TRAIT(VariadicResults),
    NAMED_TRAIT(VariadicSuccessors),
    NAMED_TRAIT(Vectorizable),
    NAMED_TRAIT(ZeroOperands),
    NAMED_TRAIT(ZeroRegions),
    NAMED_TRAIT(ZeroResults),
    NAMED_TRAIT(ZeroSuccessors),
    NAMED_INTERFACE(BranchOpInterface),
    NAMED_INTERFACE(CallOpInterface),
    NAMED_INTERFACE(CallableOpInterface),
    NAMED_INTERFACE(CastOpInterface),
    NAMED_INTERFACE(ConditionallySpeculatable),
    NAMED_INTERFACE(CopyOpInterface),
    NAMED_INTERFACE(DataLayoutOpInterface),
    NAMED_INTERFACE(DestinationStyleOpInterface),
    NAMED_INTERFACE(DestructurableAccessorOpInterface),
    NAMED_INTERFACE(DestructurableAllocationOpInterface),
    NAMED_INTERFACE(FunctionOpInterface),
    NAMED_INTERFACE(InferIntRangeInterface),
    NAMED_INTERFACE(InferShapedTypeOpInterface),
    NAMED_INTERFACE(InferTypeOpInterface),
    NAMED_INTERFACE(LoopLikeOpInterface),
    NAMED_INTERFACE(MemoryEffectOpInterface),
    NAMED_INTERFACE(OffsetSizeAndStrideOpInterface),
    NAMED_INTERFACE(OpAsmOpInterface),
    NAMED_INTERFACE(ParallelCombiningOpInterface),
    NAMED_INTERFACE(PromotableAllocationOpInterface),
    NAMED_INTERFACE(PromotableMemOpInterface),
    NAMED_INTERFACE(PromotableOpInterface),
    NAMED_INTERFACE(RegionBranchOpInterface),
    NAMED_INTERFACE(RegionBranchTerminatorOpInterface),
    NAMED_INTERFACE(RegionKindInterface),
    NAMED_INTERFACE(ReifyRankedShapedTypeOpInterface),
    NAMED_INTERFACE(SafeMemorySlotAccessOpInterface),
    NAMED_INTERFACE(ShapedDimOpInterface),
    NAMED_INTERFACE(SubsetExtractionOpInterface),
    NAMED_INTERFACE(SubsetInsertionOpInterface),
    NAMED_INTERFACE(SubsetOpInterface),
    NAMED_INTERFACE(SymbolOpInterface),
    NAMED_INTERFACE(SymbolUserOpInterface),
    NAMED_INTERFACE(ValueBoundsOpInterface),
    NAMED_INTERFACE(ViewLikeOpInterface),
    NAMED_INTERFACE_OF(affine, AffineReadOpInterface),
    NAMED_INTERFACE_OF(affine, AffineWriteOpInterface),
    NAMED_INTERFACE_OF(arith, ArithFastMathInterface),
    NAMED_INTERFACE_OF(arith, ArithIntegerOverflowFlagsInterface),
    NAMED_INTERFACE_OF(linalg, ContractionOpInterface),
    NAMED_INTERFACE_OF(linalg, ConvolutionOpInterface),
    NAMED_INTERFACE_OF(linalg, LinalgOp),
};

size_t mlirGetNumNamedTraits() { return namedTraits.size(); }

MlirStringRef mlirNamedTraitGetName(size_t position) { return wrap(namedTraits[position].name); }

bool mlirOperationHasNamedTrait(MlirOperation op, size_t position) {
  const NamedTrait &trait = namedTraits[position];
  const OperationName name = unwrap(op)->getName();
  return trait.isInterface ? name.hasInterface(trait.id()) : name.hasTrait(trait.id());
}

bool mlirOperationListsNoEffect(MlirOperation op) {
  auto effects = dyn_cast<MemoryEffectOpInterface>(unwrap(op));
  return effects && effects.hasNoEffect();
}
