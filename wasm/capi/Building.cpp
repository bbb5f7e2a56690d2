#include "Building.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

MlirRegisteredName mlirRegisteredNameLookup(MlirContext context, MlirStringRef name) {
  const auto found = RegisteredOperationName::lookup(unwrap(name), unwrap(context));
  return {found ? found->getAsOpaquePointer() : nullptr};
}

template <typename Unwrapped, typename Wrapped>
static ArrayRef<Unwrapped> viewOf(const Wrapped *list, intptr_t count) {
  static_assert(sizeof(Unwrapped) == sizeof(Wrapped));
  return {reinterpret_cast<const Unwrapped *>(list), static_cast<size_t>(count)};
}

MlirOperation mlirOperationCreateRegistered(MlirRegisteredName name,
                                            const MlirOperationState *state) {
  NamedAttrList attributes;
  for (const MlirNamedAttribute &one : ArrayRef(state->attributes, state->nAttributes))
    attributes.append(unwrap(one.name), unwrap(one.attribute));
  return wrap(Operation::create(
      unwrap(state->location), OperationName::getFromOpaquePointer(name.ptr),
      viewOf<Type>(state->results, state->nResults),
      viewOf<Value>(state->operands, state->nOperands), std::move(attributes), nullptr,
      viewOf<Block *>(state->successors, state->nSuccessors), state->nRegions));
}

bool mlirOperationSetProperties(MlirOperation op, MlirAttribute properties) {
  return succeeded(unwrap(op)->setPropertiesFromAttribute(
      unwrap(properties), [op] { return unwrap(op)->emitOpError(); }));
}

MlirAttribute mlirOperationGetProperty(MlirOperation op, MlirStringRef name) {
  auto properties = dyn_cast_or_null<DictionaryAttr>(unwrap(op)->getPropertiesAsAttribute());
  return wrap(properties ? properties.get(unwrap(name)) : Attribute());
}

bool mlirOperationInherentAttributesAreValid(MlirOperation op) {
  NamedAttrList attributes(unwrap(op)->getAttrDictionary());
  return succeeded(
      unwrap(op)->getName().verifyInherentAttrs(attributes, [] { return InFlightDiagnostic(); }));
}

MlirStringRef mlirLinalgAttrGetFunctionName(MlirAttribute attribute) {
  if (auto unary = dyn_cast_if_present<linalg::UnaryFnAttr>(unwrap(attribute)))
    return wrap(linalg::stringifyUnaryFn(unary.getValue()));
  auto binary = dyn_cast_if_present<linalg::BinaryFnAttr>(unwrap(attribute));
  return wrap(binary ? linalg::stringifyBinaryFn(binary.getValue()) : StringRef());
}

template <typename Op> using NumRegionArgs = decltype(Op::getNumRegionArgs());

template <typename Op> static intptr_t numOperandsIfIs(Operation *op) {
  if constexpr (llvm::is_detected<NumRegionArgs, Op>::value)
    return op->getName().getTypeID() == TypeID::get<Op>() ? Op::getNumRegionArgs() : 0;
  return 0;
}

template <typename... Ops> static intptr_t numOperandsAmong(Operation *op) {
  return (numOperandsIfIs<Ops>(op) + ...);
}

intptr_t mlirLinalgNamedOpGetNumOperands(MlirOperation op) {
  if (isa<linalg::BroadcastOp, linalg::TransposeOp>(unwrap(op)))
    return 2;
  return numOperandsAmong<
#define GET_OP_LIST
#include "mlir/Dialect/Linalg/IR/LinalgStructuredOps.cpp.inc"
      >(unwrap(op));
}

MlirType mlirLinalgGetBodyArgumentType(MlirType operandType) {
  const Type type = unwrap(operandType);
  return wrap(isa<MemRefType, RankedTensorType>(type) ? getElementTypeOrSelf(type) : type);
}

void mlirLinalgNamedOpFillBody(MlirOperation cOp) {
  Operation *op = unwrap(cOp);
  ImplicitLocOpBuilder builder(op->getLoc(), op->getContext());
  Block *body = builder.createBlock(&op->getRegion(0));
  for (const Type type : op->getOperandTypes())
    body->addArgument(unwrap(mlirLinalgGetBodyArgumentType(wrap(type))), op->getLoc());
  cast<linalg::LinalgOp>(op).getRegionBuilder()(builder, *body, op->getAttrs());
}
