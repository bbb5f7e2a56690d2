#include "core/programs/execution.h"

#include "core/boundary/diagnostics.h"
#include "core/data/arguments.h"
#include "core/programs/invocation.h"
#include "core/programs/representations.h"
#include "mlir-c/BuiltinTypes.h"

static void writeObservation(Text *json, const Observation *seen, MlirType type) {
  textFormat(json, "\"printed\":%j,\"printedToStderr\":%j,\"steps\":%D", textRef(&seen->printed),
             textRef(&seen->printedToStderr), seen->steps);
  if (seen->ending.kind == EndedByExit)
    textFormat(json, ",\"finished\":true,\"exitCode\":%d", seen->ending.exitCode);
  if (seen->ending.kind != NotEnded)
    return;
  textFormat(json, ",\"finished\":true,");
  writeResults(json, &seen->results, type);
  textFormat(json, ",\"memory\":[");
  Text literal = {0};
  for (size_t i = 0; i < seen->arguments.count; ++i) {
    const Datum *left = &seen->arguments.data[i];
    if (!left->element || left->isFreed)
      continue;
    literal.count = 0;
    writeLiteral(&literal, left, LiteralReadable);
    textSeparate(json);
    textFormat(json, "{\"argument\":%d,\"value\":%j}", i, textRef(&literal));
  }
  textFormat(json, "]");
  free(literal.data);
}

/// Returns whether the arguments fit the declaration, and that the function as it is now.
static bool takesDeclaredArguments(Program *program, const Execution *execution, Request *request,
                                   Datums *arguments) {
  request->declared = representedTypeOf(execution->declaration);
  Finding finding;
  beginFinding(&finding);
  bool fits =
      readArguments(execution->declaration, request->declared, execution->arguments, arguments) &&
      canInvoke(program, request);
  discardFinding(&finding);
  return fits;
}

static bool readForEither(Program *program, const Execution *execution, Request *request,
                          Datums *arguments) {
  if (takesDeclaredArguments(program, execution, request, arguments))
    return true;
  datumsClear(arguments);
  // Where neither fits, the error is about the types that the user has written.
  bool areOwn = (size_t)mlirFunctionTypeGetNumInputs(program->type) == execution->arguments.count;
  request->declared = areOwn ? program->type : request->declared;
  return readArguments(areOwn ? execution->function : execution->declaration, request->declared,
                       execution->arguments, arguments);
}

void executeProgram(const Execution *execution, Text *json) {
  Scope scope = scopeOf(mlirOperationGetParentOperation(execution->function));
  Program *program = programCreate(&scope, execution->function, NULL);
  Datums arguments = {0};
  Request request = {.arguments = &arguments, .limits = {execution->maxSteps, execution->maxBytes}};
  if (!program->image && !errorIsPending()) {
    reportError(CODE("cannot-run"), program->placeOfObstacle,
                "the program cannot be lowered to llvm, which is how it is run: %S",
                textRef(&program->obstacle));
  } else if (program->image && readForEither(program, execution, &request, &arguments)) {
    Observation seen = invoke(program, &request);
    if (seen.ending.code.name)
      reportEnding(&seen.ending);
    writeObservation(json, &seen, request.declared);
    observationDestroy(&seen);
  }
  datumsClear(&arguments);
  programDestroy(program);
  scopeDestroy(&scope);
}
