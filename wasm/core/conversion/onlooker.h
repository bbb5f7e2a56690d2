// While one of upstream's passes converts, the hooks of this folder leave its driver alone, and
// only pass on what they hear. llvm/conversion_hooks.h says when each is called.

#ifndef MLIR_LAB_CORE_CONVERSION_ONLOOKER_H
#define MLIR_LAB_CORE_CONVERSION_ONLOOKER_H

#include "llvm/conversion_hooks.h"

typedef struct Onlooker {
  void (*legalizationBegins)(MlirRewriterBase rewriter, MlirOperation op);
  void (*legalizationEnded)(bool succeeded);
  /// `pattern` is null for the folder, which is tried first on an op that is not legal.
  void (*attemptBegins)(const void *pattern, bool isRepeated);
  void (*matchFailed)(MlirStringRef reason);
  void (*attemptApplied)(void);
  void (*attemptEnded)(bool succeeded);
  void (*logged)(MlirConversionChangeKind kind, void *subject);
  void (*finishes)(bool castsAreResolved);
  void (*fails)(MlirConversionFailure failure, MlirValue value);
} Onlooker;

/// Null while nobody looks on.
extern const Onlooker *onlooker;

#define ONLOOKER_HEARS(event, ...) (onlooker ? onlooker->event(__VA_ARGS__) : (void)0)

#endif
