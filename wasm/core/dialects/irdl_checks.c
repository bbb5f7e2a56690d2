#include "core/dialects/irdl_checks.h"

#include "capi/IRDL.h"
#include "capi/Registration.h"
#include "core/boundary/diagnostics.h"
#include "core/ir/context.h"
#include "core/irdl/definitions.h"
#include "core/modules/modules.h"
#include "core/support/map.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

/// Loading frees the record of each op name that was in use as an unregistered one.
static bool checkNameIsUnused(MlirStringRef name, MlirLocation place) {
  MlirOperation user = NO_OPERATION;
  FOR_EACH (module, liveModules) {
    Operations ops = collectOperations(*module, MlirWalkPreOrder);
    FOR_EACH (op, ops)
      if (!user.ptr && mlirStringRefEqual(dialectOfName(nameOf(*op)), name))
        user = *op;
    free(ops.data);
  }
  if (!user.ptr && !operationNamesAreHeld(identifier(name)))
    return true;
  reportError(CODE_WITH("dialect-in-use", {"dialect", name}), place,
              "cannot load dialect '%S' while %s its ops as unregistered ones; load it first", name,
              user.ptr ? "a module holds" : "frozen patterns name");
  if (user.ptr)
    reportNote(placeOf(user), "%O is here", user);
  return false;
}

static bool refuseSecond(MlirStringRef name, MlirLocation place) {
  return reportError(CODE_WITH("duplicate-dialect", {"dialect", name}), place,
                     "a dialect named '%S' already exists; give this one another name, or load "
                     "it in a new context",
                     name);
}

bool checkDialectIsNew(MlirStringRef name, MlirLocation place) {
  return mlirContextIsKnownDialect(theContext, name) ? refuseSecond(name, place)
                                                     : checkNameIsUnused(name, place);
}

static bool checkDialect(MlirOperation dialect, Map *defined) {
  MlirStringRef name = symbolName(dialect);
  uint64_t key = pointerKey(identifier(name).ptr);
  if (mapGet(defined, key))
    return refuseSecond(name, placeOf(dialect));
  mapSet(defined, key, 1);
  return checkDialectIsNew(name, placeOf(dialect));
}

static bool isRegistered(MlirStringRef name, bool asType) {
  return asType ? mlirContextIsRegisteredType(theContext, name)
                : mlirContextIsRegisteredAttribute(theContext, name);
}

static bool checkBase(MlirOperation base) {
  MlirAttribute attribute = attributeOf(base, "base_name");
  if (!attribute.ptr)
    return true;
  MlirStringRef written = mlirStringAttrGetValue(attribute);
  MlirStringRef name = mlirStringRefCreate(written.data + 1, written.length - 1);
  bool isType = written.data[0] == '!';
  bool hasDialect = loadDialectOfName(name);
  if (isRegistered(name, isType))
    return true;
  reportError(CODE("unknown-irdl-base"), placeOf(base),
              "no registered %s with name %S; write one like \"%s\", or refer to a "
              "definition in this file as @dialect::@name",
              isType ? "type" : "attribute", written,
              isType ? "!builtin.integer" : "#builtin.integer");
  if (isRegistered(name, !isType))
    reportNote(placeOf(base), "it is %s: write \"%s%S\"", isType ? "an attribute" : "a type",
               isType ? "#" : "!", name);
  else if (hasDialect)
    reportNote(placeOf(base), "this is MLIR 19, whose dialect '%S' has none of that name",
               dialectOfName(name));
  else if (!findSymbol(topOf(base), dialectOfName(name)).ptr)
    reportNote(placeOf(base), "there is no dialect '%S' here; if it is in IRDL too, load it first",
               dialectOfName(name));
  return false;
}

/// Definitions are read before their dialects exist, so what they name of those is opaque.
static bool checkIs(MlirOperation is) {
  MlirAttribute opaque = mlirAttributeFindOpaque(attributeOf(is, "expected"));
  if (!opaque.ptr)
    return true;
  bool isType = mlirAttributeIsAType(opaque);
  MlirStringRef dialectName = isType
                                  ? mlirOpaqueTypeGetDialectNamespace(mlirTypeAttrGetValue(opaque))
                                  : mlirOpaqueAttrGetDialectNamespace(opaque);
  MlirOperation dialect = findSymbol(topOf(is), dialectName);
  if (!dialect.ptr)
    return mlirContextGetAllowUnregisteredDialects(theContext) ||
           reportError(CODE_WITH("unknown-dialect", {"dialect", dialectName}), placeOf(is),
                       "%A is of the dialect '%S', which is not here; define it in IRDL and load "
                       "it first, or allow unregistered dialects",
                       opaque, dialectName);

  MlirStringRef data =
      isType ? mlirOpaqueTypeGetData(mlirTypeAttrGetValue(opaque)) : mlirOpaqueAttrGetData(opaque);
  const char *bracket = data.length > 0 ? memchr(data.data, '<', data.length) : NULL;
  MlirStringRef name =
      mlirStringRefCreate(data.data, bracket ? (size_t)(bracket - data.data) : data.length);
  reportError(CODE("invalid-irdl"), placeOf(is),
              "irdl.is cannot name %A, since its dialect '%S' is still being defined; write "
              "`irdl.base @%S::@%S`%s",
              opaque, dialectName, dialectName, name, bracket ? " to take any parameters" : "");
  if (bracket)
    reportNote(placeOf(is),
               "to fix the parameters, give each a constraint: `irdl.parametric @%S::@%S<%%p>`",
               dialectName, name);
  if (!definesTypeOrAttribute(findSymbol(dialect, name)))
    reportNote(placeOf(dialect), "and define it in this dialect: `irdl.%s @%S`",
               isType ? "type" : "attribute", name);
  return false;
}

/// `taken` holds the names so far, each with its list.
static bool checkNames(MlirOperation list, Map *taken) {
  MlirAttribute names = attributeOf(list, "names");
  if (!names.ptr)
    return true;
  intptr_t count = mlirOperationGetNumOperands(list);
  if (!mlirAttributeIsAArray(names) || mlirArrayAttrGetNumElements(names) != count)
    return reportError(CODE("invalid-irdl"), placeOf(list), "%O has %n, but its names are %A", list,
                       (int)count, "constraint", names);
  for (intptr_t i = 0; i < count; ++i) {
    MlirAttribute name = mlirArrayAttrGetElement(names, i);
    if (!mlirAttributeIsAString(name) || mlirStringAttrGetValue(name).length == 0)
      return reportError(CODE("invalid-irdl"), placeOf(list),
                         "%A cannot be the name of an entry of %O", name, list);
    uint64_t key = pairKey((uintptr_t)list.ptr, name.ptr);
    if (mapGet(taken, key))
      return reportError(CODE("invalid-irdl"), placeOf(list), "%O has two entries with the name %A",
                         list, name);
    mapSet(taken, key, 1);
  }
  return true;
}

static bool checkOperands(MlirOperation op) {
  FOR_OPERANDS (operand, op) {
    MlirOperation source = definingOperation(operand);
    if (!source.ptr || !stringStartsWith(nameOf(source), "irdl.") ||
        mlirOperationGetBlock(source).ptr != mlirOperationGetBlock(op).ptr)
      return reportError(CODE("invalid-irdl"), placeOf(op),
                         "operand %d of %O must be an IRDL constraint beside it", operandIndex, op);
  }
  return true;
}

bool checkDefinitions(MlirOperation module) {
  Operations ops = collectOperations(module, MlirWalkPreOrder);
  Map defined = {0};
  bool valid = true;
  for (size_t i = 0; valid && i < ops.count; ++i) {
    MlirOperation op = ops.data[i];
    if (isNamed(op, "irdl.dialect"))
      valid = checkDialect(op, &defined);
    else if (isNamed(op, "irdl.base"))
      valid = checkBase(op);
    else if (isNamed(op, "irdl.is"))
      valid = checkIs(op);
    else if (isNamed(op, "irdl.c_pred"))
      valid = reportError(CODE("invalid-irdl"), placeOf(op),
                          "irdl.c_pred holds C++, which cannot run here; use irdl.is, "
                          "irdl.base, irdl.any_of or irdl.any instead");
    else if (stringStartsWith(nameOf(op), "irdl."))
      valid = checkOperands(op) && (!isConstraintList(op) || checkNames(op, &defined));
  }
  mapClear(&defined);
  free(ops.data);
  return valid;
}
