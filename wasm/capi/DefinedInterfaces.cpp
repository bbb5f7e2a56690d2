// Upstream's interfaces for defined ops. Each class here stands for any op that has the interface,
// so that upstream's models and default methods serve as they are.

#include "DefinedOp.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Interfaces/CastInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace {
using defined::callbacks;

template <typename Concrete, template <typename> class... Traits>
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): the constructors are those of `Op`.
struct AnyOpWith : Op<Concrete, Traits...> {
  using Op<Concrete, Traits...>::Op;
  static bool classof(Operation *) { return true; }
  static StringRef getOperationName() { return "defined"; }

  void *data() { return defined::OpRecord::dataOf(this->getOperation()); }
  bool answer(MlirOpQuestion question) {
    return callbacks->answer(data(), question, wrap(this->getOperation()));
  }

  MutableOperandRange operandsFor(int successor) {
    Operation *op = this->getOperation();
    const auto [start, size, group] = callbacks->findOperands(data(), wrap(op), successor);
    const auto name = StringAttr::get(op->getContext(), "operandSegmentSizes");
    const Attribute sizes = op->getAttr(name);
    if (group < 0 || !isa_and_present<DenseI32ArrayAttr>(sizes))
      return MutableOperandRange(op, start, size);
    return MutableOperandRange(op, start, size,
                               MutableOperandRange::OperandSegment(group, {name, sizes}));
  }
};

struct AnySymbol : AnyOpWith<AnySymbol, SymbolOpInterface::Trait> {
  using AnyOpWith::AnyOpWith;
  bool isOptionalSymbol() { return answer(MlirIsOptionalSymbol); }
  bool isDeclaration() { return answer(MlirIsDeclaration); }
};

struct AnySymbolUser : AnyOpWith<AnySymbolUser, SymbolUserOpInterface::Trait> {
  using AnyOpWith::AnyOpWith;
  LogicalResult verifySymbolUses(SymbolTableCollection &) {
    return success(answer(MlirVerifySymbolUses));
  }
};

struct AnyFunction : AnyOpWith<AnyFunction, OpTrait::OneRegion, SymbolOpInterface::Trait,
                               CallableOpInterface::Trait, FunctionOpInterface::Trait> {
  using AnyOpWith::AnyOpWith;

  FunctionType declaredType() {
    const auto type = (*this)->getAttrOfType<TypeAttr>("function_type");
    return type ? dyn_cast<FunctionType>(type.getValue()) : nullptr;
  }
  FunctionType getFunctionType() {
    const FunctionType type = declaredType();
    return type ? type : FunctionType::get(getContext(), {}, {});
  }
  void setFunctionTypeAttr(TypeAttr type) { (*this)->setAttr("function_type", type); }
  ArrayRef<Type> getArgumentTypes() { return getFunctionType().getInputs(); }
  ArrayRef<Type> getResultTypes() { return getFunctionType().getResults(); }
  Region *getCallableRegion() {
    return (*this)->getNumRegions() == 0 || isExternal() ? nullptr : &getFunctionBody();
  }

  ArrayAttr getArgAttrsAttr() { return (*this)->getAttrOfType<ArrayAttr>("arg_attrs"); }
  ArrayAttr getResAttrsAttr() { return (*this)->getAttrOfType<ArrayAttr>("res_attrs"); }
  void setArgAttrsAttr(ArrayAttr all) { (*this)->setAttr("arg_attrs", all); }
  void setResAttrsAttr(ArrayAttr all) { (*this)->setAttr("res_attrs", all); }
  Attribute removeArgAttrsAttr() { return take("arg_attrs"); }
  Attribute removeResAttrsAttr() { return take("res_attrs"); }

  /// Upstream's removeAttr leaves properties alone.
  Attribute take(StringRef name) {
    const std::optional<Attribute> inherent =
        (*this)->getPropertiesStorageSize() > 0 ? (*this)->getInherentAttr(name) : std::nullopt;
    if (!inherent)
      return (*this)->removeAttr(name);
    (*this)->setInherentAttr(StringAttr::get(getContext(), name), {});
    return *inherent;
  }

  static LogicalResult verifyFunction(Operation *op) {
    if (!AnyFunction(op).declaredType())
      return op->emitOpError("requires the attribute 'function_type', with a function type");
    return FunctionOpInterface::Trait<AnyFunction>::verifyTrait(op);
  }
};

struct AnyCall : AnyOpWith<AnyCall, CallOpInterface::Trait> {
  using AnyOpWith::AnyOpWith;

  /// `callee`, or else the first attribute that refers to a symbol.
  std::optional<NamedAttribute> calleeAttribute() {
    std::optional<NamedAttribute> found;
    for (const NamedAttribute named : (*this)->getAttrDictionary())
      if (isa<SymbolRefAttr>(named.getValue()) && (!found || named.getName() == "callee"))
        found = named;
    return found;
  }
  CallInterfaceCallable getCallableForCallee() {
    if (const std::optional<NamedAttribute> callee = calleeAttribute())
      return cast<SymbolRefAttr>(callee->getValue());
    if ((*this)->getNumOperands() > 0)
      return (*this)->getOperand(0);
    return SymbolRefAttr::get(getContext(), "");
  }
  void setCalleeFromCallable(CallInterfaceCallable callee) {
    const std::optional<NamedAttribute> named = calleeAttribute();
    if (named && callee.is<SymbolRefAttr>())
      (*this)->setAttr(named->getName(), callee.get<SymbolRefAttr>());
    else if (!named && callee.is<Value>() && (*this)->getNumOperands() > 0)
      (*this)->setOperand(0, callee.get<Value>());
  }
  MutableOperandRange getArgOperandsMutable() { return operandsFor(-1); }
  OperandRange getArgOperands() { return operandsFor(-1); }
};

struct AnyBranch : AnyOpWith<AnyBranch, BranchOpInterface::Trait> {
  using AnyOpWith::AnyOpWith;
  SuccessorOperands getSuccessorOperands(unsigned index) {
    return SuccessorOperands(operandsFor(static_cast<int>(index)));
  }
  Block *getSuccessorForOperands(ArrayRef<Attribute> constants) {
    return unwrap(callbacks->chooseSuccessor(
        data(), wrap(getOperation()), reinterpret_cast<const MlirAttribute *>(constants.data())));
  }
};

struct AnyReturn : AnyOpWith<AnyReturn, RegionBranchTerminatorOpInterface::Trait> {
  using AnyOpWith::AnyOpWith;
  MutableOperandRange getMutableSuccessorOperands(RegionBranchPoint) {
    return MutableOperandRange(getOperation());
  }
};

struct AnyLoop : AnyOpWith<AnyLoop, LoopLikeOpInterface::Trait> {
  using AnyOpWith::AnyOpWith;
  SmallVector<Region *> getLoopRegions() {
    SmallVector<Region *> regions;
    for (Region &region : (*this)->getRegions())
      if (callbacks->isLoopRegion(data(), region.getRegionNumber()))
        regions.push_back(&region);
    return regions;
  }
};

struct AnyCast : AnyOpWith<AnyCast, CastOpInterface::Trait> {
  using AnyOpWith::AnyOpWith;

  /// The method is static, and only the verifier asks.
  static inline Operation *verified;
  static bool areCastCompatible(TypeRange, TypeRange) {
    return !verified || AnyCast(verified).answer(MlirAreCastCompatible);
  }
  static LogicalResult verifyCast(Operation *op) {
    const llvm::SaveAndRestore outer(verified, op);
    return impl::verifyCastInterfaceOp(op);
  }
};

struct AnyNamer : AnyOpWith<AnyNamer, OpAsmOpInterface::Trait> {
  using AnyOpWith::AnyOpWith;
  void name(Region *region, OpAsmSetValueNameFn setName) {
    const auto forward = [](MlirValue value, MlirStringRef name, void *userData) {
      (*static_cast<OpAsmSetValueNameFn *>(userData))(unwrap(value), unwrap(name));
    };
    callbacks->nameValues(data(), wrap(getOperation()), wrap(region), forward, &setName);
  }
  void getAsmResultNames(OpAsmSetValueNameFn setName) { name(nullptr, setName); }
  void getAsmBlockArgumentNames(Region &region, OpAsmSetValueNameFn setName) {
    name(&region, setName);
  }
};

template <typename Interface, typename AnyOp> void attachAs(detail::InterfaceMap &map) {
  if (!map.lookup<Interface>())
    map.insertModels<typename Interface::template Model<AnyOp>>();
}

template <typename Interface> TypeID idOfInterface() {
  return TypeID::get<Interface::template Trait>();
}

template <typename Interface, typename AnyOp>
constexpr defined::Trait traitFor(StringLiteral name,
                                  LogicalResult (*verify)(Operation *) = nullptr) {
  return {name, idOfInterface<Interface>, verify, nullptr, attachAs<Interface, AnyOp>};
}

constexpr defined::Trait interfaces[] = {
    traitFor<BranchOpInterface, AnyBranch>("BranchOpInterface",
                                           BranchOpInterface::Trait<AnyBranch>::verifyTrait),
    traitFor<CallOpInterface, AnyCall>("CallOpInterface"),
    traitFor<CallableOpInterface, AnyFunction>("CallableOpInterface"),
    traitFor<FunctionOpInterface, AnyFunction>("FunctionOpInterface", AnyFunction::verifyFunction),
    traitFor<LoopLikeOpInterface, AnyLoop>("LoopLikeOpInterface"),
    traitFor<OpAsmOpInterface, AnyNamer>("OpAsmOpInterface"),
    traitFor<RegionBranchTerminatorOpInterface, AnyReturn>("RegionBranchTerminatorOpInterface"),
    traitFor<SymbolOpInterface, AnySymbol>("SymbolOpInterface",
                                           SymbolOpInterface::Trait<AnySymbol>::verifyTrait),
    traitFor<SymbolUserOpInterface, AnySymbolUser>("SymbolUserOpInterface"),
    {"CastOpInterface", idOfInterface<CastOpInterface>, AnyCast::verifyCast, nullptr,
     attachAs<CastOpInterface, AnyCast>, impl::foldCastInterfaceOp},
};

// The remaining methods are static, and so not told which op they are for. Each answer has a
// function of its own.

template <unsigned Graphs> bool hasDominance(unsigned region) {
  return (Graphs >> std::min(region, 3U) & 1U) == 0;
}

struct RegionKinds : RegionKindInterface::Concept {
  using Interface = RegionKindInterface;

  template <unsigned... Graphs>
  void choose(unsigned graphs, std::integer_sequence<unsigned, Graphs...>) {
    hasSSADominance = std::array{hasDominance<Graphs>...}[graphs];
    getRegionKind = std::array<RegionKind (*)(unsigned), sizeof...(Graphs)>{[](unsigned region) {
      return hasDominance<Graphs>(region) ? RegionKind::SSACFG : RegionKind::Graph;
    }...}[graphs];
  }
};

constexpr size_t mostDefaultDialects = 32;
std::array<StringRef, mostDefaultDialects> defaultDialects;

template <size_t... Slots> auto defaultDialectIn(size_t slot, std::index_sequence<Slots...>) {
  return std::array<StringRef (*)(), sizeof...(Slots)>{
      [] { return defaultDialects[Slots]; }...}[slot];
}
} // namespace

ArrayRef<defined::Trait> defined::interfaceTraits() { return interfaces; }

void mlirDefinedOpSetRegionKinds(MlirDefinedOp op, unsigned graphRegions) {
  detail::InterfaceMap &map = static_cast<defined::OpRecord *>(op.ptr)->getInterfaceMap();
  if (!map.lookup<RegionKindInterface>())
    map.insertModels<RegionKinds>();
  static_cast<RegionKinds *>(map.lookup<RegionKindInterface>())
      ->choose(graphRegions % 16, std::make_integer_sequence<unsigned, 16>());
}

bool mlirDefinedOpSetDefaultDialect(MlirDefinedOp op, MlirIdentifier dialect) {
  const StringRef name = unwrap(dialect).getValue();
  const auto slot = llvm::find_if(defaultDialects,
                                  [&](StringRef taken) { return taken.empty() || taken == name; });
  if (slot == defaultDialects.end())
    return false;
  *slot = name;
  detail::InterfaceMap &map = static_cast<defined::OpRecord *>(op.ptr)->getInterfaceMap();
  attachAs<OpAsmOpInterface, AnyNamer>(map);
  map.lookup<OpAsmOpInterface>()->getDefaultDialect = defaultDialectIn(
      slot - defaultDialects.begin(), std::make_index_sequence<mostDefaultDialects>());
  return true;
}

bool mlirOperationIsAFunction(MlirOperation op) { return isa<FunctionOpInterface>(unwrap(op)); }
