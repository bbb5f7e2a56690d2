#include "core/data/forms.h"

#include "capi/Builtin.h"
#include "capi/Folding.h"
#include "capi/LLVM.h"
#include "core/ir/context.h"
#include "mlir-c/BuiltinTypes.h"

#define MOST_CELLS (1ULL << 40U)

/// Marks a type that has no form, or is being looked at: a struct may contain itself.
enum { NO_FORM = 1 };

static bool makeLeaf(Form *form, FormKind kind, unsigned width) {
  if (width == 0 || width > WIDEST_LEAF)
    return false;
  form->kind = kind;
  form->width = width;
  form->mask = ~(Bits)0 >> (WIDEST_LEAF - width);
  form->cells = 1;
  if (kind == FormInteger)
    form->lowered = mlirIntegerTypeGet(theContext, width);
  return true;
}

static bool makeSequence(Form *form, FormKind kind, const Form *element, uint64_t count) {
  form->kind = kind;
  form->element = element;
  form->count = count;
  form->cells = element ? saturatingProduct(element->cells, count) : 0;
  return element != NULL;
}

static MlirType arrayOf(MlirType element, int64_t count) {
  return mlirLLVMArrayTypeGetChecked(mlirLocationUnknownGet(theContext), element, count);
}

static bool makeVector(Forms *forms, Form *form) {
  intptr_t rank = mlirShapedTypeGetRank(form->type);
  if (mlirVectorTypeIsScalable(form->type) || rank > MAX_RANK)
    return false;
  int64_t shape[MAX_RANK] = {1};
  for (intptr_t i = 0; i < rank; ++i)
    shape[i] = mlirShapedTypeGetDimSize(form->type, i);
  MlirType part = mlirShapedTypeGetElementType(form->type);
  if (rank > 1)
    part = mlirVectorTypeGet(rank - 1, shape + 1, part);
  if (shape[0] > UINT32_MAX ||
      !makeSequence(form, rank > 1 ? FormArray : FormVector, formOf(forms, part), shape[0]))
    return false;
  form->lowered = rank > 1 ? arrayOf(form->element->lowered, shape[0])
                           : mlirVectorTypeGet(1, shape, form->element->lowered);
  return true;
}

/// The fields are those of its lowered type.
static bool makeStruct(Forms *forms, Form *form) {
  if (!mlirLLVMStructTypeIsLiteral(form->lowered) && mlirLLVMStructTypeIsOpaque(form->lowered))
    return false;
  form->kind = FormStruct;
  form->count = mlirLLVMStructTypeGetNumElementTypes(form->lowered);
  form->fields = arenaAllocate(&forms->arena, form->count, sizeof *form->fields);
  for (size_t i = 0; i < form->count; ++i) {
    const Form *field = formOf(forms, mlirLLVMStructTypeGetElementType(form->lowered, (intptr_t)i));
    if (!field || form->cells > MOST_CELLS)
      return false;
    form->fields[i] = (FormField){.form = field, .firstCell = form->cells};
    form->cells += field->cells;
  }
  return true;
}

static MlirType structOf(const MlirType *fields, intptr_t count) {
  return mlirLLVMStructTypeLiteralGet(theContext, count, fields, false);
}

static MlirType descriptorType(const Forms *forms, size_t rank) {
  MlirType pointer = mlirLLVMPointerTypeGet(theContext, 0);
  MlirType index = mlirIntegerTypeGet(theContext, forms->indexWidth);
  MlirType list = arrayOf(index, rank);
  return structOf((MlirType[]){pointer, pointer, index, list, list}, rank > 0 ? 5 : 3);
}

static bool make(Forms *forms, Form *form) {
  MlirType type = form->type;
  if (mlirTypeIsAInteger(type))
    return makeLeaf(form, FormInteger, mlirIntegerTypeGetWidth(type));
  if (mlirTypeIsAIndex(type))
    return makeLeaf(form, FormInteger, forms->indexWidth);
  if (mlirTypeIsAFloat(type))
    return !whyNoTargetLayout(type) && makeLeaf(form, FormFloat, mlirScalarTypeGetWidth(type));
  if (mlirTypeIsALLVMPointerType(type))
    return !whyNoTargetLayout(type) && makeLeaf(form, FormPointer, forms->pointerWidth);
  loadDialectOfName(stringRef("llvm.struct"));
  if (mlirTypeIsAVector(type))
    return makeVector(forms, form);
  if (mlirTypeIsALLVMVectorType(type))
    return makeSequence(form, FormVector, formOf(forms, mlirLLVMVectorTypeGetElementType(type)),
                        mlirLLVMVectorTypeGetNumElements(type));
  if (mlirTypeIsALLVMArrayType(type))
    return makeSequence(form, FormArray, formOf(forms, mlirLLVMArrayTypeGetElementType(type)),
                        mlirLLVMArrayTypeGetNumElements(type));
  if (mlirTypeIsAComplex(type)) {
    MlirType part = mlirComplexTypeGetElementType(type);
    form->lowered = structOf((MlirType[]){part, part}, 2);
  } else if (mlirTypeIsAMemRef(type)) {
    form->lowered = descriptorType(forms, mlirShapedTypeGetRank(type));
  } else if (mlirTypeIsAUnrankedMemRef(type)) {
    form->lowered = structOf((MlirType[]){mlirIntegerTypeGet(theContext, forms->indexWidth),
                                          mlirLLVMPointerTypeGet(theContext, 0)},
                             2);
  }
  return mlirTypeIsALLVMStructType(form->lowered) && makeStruct(forms, form);
}

static void layOut(TargetLayout *layout, Form *form) {
  form->size = form->storeSize = targetSizeOf(layout, form->lowered);
  if (isLeaf(form))
    form->storeSize = (form->width + 7) / 8;
  if (form->kind == FormVector)
    form->storeSize = ((form->count * form->element->width) + 7) / 8;
  for (size_t i = 0; form->kind == FormStruct && i < form->count; ++i)
    form->fields[i].offset = targetOffsetOf(layout, form->lowered, (intptr_t)i);
}

const Form *formOf(Forms *forms, MlirType type) {
  uintptr_t known = mapGet(&forms->known, pointerKey(type.ptr));
  if (known)
    return known == NO_FORM ? NULL : (const Form *)known;
  mapSet(&forms->known, pointerKey(type.ptr), NO_FORM);
  Form *form = arenaAllocate(&forms->arena, 1, sizeof *form);
  form->type = form->lowered = type;
  if (!make(forms, form) || form->cells > MOST_CELLS)
    return NULL;
  if (forms->layout)
    layOut(forms->layout, form);
  mapSet(&forms->known, pointerKey(type.ptr), (uintptr_t)form);
  return form;
}

const Form *descriptorFormOf(Forms *forms, size_t rank) {
  return formOf(forms, descriptorType(forms, rank));
}

void formsDestroy(Forms *forms) {
  mapClear(&forms->known);
  arenaDestroy(&forms->arena);
}

const Form *plainFormOf(MlirType type) {
  static Forms plain = {.indexWidth = 64, .pointerWidth = 64};
  // A struct that has no body yet may get one.
  if (mapGet(&plain.known, pointerKey(type.ptr)) == NO_FORM)
    mapClear(&plain.known);
  return formOf(&plain, type);
}

FormField partAt(const Form *form, uint64_t index) {
  if (form->kind == FormStruct)
    return form->fields[index];
  const Form *element = form->element;
  return (FormField){element, index * element->cells,
                     form->kind == FormVector ? index * element->width / 8 : index * element->size};
}

const Form *leafAt(const Form *form, uint64_t cell) {
  while (!isLeaf(form)) {
    if (form->kind != FormStruct) {
      form = form->element;
      cell %= form->cells;
      continue;
    }
    const FormField *field = form->fields;
    while (cell >= field->firstCell + field->form->cells)
      ++field;
    form = field->form;
    cell -= field->firstCell;
  }
  return form;
}

typedef union Number {
  Bits bits;
  float single;
  double twice;
  uint8_t stored[sizeof(Bits)];
} Number;

double numberOf(const Form *leaf, Bits bits) {
  Number number = {bits};
  if (leaf->width == 32)
    return number.single;
  return leaf->width == 64 ? number.twice : mlirFloatTypeDecode(leaf->type, number.stored);
}

Bits bitsOfDouble(const Form *leaf, double number) {
  Number result = {0};
  if (leaf->width == 32)
    result.single = (float)number;
  else if (leaf->width == 64)
    result.twice = number;
  else
    mlirFloatTypeEncode(leaf->type, number, result.stored);
  return result.bits;
}
