#include "core/machine/image.h"

#include "capi/Builtin.h"
#include "capi/DataLayout.h"
#include "capi/LLVM.h"
#include "capi/Running.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

static MlirStringRef stringAttribute(MlirOperation op, const char *name) {
  MlirAttribute value = attributeOf(op, name);
  return value.ptr && mlirAttributeIsAString(value) ? mlirStringAttrGetValue(value) : stringRef("");
}

/// In a layout string, a later part overrides an earlier one.
static void appendSpecification(Text *text, MlirOperation module, MlirDataLayout specified) {
  static const char *const scalars[] = {"i1",  "i8",  "i16", "i32", "i64", "i128",
                                        "f16", "f32", "f64", "f80", "f128"};
  for (size_t i = 0; i < sizeof scalars / sizeof *scalars; ++i) {
    MlirType type = mlirTypeParseGet(theContext, stringRef(scalars[i]));
    if (mlirModuleSpecifiesLayoutOf(module, type))
      textFormat(text, "-%s:%D", scalars[i],
                 8 * mlirDataLayoutGetTypeABIAlignment(specified, type));
  }
  MlirType pointer = mlirLLVMPointerTypeGet(theContext, 0);
  if (mlirModuleSpecifiesLayoutOf(module, pointer))
    textFormat(text, "-p:%D:%D", 8 * mlirDataLayoutGetTypeSize(specified, pointer),
               8 * mlirDataLayoutGetTypeABIAlignment(specified, pointer));
  if (mlirModuleIsBigEndian(module))
    textFormat(text, "-E");
}

static bool isBigEndian(MlirStringRef layout) {
  bool isBig = false;
  for (size_t i = 0; i < layout.length; ++i)
    if ((i == 0 || layout.data[i - 1] == '-') && (layout.data[i] == 'e' || layout.data[i] == 'E'))
      isBig = layout.data[i] == 'E';
  return isBig;
}

static bool readLayout(Image *image) {
  MlirOperation module = image->module;
  MlirDataLayout specified = mlirDataLayoutCreate(module);
  if (!specified.ptr)
    return false;
  Text text = {0};
  textAppend(stringAttribute(module, "llvm.data_layout"), &text);
  if (text.count == 0) {
    MlirStringRef triple = stringAttribute(module, "llvm.target_triple");
    textAppend(labTargetGetDataLayout(triple.length ? triple : stringRef("x86_64-linux-gnu")),
               &text);
    appendSpecification(&text, module, specified);
  }
  uint64_t indexWidth = 8 * mlirDataLayoutGetTypeSize(specified, mlirIndexTypeGet(theContext));
  mlirDataLayoutDestroy(specified);
  image->isBigEndian = isBigEndian(textRef(&text));
  bool isRead =
      !errorIsPending() && targetLayoutParse(&image->layout, textRef(&text), placeOf(module));
  free(text.data);
  if (!isRead)
    return false;
  unsigned pointerWidth = mlirLLVMDataLayoutGetPointerWidth(image->layout.layout);
  image->forms =
      (Forms){.layout = &image->layout, .indexWidth = indexWidth, .pointerWidth = pointerWidth};
  return (pointerWidth >= 16 && pointerWidth <= 64 && indexWidth >= 8 && indexWidth <= 64) ||
         reportError(CODE("cannot-run"), placeOf(module),
                     "this module's pointers have %d bits and its indices %D; a program can run "
                     "with pointers of 16 to 64 bits, and indices of 8 to 64",
                     pointerWidth, indexWidth);
}

Image *imageCreate(MlirOperation module) {
  loadDialectOfName(stringRef("llvm.func"));
  Image *image = calloc(1, sizeof *image);
  image->module = module;
  if (!readLayout(image)) {
    imageDestroy(image);
    return NULL;
  }
  FOR_OPERATIONS (op, bodyOf(module)) {
    bool isFunction = isNamed(op, "llvm.func") || isNamed(op, "func.func");
    if (!isFunction && !isNamed(op, "llvm.mlir.global"))
      continue;
    MlirStringRef name = stringAttribute(op, "sym_name");
    PUSH(image->symbols, (Symbol){.op = op, .name = name, .isFunction = isFunction});
    mapSet(&image->symbolNumbers, pointerKey(identifier(name).ptr), image->symbols.count);
  }
  return image;
}

void imageDestroy(Image *image) {
  targetLayoutDestroy(&image->layout);
  formsDestroy(&image->forms);
  free(image->symbols.data);
  mapClear(&image->symbolNumbers);
  arenaDestroy(&image->arena);
  free(image);
}

Symbol *symbolNamed(const Image *image, MlirStringRef name) {
  uint32_t number = mapGet(&image->symbolNumbers, pointerKey(identifier(name).ptr));
  return number ? &image->symbols.data[number - 1] : NULL;
}

int64_t integerAttribute(MlirOperation op, const char *name) {
  return mlirIntegerAttrGetBits(attributeOf(op, name));
}

typedef struct ConstantReader {
  const Form *form;
  Cells *cells;
  uint64_t count;
  bool fits;
} ConstantReader;

static void addScalar(MlirScalarBits bits, MlirType type, void *userData) {
  ConstantReader *reader = userData;
  const Form *given = plainFormOf(type);
  reader->fits &= given && reader->count < reader->form->cells;
  if (!reader->fits)
    return;
  const Form *leaf = leafAt(reader->form, reader->count++);
  if (given->kind == FormInteger && leaf->kind == FormInteger)
    bits = signedOf(given, bits);
  else if (given->kind == FormFloat && leaf->kind == FormFloat && given->type.ptr != leaf->type.ptr)
    bits = bitsOfDouble(leaf, numberOf(given, bits));
  else
    reader->fits = given->width == leaf->width && leaf->kind != FormPointer;
  PUSH(*reader->cells, (Cell){.bits = bits & leaf->mask});
}

bool readConstant(MlirAttribute value, const Form *form, Cells *cells) {
  ConstantReader reader = {.form = form, .cells = cells, .fits = true};
  return form->cells == 0 || (mlirAttributeForEachScalar(value, addScalar, &reader) &&
                              reader.fits && reader.count > 0 && form->cells % reader.count == 0);
}
