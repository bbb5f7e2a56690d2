// What mlir-opt does before and after its passes.

#include "capi/Tool.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/drivers/tool_passes.h"
#include "core/ir/context.h"
#include "core/ir/includes.h"
#include "core/ir/navigation.h"
#include "core/ir/nesting.h"
#include "core/ir/validity.h"
#include "core/modules/modules.h"
#include "core/syntax/parse_errors.h"
#include "core/syntax/suggestions.h"
#include "core/verification/verification.h"

void labToolSetPrinterFlag(MlirStringRef name, MlirStringRef value) {
  if (!mlirToolSetPrinterFlag(name, value))
    reportError(CODE("invalid-flag"), NO_LOCATION, "--%S cannot be '%S'", name, value);
}

MlirStringRef labToolSuggestFlags(MlirStringRef name, IdentifierList flags) {
  Nearest nearest = {.wanted = name, .distance = 2};
  FOR_EACH (flag, flags)
    considerName(mlirIdentifierStr(*flag), &nearest);
  Text *text = resultText();
  appendSuggestions(text, &nearest);
  return textRef(text);
}

Json labToolSplit(MlirStringRef source, MlirStringRef sourceName, MlirStringRef marker) {
  Text *json = resultText();
  textFormat(json, "[");
  mlirToolSplit(source, sourceName, marker, appendFileAsJson, json);
  textFormat(json, "]");
  return textRef(json);
}

void labToolHandleDiagnostics(MlirStringRef source, MlirStringRef sourceName, bool verifies,
                              bool printsOperations) {
  mlirContextSetPrintOperationOnDiagnostic(theContext, printsOperations);
  mlirToolAttachHandler(theContext, source, sourceName, verifies);
  // The latest handler is asked first, and ours decides what goes on.
  diagnosticsAttach(theContext);
}

void labToolEmit(MlirLocation location, int32_t severity, MlirStringRef message) {
  Routing outer = routeUpstream(RoutingPassOnAndTolerate);
  mlirToolEmit(location, (MlirDiagnosticSeverity)severity, message);
  routeUpstream(outer);
}

bool labToolVerifyDiagnostics(void) { return mlirToolVerifyDiagnostics(); }

static MlirOperation readInput(MlirStringRef source, MlirStringRef sourceName, bool implicitModule,
                               bool readsReproducer) {
  beginIncludes(false);
  Routing outer = routeUpstream(RoutingPassOn);
  MlirOperation op = mlirToolParse(theContext, source, sourceName, implicitModule, readsReproducer);
  routeUpstream(outer);
  if (!op.ptr && !errorIsPending())
    reportError(CODE("mlir-parser"), mlirLocationFileLineColGet(theContext, sourceName, 1, 1),
                "this text does not parse, and MLIR does not say where");
  return op;
}

static void verifyInput(MlirOperation op) {
  Routing outer = routeUpstream(RoutingPassOn);
  ensureValid(op);
  routeUpstream(outer);
}

static void noteOtherRelease(Reading *reading) {
  bool isForeign = respell(reading->source, &reading->respelling);
  if (isForeign && !noteForeignSpellings(reading) && reading->respelling.isChanged)
    reportNote(NO_LOCATION, "this file has spellings of another release than MLIR 19, which "
                            "'mlir-lab run' reads, and prints as 19 has them");
}

MlirOperation labToolParse(MlirStringRef source, MlirStringRef sourceName, bool implicitModule,
                           bool readsReproducer) {
  if (!checkNesting(source, sourceName))
    return NO_OPERATION;
  Reading reading = {.source = source, .sourceName = sourceName};
  beginReading(&reading);
  MlirOperation op = readInput(source, sourceName, implicitModule, readsReproducer);
  endReading(&reading);
  if (op.ptr)
    verifyInput(op);
  else
    explainParseError(&reading);
  if (errorIsPending())
    noteOtherRelease(&reading);
  freeReading(&reading);
  return adoptModule(op);
}

MlirOperation labToolReadBytecode(Bytes bytecode, MlirStringRef sourceName, bool implicitModule,
                                  bool readsReproducer) {
  MlirStringRef source = mlirStringRefCreate((const char *)bytecode.data, bytecode.count);
  MlirOperation op = readInput(source, sourceName, implicitModule, readsReproducer);
  if (op.ptr)
    verifyInput(op);
  return adoptModule(op);
}

Bytes labToolPrint(MlirOperation op) {
  Text *text = resultText();
  mlirToolPrint(op, isKnownValid(op), textAppend, text);
  return bytesOf(text);
}

Bytes labToolWriteBytecode(MlirOperation op, SizeList version, bool elidesResources) {
  if (!ensureValid(op))
    return (Bytes){0};
  Text *bytes = resultText();
  if (!mlirToolWriteBytecode(op, version.count > 0 ? version.data : NULL, elidesResources,
                             textAppend, bytes) &&
      !errorIsPending())
    reportError(CODE("cannot-write-bytecode"), placeOf(op), "cannot write %O as bytecode", op);
  return bytesOf(bytes);
}
