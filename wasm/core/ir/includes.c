#include "core/ir/includes.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/boundary/host.h"
#include "core/ir/nesting.h"
#include "llvm/hooks.h"

static Text included;
static bool wasProvided;
static bool isNestingLimited;
static int numRead;

void beginIncludes(bool limitsNesting) {
  numRead = 0;
  isNestingLimited = limitsNesting;
}

bool includesRanOut(void) { return numRead > MAX_INCLUDES; }

void labProvideInclude(MlirStringRef text) {
  included.count = 0;
  RESERVE(included, 1);
  textAppend(text, &included);
  wasProvided = true;
}

MlirStringRef mlirHookReadInclude(MlirStringRef path) {
  wasProvided = false;
  // A handler of diagnostics asks for files too, and the host must not take what is pending then.
  SuspendedDiagnostics earlier = diagnosticsSuspend();
  if (++numRead <= MAX_INCLUDES)
    hostReadInclude(path.data, path.length);
  diagnosticsResume(earlier);
  bool isUsable = wasProvided && (!isNestingLimited || checkNesting(textRef(&included), path));
  return isUsable ? textRef(&included) : (MlirStringRef){0};
}
