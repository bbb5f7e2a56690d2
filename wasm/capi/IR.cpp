#include "IR.h"

#include "mlir/CAPI/Diagnostics.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace mlir;

void mlirContextSetPrintOperationOnDiagnostic(MlirContext context, bool enable) {
  unwrap(context)->printOpOnDiagnostic(enable);
}

MlirStringRef mlirTypeGetKindName(MlirType type) {
  return wrap(unwrap(type).getAbstractType().getName());
}

MlirStringRef mlirAttributeGetKindName(MlirAttribute attribute) {
  return wrap(unwrap(attribute).getAbstractAttribute().getName());
}

MlirType mlirAttributeGetTypeOrNull(MlirAttribute attribute) {
  auto typed = dyn_cast<TypedAttr>(unwrap(attribute));
  return wrap(typed ? typed.getType() : Type());
}

MlirLogicalResult mlirBlockParseOperations(MlirBlock block, MlirContext context,
                                           MlirStringRef source, MlirStringRef sourceName) {
  const ParserConfig config(unwrap(context), /*verifyAfterParse=*/false);
  return wrap(parseSourceString(unwrap(source), unwrap(block), config, unwrap(sourceName)));
}

bool mlirLocationFindFileLineCol(MlirLocation location, MlirStringRef *file, unsigned *line,
                                 unsigned *column) {
  // Searching is slow, and nearly always ends at the first place that it looks.
  auto fused = dyn_cast<FusedLoc>(unwrap(location));
  const bool hasParts = fused && !fused.getLocations().empty();
  auto found = dyn_cast<FileLineColLoc>(hasParts ? fused.getLocations()[0] : unwrap(location));
  if (!found)
    found = unwrap(location)->findInstanceOf<FileLineColLoc>();
  if (!found)
    return false;
  *file = wrap(found.getFilename().getValue());
  *line = found.getLine();
  *column = found.getColumn();
  return true;
}

intptr_t mlirLocationGetNumFused(MlirLocation location) {
  auto fused = dyn_cast<FusedLoc>(unwrap(location));
  return fused ? static_cast<intptr_t>(fused.getLocations().size()) : 1;
}

MlirLocation mlirValueGetLocation(MlirValue value) { return wrap(unwrap(value).getLoc()); }

void mlirOperationSetLocation(MlirOperation op, MlirLocation location) {
  unwrap(op)->setLoc(unwrap(location));
}

MlirOperation mlirOperationGetPreviousInBlock(MlirOperation op) {
  return wrap(unwrap(op)->getPrevNode());
}

MlirOperation mlirRegionGetParentOperation(MlirRegion region) {
  return wrap(unwrap(region)->getParentOp());
}

MlirOperation mlirBlockGetLastOperation(MlirBlock block) {
  return wrap(unwrap(block)->empty() ? nullptr : &unwrap(block)->back());
}

MlirBlock mlirBlockGetPreviousInRegion(MlirBlock block) {
  return wrap(unwrap(block)->getPrevNode());
}

void mlirBlockForEachUser(MlirBlock block, void (*callback)(MlirOperation, void *),
                          void *userData) {
  for (Operation *user : unwrap(block)->getUsers())
    callback(wrap(user), userData);
}

bool mlirOperationVerifyInvariants(MlirOperation op) {
  return succeeded(unwrap(op)->getName().verifyInvariants(unwrap(op)));
}

bool mlirOperationIsBeforeInBlock(MlirOperation op, MlirOperation other) {
  return unwrap(op)->isBeforeInBlock(unwrap(other));
}

void mlirOperationPrintBuffered(MlirOperation op, MlirOpPrintingFlags flags,
                                MlirStringCallback callback, void *userData) {
  detail::CallbackOstream stream(callback, userData);
  stream.SetBuffered();
  unwrap(op)->print(stream, *unwrap(flags));
  stream.flush();
}

void mlirOpPrintingFlagsPrintValueUsers(MlirOpPrintingFlags flags) {
  unwrap(flags)->printValueUsers();
}

MlirAttribute mlirOperationGetAttributeDictionary(MlirOperation op) {
  return wrap(unwrap(op)->getAttrDictionary());
}

bool mlirOperationHasProperty(MlirOperation op, MlirStringRef name) {
  if (unwrap(op)->getInherentAttr(unwrap(name)))
    return true;
  auto all = dyn_cast_if_present<DictionaryAttr>(unwrap(op)->getPropertiesAsAttribute());
  return all && all.contains(unwrap(name));
}

bool mlirOperationHasTrait(MlirOperation op, MlirOperationTrait trait) {
  switch (trait) {
  case MlirOperationTraitAlwaysSpeculatable:
    return unwrap(op)->hasTrait<OpTrait::AlwaysSpeculatableImplTrait>();
  case MlirOperationTraitConstantLike:
    return unwrap(op)->hasTrait<OpTrait::ConstantLike>();
  case MlirOperationTraitIsolatedFromAbove:
    return unwrap(op)->hasTrait<OpTrait::IsIsolatedFromAbove>();
  case MlirOperationTraitOperandSegments:
    return unwrap(op)->hasTrait<OpTrait::AttrSizedOperandSegments>();
  case MlirOperationTraitResultSegments:
    return unwrap(op)->hasTrait<OpTrait::AttrSizedResultSegments>();
  case MlirOperationTraitSymbolTable:
    return unwrap(op)->hasTrait<OpTrait::SymbolTable>();
  case MlirOperationTraitTerminator:
    return unwrap(op)->hasTrait<OpTrait::IsTerminator>();
  }
  return false;
}

void mlirOperationWalkInErasureOrder(MlirOperation op, void (*callback)(MlirOperation, void *),
                                     void *userData) {
  for (Region &region : llvm::reverse(unwrap(op)->getRegions())) {
    // The order is fixed first, because the callback may drop successors.
    llvm::SmallPtrSet<Block *, 4> visited{nullptr};
    SmallVector<Block *> blocks;
    // Not append_range, which goes through a range twice: this one can be gone through only once.
    for (Block &start : region)
      for (Block *block : llvm::post_order_ext(&start, visited))
        blocks.push_back(block);
    for (Block *block : blocks)
      if (block->getParent() == &region)
        for (Operation &nested : llvm::reverse(*block))
          mlirOperationWalkInErasureOrder(wrap(&nested), callback, userData);
  }
  callback(op, userData);
}

unsigned mlirStringRefEditDistance(MlirStringRef first, MlirStringRef second) {
  return unwrap(first).edit_distance(unwrap(second));
}

bool mlirOperationIsEquivalent(MlirOperation first, MlirOperation second) {
  return OperationEquivalence::isEquivalentTo(unwrap(first), unwrap(second),
                                              OperationEquivalence::IgnoreLocations);
}

MlirType mlirDiagnosticGetRefusedType(MlirDiagnostic diagnostic, size_t *position) {
  using Kind = DiagnosticArgument::DiagnosticArgumentKind;
  const ArrayRef<DiagnosticArgument> arguments = unwrap(diagnostic).getArguments();
  const auto *number =
      llvm::find_if(arguments, [](const auto &each) { return each.getKind() == Kind::Unsigned; });
  if (number == arguments.end() || arguments.back().getKind() != Kind::Type)
    return wrap(Type());
  *position = number->getAsUnsigned();
  return wrap(arguments.back().getAsType());
}
