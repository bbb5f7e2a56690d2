// Runs a function on the machine, or in the small engine as far as that can.

#include "core/boundary/exports.h"
#include "core/changes/backend.h"
#include "core/checking/functions.h"
#include "core/evaluation/scalar_execution.h"
#include "core/programs/execution.h"
#include "core/verification/verification.h"

static Text lastExecution;

void labExecute(MlirOperation module, MlirOperation declarations, MlirIdentifier entry,
                IdentifierList literals, double maxSteps, double maxBytes) {
  Text json = {0};
  if (checkContextMayChange("run a function") && ensureValid(module) && ensureValid(declarations)) {
    MlirOperation function = functionNamed(module, entry);
    MlirOperation declaration = functionNamed(declarations, entry);
    Execution execution = {function, declaration.ptr ? declaration : function, literals,
                           (uint64_t)maxSteps, (uint64_t)maxBytes};
    if (mlirEngineIsFull())
      executeProgram(&execution, &json);
    else
      executeScalars(function, literals, execution.maxSteps, &json);
  }
  free(lastExecution.data);
  lastExecution = json;
}

Json labTakeExecution(void) {
  Text *result = resultText();
  textFormat(result, "{%S}", textRef(&lastExecution));
  free(lastExecution.data);
  lastExecution = (Text){0};
  return textRef(result);
}
