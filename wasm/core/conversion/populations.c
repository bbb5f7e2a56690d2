// Upstream's lowerings as parts of a conversion of the user's.

#include "core/boundary/exports.h"
#include "core/conversion/converters.h"
#include "core/ir/context.h"
#include "core/patterns/pattern_set.h"

static MlirLowerToLLVMOptions readOptions(IntList options) {
  return (MlirLowerToLLVMOptions){options.data[0], options.data[1], options.data[2],
                                  options.data[3]};
}

void labPatternSetPopulate(PatternSet *set, MlirIdentifier name, CallbackId typeConverter,
                           IntList options) {
  // Natively it is for a pass to load the dialects whose ops the patterns match and create.
  static const char *const dialects[] = {"affine", "arith",  "cf",   "complex", "func",
                                         "index",  "llvm",   "math", "memref",  "scf",
                                         "tensor", "vector", "ub"};
  for (size_t i = 0; i < sizeof dialects / sizeof *dialects; ++i)
    mlirContextGetOrLoadDialect(theContext, stringRef(dialects[i]));
  Population population = {.name = name};
  if (typeConverter)
    population.converter = mlirLLVMTypeConverterCreate(theContext, readOptions(options),
                                                       converterCallbacks(typeConverter));
  PUSH(set->populations, population);
}

TypeList labLLVMConvertType(MlirType type, CallbackId typeConverter, IntList options) {
  MlirType converted =
      mlirLLVMConvertType(type, readOptions(options), converterCallbacks(typeConverter));
  resultListBegin();
  if (converted.ptr)
    resultListAdd(converted.ptr);
  return RESULT_LIST(TypeList);
}
