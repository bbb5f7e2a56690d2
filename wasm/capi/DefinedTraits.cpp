// Upstream's traits, by name.

#include "DefinedOp.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

template <template <typename> class Trait> static TypeID idOfTrait() {
  return TypeID::get<Trait>();
}

template <OpFoldResult (*Fold)(Operation *)>
static LogicalResult foldToOne(Operation *op, ArrayRef<Attribute>,
                               SmallVectorImpl<OpFoldResult> &results) {
  const OpFoldResult result = Fold(op);
  if (result)
    results.push_back(result);
  return success(static_cast<bool>(result));
}

namespace {
/// What upstream's SingleBlock asks of the class of its op.
template <bool MayBeEmpty> struct BlockRule {
  template <template <typename> class> static constexpr bool hasTrait() { return MayBeEmpty; }
};
} // namespace

static LogicalResult verifySingleBlock(Operation *op) {
  return op->hasTrait<OpTrait::NoTerminator>()
             ? OpTrait::SingleBlock<BlockRule<true>>::verifyTrait(op)
             : OpTrait::SingleBlock<BlockRule<false>>::verifyTrait(op);
}

#define MARKER(Name) {#Name, idOfTrait<OpTrait::Name>}
#define VERIFIED(Name) {#Name, idOfTrait<OpTrait::Name>, OpTrait::impl::verify##Name}
#define FOLDING(Name, ...) {#Name, idOfTrait<OpTrait::Name>, nullptr, nullptr, nullptr, __VA_ARGS__}
static constexpr defined::Trait plainTraits[] = {
    MARKER(AffineScope),
    MARKER(AlwaysSpeculatableImplTrait),
    MARKER(AutomaticAllocationScope),
    MARKER(ConstantLike),
    MARKER(HasOnlyGraphRegion),
    MARKER(HasRecursiveMemoryEffects),
    MARKER(MemRefsNormalizable),
    MARKER(NOperands<2>::Impl),
    MARKER(NOperands<3>::Impl),
    MARKER(NResults<2>::Impl),
    MARKER(NoTerminator),
    MARKER(OneOperand),
    MARKER(OneRegion),
    MARKER(OneResult),
    MARKER(OneSuccessor),
    MARKER(RecursivelySpeculatableImplTrait),
    MARKER(ReturnLike),
    MARKER(Scalarizable),
    MARKER(Tensorizable),
    MARKER(VariadicOperands),
    MARKER(VariadicResults),
    MARKER(Vectorizable),
    MARKER(ZeroOperands),
    MARKER(ZeroRegions),
    MARKER(ZeroResults),
    MARKER(ZeroSuccessors),
    VERIFIED(Elementwise),
    VERIFIED(IsTerminator),
    VERIFIED(NoRegionArguments),
    VERIFIED(OperandsAreFloatLike),
    VERIFIED(OperandsAreSignlessIntegerLike),
    VERIFIED(ResultsAreBoolLike),
    VERIFIED(ResultsAreFloatLike),
    VERIFIED(ResultsAreSignlessIntegerLike),
    VERIFIED(SameOperandsAndResultElementType),
    VERIFIED(SameOperandsAndResultRank),
    VERIFIED(SameOperandsAndResultShape),
    VERIFIED(SameOperandsAndResultType),
    VERIFIED(SameOperandsElementType),
    VERIFIED(SameOperandsShape),
    VERIFIED(SameTypeOperands),
    FOLDING(IsCommutative, OpTrait::impl::foldCommutative),
    FOLDING(IsIdempotent, foldToOne<OpTrait::impl::foldIdempotent>),
    FOLDING(IsInvolution, foldToOne<OpTrait::impl::foldInvolution>),
    {"AttrSizedOperandSegments", idOfTrait<OpTrait::AttrSizedOperandSegments>,
     [](Operation *op) { return OpTrait::impl::verifyOperandSizeAttr(op, "operandSegmentSizes"); }},
    {"AttrSizedResultSegments", idOfTrait<OpTrait::AttrSizedResultSegments>,
     [](Operation *op) { return OpTrait::impl::verifyResultSizeAttr(op, "resultSegmentSizes"); }},
    {"IsIsolatedFromAbove", idOfTrait<OpTrait::IsIsolatedFromAbove>, nullptr,
     OpTrait::impl::verifyIsIsolatedFromAbove},
    {"ResultsBroadcastableShape", idOfTrait<OpTrait::ResultsBroadcastableShape>,
     OpTrait::impl::verifyCompatibleOperandBroadcast},
    {"SingleBlock", idOfTrait<OpTrait::SingleBlock>, verifySingleBlock},
    {"SymbolTable", idOfTrait<OpTrait::SymbolTable>, nullptr, detail::verifySymbolTable},
};
#undef MARKER
#undef VERIFIED
#undef FOLDING

MlirTrait mlirTraitLookUp(MlirStringRef name) {
  for (const ArrayRef<defined::Trait> table : {ArrayRef(plainTraits), defined::interfaceTraits()})
    for (const defined::Trait &trait : table)
      if (trait.name == unwrap(name))
        return {&trait};
  if (mlirEngineIsFull() && defined::bufferizableTrait().name == unwrap(name))
    return {&defined::bufferizableTrait()};
  return {nullptr};
}

void mlirDefinedOpAddTrait(MlirDefinedOp op, MlirTrait cTrait) {
  auto &record = *static_cast<defined::OpRecord *>(op.ptr);
  const auto *trait = static_cast<const defined::Trait *>(cTrait.ptr);
  if (llvm::is_contained(record.traits, trait))
    return;
  record.traits.push_back(trait);
  record.traitIDs.push_back(trait->id());
  if (trait->attach)
    trait->attach(record.getInterfaceMap());
}

bool mlirTraitVerify(MlirTrait cTrait, MlirOperation op, bool afterRegions) {
  const auto *trait = static_cast<const defined::Trait *>(cTrait.ptr);
  const auto verify = afterRegions ? trait->verifyRegions : trait->verify;
  return !verify || succeeded(verify(unwrap(op)));
}

bool mlirOperationVerifyCount(MlirOperation cOp, MlirOpPart part, unsigned count,
                              bool mayHaveMore) {
  using namespace OpTrait::impl;
  static constexpr struct {
    LogicalResult (*zero)(Operation *);
    LogicalResult (*one)(Operation *);
    LogicalResult (*exactly)(Operation *, unsigned);
    LogicalResult (*atLeast)(Operation *, unsigned);
  } verifiers[] = {
      {verifyZeroRegions, verifyOneRegion, verifyNRegions, verifyAtLeastNRegions},
      {verifyZeroResults, verifyOneResult, verifyNResults, verifyAtLeastNResults},
      {verifyZeroSuccessors, verifyOneSuccessor, verifyNSuccessors, verifyAtLeastNSuccessors},
      {verifyZeroOperands, verifyOneOperand, verifyNOperands, verifyAtLeastNOperands}};
  const auto &verify = verifiers[part];
  Operation *op = unwrap(cOp);
  if (mayHaveMore)
    return count == 0 || succeeded(verify.atLeast(op, count));
  return succeeded(count > 1 ? verify.exactly(op, count) : (count ? verify.one : verify.zero)(op));
}

bool mlirOperationVerifySizes(MlirOperation op, MlirStringRef attribute, MlirStringRef group,
                              size_t total) {
  return succeeded(
      OpTrait::impl::verifyValueSizeAttr(unwrap(op), unwrap(attribute), unwrap(group), total));
}

void mlirOperationEmitOpError(MlirOperation op, MlirStringRef message, MlirStringRef note) {
  InFlightDiagnostic error = unwrap(op)->emitOpError(unwrap(message));
  if (note.length > 0)
    error.attachNote() << Twine(unwrap(note));
}
