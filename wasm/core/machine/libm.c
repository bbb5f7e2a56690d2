#include "core/machine/libm.h"

#include "core/support/text.h"

#include <math.h>

#define EXACT(name) {#name, name, NULL, false}
#define APPROXIMATE(name) {#name, name, NULL, true}

static const MathFunction functions[] = {
    EXACT(ceil),
    EXACT(fabs),
    EXACT(floor),
    EXACT(nearbyint),
    EXACT(rint),
    EXACT(round),
    EXACT(sqrt),
    EXACT(trunc),
    {"roundeven", rint, NULL, false},
    APPROXIMATE(acos),
    APPROXIMATE(acosh),
    APPROXIMATE(asin),
    APPROXIMATE(asinh),
    APPROXIMATE(atan),
    APPROXIMATE(atanh),
    APPROXIMATE(cbrt),
    APPROXIMATE(cos),
    APPROXIMATE(cosh),
    APPROXIMATE(erf),
    APPROXIMATE(exp),
    APPROXIMATE(exp2),
    APPROXIMATE(expm1),
    APPROXIMATE(log),
    APPROXIMATE(log10),
    APPROXIMATE(log1p),
    APPROXIMATE(log2),
    APPROXIMATE(sin),
    APPROXIMATE(sinh),
    APPROXIMATE(tan),
    APPROXIMATE(tanh),
    APPROXIMATE(erfc),
    APPROXIMATE(lgamma),
    APPROXIMATE(tgamma),
    EXACT(logb),
    {"fdim", NULL, fdim, false},
    {"remainder", NULL, remainder, false},
    {"atan2", NULL, atan2, true},
    {"hypot", NULL, hypot, true},
    {"pow", NULL, pow, true},
    {"copysign", NULL, copysign, false},
    {"fmax", NULL, fmax, false},
    {"fmin", NULL, fmin, false},
    {"fmod", NULL, fmod, false},
};

const MathFunction *mathFunctionNamed(MlirStringRef name) {
  size_t prefix = stringStartsWith(name, "llvm.intr.") ? strlen("llvm.intr.")
                  : stringStartsWith(name, "math.")    ? strlen("math.")
                                                       : 0;
  name = mlirStringRefCreate(name.data + prefix, name.length - prefix);
  for (size_t i = 0; i < sizeof functions / sizeof *functions; ++i)
    if (stringIs(name, functions[i].name))
      return &functions[i];
  return NULL;
}

const MathFunction *mathFunctionCalled(MlirStringRef name, bool *isOnFloats) {
  const MathFunction *function = mathFunctionNamed(name);
  *isOnFloats = !function && name.length > 0 && name.data[name.length - 1] == 'f';
  return *isOnFloats ? mathFunctionNamed(mlirStringRefCreate(name.data, name.length - 1))
                     : function;
}
