// The types of the LLVM dialect. Upstream's C API checks neither a struct's fields nor its kind.

#include "capi/LLVM.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/nesting.h"
#include "core/support/map.h"

/// Upstream cannot tell a struct that someone holds, and that has no body yet, from a fresh one.
typedef enum Claim { Unclaimed, Declared, DeclaredOpaque } Claim;
static Map claims;

static MlirContext contextWithLLVM(void) {
  loadDialectOfName(stringRef("llvm"));
  return theContext;
}

MlirType labStructTypeGetLiteral(MlirLocation location, TypeList fields, bool packed) {
  contextWithLLVM();
  MlirType type =
      mlirLLVMStructTypeLiteralGetChecked(location, (intptr_t)fields.count, fields.data, packed);
  noteParts(type.ptr, fields.data, fields.count);
  return type;
}

MlirType labStructTypeGetIdentified(MlirStringRef name) {
  MlirType type = mlirLLVMStructTypeIdentifiedGet(contextWithLLVM(), name);
  if (mapGet(&claims, pointerKey(type.ptr)) == Unclaimed)
    mapSet(&claims, pointerKey(type.ptr), Declared);
  return type;
}

MlirType labStructTypeGetOpaque(MlirStringRef name) {
  MlirType type = mlirLLVMStructTypeOpaqueGet(contextWithLLVM(), name);
  if (mlirLLVMStructTypeIsOpaque(type))
    mapSet(&claims, pointerKey(type.ptr), DeclaredOpaque);
  else
    reportError(CODE("struct-body-fixed"), NO_LOCATION,
                "cannot make \"%S\" opaque: it is already %T", name, type);
  return type;
}

/// Only a literal struct has a checked constructor, so one with the same fields stands in.
static bool checkFields(MlirLocation location, TypeList fields) {
  labStructTypeGetLiteral(location, fields, false);
  return !errorIsPending();
}

static bool trySetBody(MlirType type, TypeList fields, bool packed) {
  if (mlirLogicalResultIsFailure(
          mlirLLVMStructTypeSetBody(type, (intptr_t)fields.count, fields.data, packed)))
    return false;
  noteParts(type.ptr, fields.data, fields.count);
  return true;
}

MlirType labStructTypeNewIdentified(MlirLocation location, MlirStringRef name, TypeList fields,
                                    bool packed) {
  if (!checkFields(location, fields))
    return (MlirType){NULL};
  MlirType type = mlirLLVMStructTypeIdentifiedGet(theContext, name);
  for (int suffix = 1; mapGet(&claims, pointerKey(type.ptr)) != Unclaimed ||
                       !mlirLLVMStructTypeIsOpaque(type) || !trySetBody(type, fields, packed);
       ++suffix) {
    Text *renamed = resultText();
    textFormat(renamed, "%S.%d", name, suffix);
    type = mlirLLVMStructTypeIdentifiedGet(theContext, textRef(renamed));
  }
  return type;
}

void labStructTypeSetBody(MlirLocation location, MlirType type, TypeList fields, bool packed) {
  if (mlirLLVMStructTypeIsLiteral(type)) {
    reportError(CODE("struct-body-fixed"), location,
                "cannot set the body of the literal struct %T; only an identified struct "
                "gets its body later",
                type);
    return;
  }
  if (!checkFields(location, fields) ||
      (mapGet(&claims, pointerKey(type.ptr)) != DeclaredOpaque && trySetBody(type, fields, packed)))
    return;
  if (mlirLLVMStructTypeIsOpaque(type))
    reportError(CODE("struct-body-fixed"), location,
                "cannot set the body of %T, which was declared opaque", type);
  else
    reportError(CODE("struct-body-fixed"), location,
                "%T already has a different body or packing, and keeps it as long as the "
                "context lives; newIdentified makes a fresh struct",
                type);
}

TypeList labStructTypeGetBody(MlirType type) {
  resultListBegin();
  for (intptr_t i = 0; i < mlirLLVMStructTypeGetNumElementTypes(type); ++i)
    resultListAdd(mlirLLVMStructTypeGetElementType(type, i).ptr);
  return RESULT_LIST(TypeList);
}

MlirType labLLVMArrayTypeGet(MlirLocation location, MlirType element, int64_t count) {
  contextWithLLVM();
  MlirType type = mlirLLVMArrayTypeGetChecked(location, element, count);
  return MADE_OF(type, element.ptr);
}

MlirType labLLVMPointerTypeGet(unsigned addressSpace) {
  return mlirLLVMPointerTypeGet(contextWithLLVM(), addressSpace);
}

MlirType labLLVMFunctionTypeGet(MlirLocation location, MlirType result, TypeList inputs,
                                bool isVarArg) {
  contextWithLLVM();
  MlirType type =
      mlirLLVMFunctionTypeGetChecked(location, result, inputs.count, inputs.data, isVarArg);
  noteParts(type.ptr, inputs.data, inputs.count);
  return MADE_OF(type, result.ptr);
}

TypeList labLLVMFunctionTypeGetInputs(MlirType type) {
  TypeList inputs = {0};
  inputs.data = mlirLLVMFunctionTypeGetInputs(type, &inputs.count);
  return inputs;
}
