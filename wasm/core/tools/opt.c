// What mlir-opt does before and after its passes.

#include "capi/Tool.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/nesting.h"
#include "core/ir/validity.h"
#include "core/modules/modules.h"
#include "core/syntax/parse_errors.h"
#include "core/verification/verification.h"

void labToolSetPrinterFlag(MlirStringRef name, MlirStringRef value) {
  if (!mlirToolSetPrinterFlag(name, value))
    reportError(CODE("invalid-flag"), NO_LOCATION, "--%S cannot be '%S'", name, value);
}

void labToolPrintOperationOnDiagnostic(bool enable) {
  mlirContextSetPrintOperationOnDiagnostic(theContext, enable);
}

static void listChunk(MlirStringRef name, MlirStringRef text, void *json) {
  textSeparate(json);
  textFormat(json, "[%j,%j]", name, text);
}

Json labToolSplit(MlirStringRef source, MlirStringRef sourceName, MlirStringRef marker) {
  Text *json = resultText();
  textFormat(json, "[");
  mlirToolSplit(source, sourceName, marker, listChunk, json);
  textFormat(json, "]");
  return textRef(json);
}

static MlirOperation readInput(MlirStringRef source, MlirStringRef sourceName, bool implicitModule,
                               bool readsReproducer) {
  DiagnosticCode outer = codeUpstreamAs(CODE("mlir-parser"));
  MlirOperation op = mlirToolParse(theContext, source, sourceName, implicitModule, readsReproducer);
  codeUpstreamAs(outer);
  if (!op.ptr && !errorIsPending())
    reportError(CODE("mlir-parser"), mlirLocationFileLineColGet(theContext, sourceName, 1, 1),
                "this text does not parse, and MLIR does not say where");
  return op;
}

static void noteOtherRelease(Reading *reading) {
  bool isForeign = respell(reading->source, &reading->respelling);
  if (isForeign && !noteForeignSpellings(reading) && reading->respelling.isChanged)
    reportNote(NO_LOCATION, "this file has spellings of another release than MLIR 19, which "
                            "'mlir-lab run' reads, and prints as 19 has them");
}

MlirOperation labToolParse(MlirStringRef source, MlirStringRef sourceName, bool implicitModule,
                           bool readsReproducer, bool explains) {
  if (!checkNesting(source, sourceName))
    return NO_OPERATION;
  Reading reading = {.source = source, .sourceName = sourceName};
  beginReading(&reading);
  MlirOperation op = readInput(source, sourceName, implicitModule, readsReproducer);
  endReading(&reading);
  if (op.ptr)
    ensureValid(op);
  else if (explains)
    explainParseError(&reading);
  if (explains && errorIsPending())
    noteOtherRelease(&reading);
  freeReading(&reading);
  return adoptModule(op);
}

MlirOperation labToolReadBytecode(Bytes bytecode, MlirStringRef sourceName, bool implicitModule,
                                  bool readsReproducer) {
  MlirStringRef source = mlirStringRefCreate((const char *)bytecode.data, bytecode.count);
  MlirOperation op = readInput(source, sourceName, implicitModule, readsReproducer);
  if (op.ptr)
    ensureValid(op);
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

MlirStringRef labToolVerifyDiagnostics(MlirStringRef source, MlirStringRef sourceName,
                                       IntList severities, LocationList locations,
                                       IdentifierList messages) {
  VECTOR(MlirToolDiagnostic) said = {0};
  for (size_t i = 0; i < severities.count; ++i)
    PUSH(said, (MlirToolDiagnostic){(MlirDiagnosticSeverity)severities.data[i], locations.data[i],
                                    mlirIdentifierStr(messages.data[i])});
  Text *mismatches = resultText();
  mlirToolVerifyDiagnostics(theContext, source, sourceName, said.data, said.count, textAppend,
                            mismatches);
  free(said.data);
  return textRef(mismatches);
}
