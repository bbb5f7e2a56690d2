#include "core/programs/convention.h"

#include "mlir-c/BuiltinTypes.h"

typedef struct Rest {
  const Form *const *next;
  size_t count;
} Rest;

static bool consume(Rest *rest, size_t count, bool fits) {
  if (fits) {
    rest->next += count;
    rest->count -= count;
  }
  return fits;
}

static bool matchValue(Rest *rest, const Datum *shape) {
  uint64_t count = cellsNeededBy(shape);
  bool fits = count <= rest->count;
  for (size_t i = 0; fits && i < count; ++i) {
    const Form *wanted = leafAt(shape->element, i % shape->element->cells);
    const Form *given = rest->next[i];
    bool hasAnyWidth = mlirTypeIsAIndex(wanted->type) || wanted->kind == FormPointer;
    fits =
        wanted->kind == given->kind && (hasAnyWidth || wanted->lowered.ptr == given->lowered.ptr);
  }
  return consume(rest, count, fits);
}

static bool matchDescriptor(Rest *rest, const Datum *shape) {
  bool hasRank = mlirShapedTypeHasRank(shape->type);
  size_t count = hasRank ? cellsOfDescriptor(shape->rank) : 2;
  bool fits = count <= rest->count;
  for (size_t i = 0; fits && i < count; ++i)
    fits = rest->next[i]->kind == ((hasRank ? i < 2 : i == 1) ? FormPointer : FormInteger);
  return consume(rest, count, fits);
}

static bool match(Rest *rest, MlirType type, bool hasBarePointers, Slot *slot) {
  Datum shape;
  *slot = (Slot){PassValue, RouteDirect};
  if (!datumStart(&shape, type))
    return false;
  if (!shape.isBuffer)
    return matchValue(rest, &shape);
  bool isStatic = mlirShapedTypeHasStaticShape(type);
  if (hasBarePointers && isStatic &&
      consume(rest, 1, rest->count > 0 && rest->next[0]->kind == FormPointer))
    slot->passing = PassPointer;
  else if (matchDescriptor(rest, &shape))
    slot->passing = PassDescriptor;
  else
    return isStatic && mlirTypeIsATensor(type) && matchValue(rest, &shape);
  return true;
}

static bool tryConvention(const Signature *signature, bool hasBarePointers, Route route,
                          Slot *slot) {
  Rest parameters = {signature->parameters.data, signature->parameters.count};
  Rest results = {signature->results.data, signature->results.count};
  FOR_EACH (argument, *signature->arguments) {
    if (!match(&parameters, argument->type, hasBarePointers, slot))
      return false;
    if (argument->isBuffer && !isBufferType(argument->type))
      slot->passing = PassPointer;
    ++slot;
  }
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumResults(signature->declared); ++i, ++slot) {
    MlirType type = mlirFunctionTypeGetResult(signature->declared, i);
    bool isDropped = route == RouteDropped && signature->aliases && signature->aliases[i] >= 0;
    bool isOut = route == RouteOutParameter && isBufferType(type);
    if (!isDropped && (!match(isOut ? &parameters : &results, type, hasBarePointers, slot) ||
                       (isOut && slot->passing == PassValue)))
      return false;
    slot->route = isDropped || isOut ? route : RouteDirect;
  }
  return parameters.count == 0 && results.count == 0;
}

bool findConvention(const Signature *signature, Slot *slots) {
  for (Route route = RouteDirect; route <= RouteDropped; ++route)
    if (tryConvention(signature, false, route, slots) ||
        tryConvention(signature, true, route, slots))
      return true;
  return false;
}
