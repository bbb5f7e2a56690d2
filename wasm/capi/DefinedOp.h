// The record of a defined op. For the C++ behind Defined.h alone.

#ifndef MLIR_LAB_CAPI_DEFINED_OP_H
#define MLIR_LAB_CAPI_DEFINED_OP_H

#include "Defined.h"
#include "FullEngine.h"

#include "mlir/IR/ExtensibleDialect.h"

namespace defined {
using namespace mlir;

inline const MlirDefinedCallbacks *callbacks = nullptr;

/// What MlirTrait points to.
struct Trait {
  StringLiteral name;
  TypeID (*id)();
  LogicalResult (*verify)(Operation *) = nullptr;
  LogicalResult (*verifyRegions)(Operation *) = nullptr;
  void (*attach)(detail::InterfaceMap &) = nullptr;
  LogicalResult (*fold)(Operation *, ArrayRef<Attribute>,
                        SmallVectorImpl<OpFoldResult> &) = nullptr;
};

ArrayRef<Trait> interfaceTraits();
MLIR_FULL_ONLY const Trait &bufferizableTrait();

/// Its properties are an array of attributes.
class OpRecord final : public OperationName::Impl {
public:
  OpRecord(StringAttr name, Dialect *dialect, ArrayRef<MlirProperty> properties);

  static OpRecord &of(OperationName name) {
    return *static_cast<OpRecord *>(static_cast<Impl *>(name.getAsOpaquePointer()));
  }
  static void *dataOf(Operation *op) { return of(op->getName()).data; }

  void *data = nullptr;
  SmallVector<MlirProperty, 0> properties;
  SmallVector<const Trait *, 0> traits;
  SmallVector<TypeID, 0> traitIDs;
  /// What IRDL has made of the op's definition.
  std::unique_ptr<DynamicOpDefinition> fromIRDL;

  LogicalResult foldHook(Operation *, ArrayRef<Attribute>, SmallVectorImpl<OpFoldResult> &) final;
  void getCanonicalizationPatterns(RewritePatternSet &, MLIRContext *) final {}
  bool hasTrait(TypeID id) final { return llvm::is_contained(traitIDs, id); }
  OperationName::ParseAssemblyFn getParseAssemblyFn() final;
  void populateDefaultAttrs(const OperationName &, NamedAttrList &) final;
  void printAssembly(Operation *, OpAsmPrinter &, StringRef) final;
  LogicalResult verifyInvariants(Operation *) final;
  LogicalResult verifyRegionInvariants(Operation *) final;

  std::optional<Attribute> getInherentAttr(Operation *, StringRef name) final;
  void setInherentAttr(Operation *, StringAttr name, Attribute value) final;
  void populateInherentAttrs(Operation *, NamedAttrList &) final;
  LogicalResult verifyInherentAttrs(OperationName, NamedAttrList &,
                                    function_ref<InFlightDiagnostic()>) final;
  int getOpPropertyByteSize() final { return properties.size() * sizeof(Attribute); }
  void initProperties(OperationName, OpaqueProperties storage, OpaqueProperties init) final;
  void deleteProperties(OpaqueProperties) final {}
  void populateDefaultProperties(OperationName, OpaqueProperties) final;
  LogicalResult setPropertiesFromAttr(OperationName, OpaqueProperties, Attribute,
                                      function_ref<InFlightDiagnostic()>) final;
  Attribute getPropertiesAsAttr(Operation *) final;
  void copyProperties(OpaqueProperties to, OpaqueProperties from) final;
  bool compareProperties(OpaqueProperties, OpaqueProperties) final;
  llvm::hash_code hashProperties(OpaqueProperties) final;

  MutableArrayRef<Attribute> valuesIn(OpaqueProperties storage) const {
    return {storage.as<Attribute *>(), properties.size()};
  }

private:
  std::optional<size_t> find(StringRef name) const;
  bool canHold(size_t property, Attribute value) const;
};
} // namespace defined

#endif
