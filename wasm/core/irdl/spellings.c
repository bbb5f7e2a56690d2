#include "core/irdl/spellings.h"

#include "capi/IRDL.h"
#include "capi/Registration.h"
#include "core/ir/context.h"
#include "core/irdl/definitions.h"
#include "core/irdl/signatures.h"
#include "mlir-c/BuiltinAttributes.h"
#include "llvm/irdl_hooks.h"

MlirAttribute mlirHookTakeProperties(MlirOperation op, MlirAttribute properties) {
  bool isList = isConstraintList(op);
  const MlirOpSignature *signature = signatureNamed(mlirOperationGetName(op));
  if (!(isList || (signature && !signature->isFromODS)) || !mlirAttributeIsADictionary(properties))
    return properties;
  VECTOR(MlirNamedAttribute) left = {0};
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(properties); ++i) {
    MlirNamedAttribute entry = mlirDictionaryAttrGetElement(properties, i);
    MlirStringRef name = mlirIdentifierStr(entry.name);
    if (isList ? stringIs(name, "names")
               : namesSegmentSizes(name, false) || namesSegmentSizes(name, true))
      mlirOperationSetDiscardableAttributeByName(op, name, entry.attribute);
    else
      PUSH(left, entry);
  }
  MlirAttribute rest = {NULL};
  if (left.count > 0)
    rest = mlirDictionaryAttrGet(theContext, (intptr_t)left.count, left.data);
  free(left.data);
  return rest;
}

static const char *referenceNameOf(MlirOperation op) {
  if (isNamed(op, "irdl.base"))
    return "base_ref";
  return isNamed(op, "irdl.parametric") ? "base_type" : NULL;
}

static void setString(MlirOperation op, const char *name, MlirStringRef value) {
  mlirOperationSetAttributeByName(op, stringRef(name), mlirStringAttrGet(theContext, value));
}

static void setReference(MlirOperation op, MlirStringRef dialect, MlirStringRef name) {
  MlirAttribute leaf = mlirFlatSymbolRefAttrGet(theContext, name);
  mlirOperationSetAttributeByName(op, stringRef(referenceNameOf(op)),
                                  mlirSymbolRefAttrGet(theContext, dialect, 1, &leaf));
}

/// A symbol cannot reach a dialect that was loaded from another file, but a name can.
static void referByName(MlirOperation base, MlirIdentifier qualified) {
  MlirStringRef name = mlirIdentifierStr(qualified);
  loadDialectOfName(name);
  bool isType = mlirContextIsRegisteredType(theContext, name);
  if (!isType && !mlirContextIsRegisteredAttribute(theContext, name))
    return;
  Text text = {0};
  textFormat(&text, "%s%S", isType ? "!" : "#", name);
  mlirOperationRemoveAttributeByName(base, stringRef("base_ref"));
  setString(base, "base_name", textRef(&text));
  free(text.data);
}

static void respellReference(MlirOperation op, MlirOperation dialect) {
  MlirAttribute reference = attributeOf(op, referenceNameOf(op));
  if (!reference.ptr)
    return;
  MlirStringRef root = mlirSymbolRefAttrGetRootReference(reference);
  intptr_t nested = mlirSymbolRefAttrGetNumNestedReferences(reference);
  if (nested == 0 && findSymbol(dialect, root).ptr)
    setReference(op, symbolName(dialect), root);
  else if (nested == 1 && isNamed(op, "irdl.base") &&
           !findSymbol(mlirOperationGetParentOperation(dialect), root).ptr)
    referByName(op, joinNames(root, mlirSymbolRefAttrGetLeafReference(reference)));
}

static MlirWalkResult respellInDialect(MlirOperation op, void *dialect) {
  if (referenceNameOf(op))
    respellReference(op, (MlirOperation){dialect});
  // MLIR 17 had single values only.
  if ((isNamed(op, "irdl.operands") || isNamed(op, "irdl.results")) &&
      !attributeOf(op, "variadicity").ptr)
    mlirOperationSetAttributeByName(
        op, stringRef("variadicity"),
        mlirIRDLVariadicityArrayGetSingles(theContext, mlirOperationGetNumOperands(op)));
  return MlirWalkResultAdvance;
}

void respellIRDL(MlirOperation module) {
  if (!mlirContextIsLoadedDialect(theContext, stringRef("irdl")) || !bodyOf(module).ptr)
    return;
  FOR_OPERATIONS (op, bodyOf(module)) {
    if (isNamed(op, "irdl.dialect"))
      mlirOperationWalk(op, respellInDialect, op.ptr, MlirWalkPreOrder);
    else if (isNamed(op, "builtin.module"))
      respellIRDL(op);
  }
}

/// tblgen-to-irdl calls a type @"!name", which no text of IR could then spell.
static MlirStringRef withoutSigil(MlirStringRef name) {
  bool hasSigil = stringStartsWith(name, "!") || stringStartsWith(name, "#");
  return mlirStringRefCreate(name.data + hasSigil, name.length - hasSigil);
}

/// Upstream looks names up before it has registered the file's own definitions.
static void respellBaseName(MlirOperation base, MlirOperation module) {
  MlirStringRef written = mlirStringAttrGetValue(attributeOf(base, "base_name"));
  if (stringIs(written, "#builtin.dense_typed_elements"))
    setString(base, "base_name", stringRef("#builtin.dense_int_or_fp_elements"));
  MlirStringRef name = withoutSigil(written);
  MlirStringRef dialect = dialectOfName(name);
  if (dialect.length == name.length)
    return;
  MlirStringRef leaf =
      mlirStringRefCreate(name.data + dialect.length + 1, name.length - dialect.length - 1);
  if (isNamed(findSymbol(findSymbol(module, dialect), leaf),
              written.data[0] == '!' ? "irdl.type" : "irdl.attribute")) {
    mlirOperationRemoveAttributeByName(base, stringRef("base_name"));
    setReference(base, dialect, leaf);
  }
}

/// A sigil stays where an op, a type or an attribute has the name without it.
static void dropSigilOfReference(MlirOperation op, MlirOperation module) {
  MlirAttribute reference = attributeOf(op, referenceNameOf(op));
  MlirStringRef dialect = mlirSymbolRefAttrGetRootReference(reference);
  MlirStringRef leaf = mlirSymbolRefAttrGetLeafReference(reference);
  if (!findSymbol(findSymbol(module, dialect), leaf).ptr)
    setReference(op, dialect, withoutSigil(leaf));
}

void respellForLoading(MlirOperation module) {
  Operations ops = collectOperations(module, MlirWalkPreOrder);
  FOR_EACH (op, ops) {
    MlirStringRef name = withoutSigil(symbolName(*op));
    if (definesTypeOrAttribute(*op) && !findSymbol(mlirOperationGetParentOperation(*op), name).ptr)
      setString(*op, "sym_name", name);
  }
  FOR_EACH (op, ops) {
    if (isNamed(*op, "irdl.base") && attributeOf(*op, "base_name").ptr)
      respellBaseName(*op, module);
    else if (referenceNameOf(*op))
      dropSigilOfReference(*op, module);
  }
  free(ops.data);
}
