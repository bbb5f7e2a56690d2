#include "core/boundary/diagnostics.h"

#include "capi/IR.h"
#include "core/boundary/exports.h"
#include "mlir-c/Diagnostics.h"

static Text pending;
static Finding *activeFinding;
static MlirLocation lastError;
static DiagnosticCode upstreamCode;

/// A note has none, as it is part of the diagnostic before it.
#define NO_CODE ((DiagnosticCode){0})

/// JavaScript reads this after every call, which costs less than asking.
static uint32_t pendingFlags;
enum { ANY_PENDING = 1U, ERROR_PENDING = 2U };

static void appendCode(DiagnosticCode code) {
  if (code.name)
    textFormat(&pending, ",\"code\":\"%s\"", code.name);
  for (int i = 0; i < MOST_DATA && code.data[i].key; ++i)
    textFormat(&pending, "%s\"%s\":%j", i == 0 ? ",\"data\":{" : ",", code.data[i].key,
               code.data[i].value);
  if (code.data[0].key)
    textFormat(&pending, "}");
}

static void record(const char *severity, DiagnosticCode code, MlirLocation location,
                   MlirStringRef message) {
  bool isError = strcmp(severity, "error") == 0;
  if (activeFinding) {
    if (isError && !activeFinding->found) {
      activeFinding->found = true;
      activeFinding->location = location;
      textAppend(message, &activeFinding->message);
    }
    return;
  }
  if (isError)
    lastError = location;
  textSeparate(&pending);
  textFormat(&pending, "{\"severity\":\"%s\",\"message\":%j,\"at\":%l", severity, message,
             location);
  appendCode(code);
  textFormat(&pending, "}");
  pendingFlags |= isError ? ANY_PENDING | ERROR_PENDING : ANY_PENDING;
}

static void recordUpstream(MlirDiagnostic diagnostic, DiagnosticCode code) {
  static const char *const severities[] = {"error", "warning", "note", "remark"};
  Text message = {0};
  mlirDiagnosticPrint(diagnostic, textAppend, &message);
  record(severities[mlirDiagnosticGetSeverity(diagnostic)], code,
         mlirDiagnosticGetLocation(diagnostic), textRef(&message));
  free(message.data);
}

static MlirLogicalResult handleUpstream(MlirDiagnostic diagnostic, void *userData) {
  (void)userData;
  if (activeFinding && !activeFinding->found)
    activeFinding->type = mlirDiagnosticGetRefusedType(diagnostic, &activeFinding->position);
  recordUpstream(diagnostic, upstreamCode.name ? upstreamCode : CODE("mlir-other"));
  for (intptr_t i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); ++i)
    recordUpstream(mlirDiagnosticGetNote(diagnostic, i), NO_CODE);
  return mlirLogicalResultSuccess();
}

void diagnosticsAttach(MlirContext context) {
  mlirContextAttachDiagnosticHandler(context, handleUpstream, NULL, NULL);
}

DiagnosticCode codeUpstreamAs(DiagnosticCode code) {
  DiagnosticCode outer = upstreamCode;
  upstreamCode = code;
  return outer;
}

#define RECORD_FORMATTED(severity, code, location, format) \
  Text message = {0}; \
  va_list arguments; \
  va_start(arguments, format); \
  textFormatList(&message, format, arguments); \
  va_end(arguments); \
  record(severity, code, location, textRef(&message)); \
  free(message.data)

bool reportError(DiagnosticCode code, MlirLocation location, const char *format, ...) {
  RECORD_FORMATTED("error", code, location, format);
  return false;
}

void reportWarning(DiagnosticCode code, MlirLocation location, const char *format, ...) {
  RECORD_FORMATTED("warning", code, location, format);
}

void reportNote(MlirLocation location, const char *format, ...) {
  RECORD_FORMATTED("note", NO_CODE, location, format);
}

bool errorIsPending(void) { return pendingFlags & ERROR_PENDING; }

MlirLocation placeOfLastError(void) { return lastError; }

void diagnosticsDiscard(void) {
  pending.count = 0;
  pendingFlags = 0;
}

void beginFinding(Finding *finding) {
  *finding = (Finding){.outer = activeFinding};
  activeFinding = finding;
}

void endFinding(Finding *finding) { activeFinding = finding->outer; }

void discardFinding(Finding *finding) {
  endFinding(finding);
  free(finding->message.data);
}

SuspendedDiagnostics diagnosticsSuspend(void) {
  SuspendedDiagnostics suspended = {pending, pendingFlags, activeFinding, codeUpstreamAs(NO_CODE)};
  pending = (Text){0};
  pendingFlags = 0;
  activeFinding = NULL;
  return suspended;
}

void diagnosticsResume(SuspendedDiagnostics suspended) {
  if (pending.count > 0) {
    textSeparate(&suspended.pending);
    textAppend(textRef(&pending), &suspended.pending);
  }
  free(pending.data);
  pending = suspended.pending;
  pendingFlags |= suspended.flags;
  activeFinding = suspended.finding;
  upstreamCode = suspended.upstreamCode;
}

bool verifiesQuietly(MlirOperation op, Finding *finding) {
  Finding unwanted;
  Finding *target = finding ? finding : &unwanted;
  beginFinding(target);
  bool valid = mlirOperationVerify(op) && !target->found;
  endFinding(target);
  if (!finding)
    free(unwanted.message.data);
  return valid;
}

bool verifiesWithoutInsides(MlirOperation op) {
  Finding finding;
  beginFinding(&finding);
  bool valid = mlirOperationVerifyInvariants(op);
  discardFinding(&finding);
  return valid;
}

uintptr_t labDiagnosticsFlagAddress(void) { return (uintptr_t)&pendingFlags; }

Json labDiagnosticsTake(void) {
  // Not the shared result text: that may hold the result of the call that reported these.
  static Text taken;
  taken.count = 0;
  textFormat(&taken, "[%S]", textRef(&pending));
  diagnosticsDiscard();
  return textRef(&taken);
}
