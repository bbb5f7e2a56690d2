// Upstream's conversion driver on the user's patterns. It ends in valid IR, or in the IR as it was.

#include "capi/Snapshot.h"
#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/changes/quarantine.h"
#include "core/conversion/change_log.h"
#include "core/conversion/conversion_backend.h"
#include "core/conversion/converters.h"
#include "core/conversion/folding.h"
#include "core/conversion/leftovers.h"
#include "core/conversion/pattern_runs.h"
#include "core/conversion/report.h"
#include "core/conversion/traced_changes.h"
#include "core/ir/printing.h"
#include "core/ir/validity.h"
#include "core/trace/trace.h"
#include "core/watching/pass_steps.h"

/// Returns the place of each op in pre-order, counted from 1.
static Map numberOperations(MlirOperation root) {
  Operations ops = collectOperations(root, MlirWalkPreOrder);
  Map numbers = {0};
  FOR_EACH (op, ops)
    mapSet(&numbers, pointerKey(op->ptr), numbers.count + 1);
  free(ops.data);
  return numbers;
}

/// Upstream's test of equivalence lets operands commute, and fails on any op of a user's dialect.
static bool printsAlike(MlirOperation first, MlirOperation second) {
  uint32_t switches = PrintGeneric | PrintDebugInfo | PrintLocalScope;
  Text text = {0};
  textAppend(labOperationPrint(first, switches, -1, -1), &text);
  bool isAlike = mlirStringRefEqual(textRef(&text), labOperationPrint(second, switches, -1, -1));
  free(text.data);
  return isAlike;
}

/// The driver's own rollback keeps the ops, and so their handles. The backup is for what it misses.
static void putBack(MlirOperation root, const Map *numbers) {
  foldingSettle(!conversion->isCommitted);
  MlirOperation before = mlirBackupMakeClone(conversion->before);
  bool isAsBefore = !conversion->isCommitted && printsAlike(root, before);
  if (!isAsBefore)
    mlirOperationTakeContents(root, before);
  mlirOperationDestroy(before);
  if (isAsBefore)
    return;
  Operations ops = collectOperations(root, MlirWalkPreOrder);
  if (numbers->count > 0)
    FOR_EACH (op, conversion->listed)
      *op = ops.data[mapGet(numbers, pointerKey(op->ptr)) - 1];
  free(ops.data);
}

static void endTrace(MlirOperation root, bool isKept, size_t firstStep) {
  if (!traceIsActive())
    return;
  traceCatchUp();
  quarantineClear();
  traceNoteUnknownChanges(root);
  if (isKept) {
    traceEndStepIfChanged("commit", identifier(stringRef("conversion")));
  } else if (traceCountSteps() > firstStep) {
    traceBeginStepAfterwards(root);
    traceEndRollback(identifier(stringRef("conversion")), firstStep);
  }
}

static void convert(MlirOperation root, PatternSet *patterns) {
  bool isAnalysis = conversion->mode == MlirConversionAnalysis;
  Map numbers = isAnalysis ? numberOperations(root) : (Map){0};
  size_t firstStep = traceCountSteps();
  FOR_EACH (converter, patterns->structural)
    mlirTypeConverterReset(*converter);
  FOR_EACH (population, patterns->populations)
    if (population->converter.ptr)
      mlirLLVMTypeConverterReset(population->converter);

  const Backend *outer = backendSwitch(&conversionBackend);
  handlesWithhold(isUnlinked);
  bool succeeded =
      mlirApplyConversion(conversion->mode, root, conversion->target->upstream, patterns->frozen);
  handlesWithhold(NULL);
  backendSwitch(outer);
  forgetValidity();

  bool isKept = succeeded && !isAnalysis && checkConverted();
  if (isKept)
    foldingSettle(false);
  else
    putBack(root, &numbers);
  endTrace(root, isKept, firstStep);
  mapClear(&numbers);
}

OperationList labConvert(MlirOperation root, Target *target, PatternSet *patterns, int32_t mode,
                         bool reportsAll, int32_t maxRewrites) {
  if (!isIsolated(root))
    reportError(CODE("not-isolated"), placeOf(root),
                "a conversion runs on an op that is isolated from above, such as a module or a "
                "function; %O is not",
                root);
  if (errorIsPending() || !checkMayRewrite(root))
    return (OperationList){0};

  watchOwnDriverBegins(root);
  Conversion own = {.mode = (MlirConversionMode)mode,
                    .reportsAll = reportsAll,
                    .target = target,
                    .before = mlirBackupCreate()};
  mlirBackupCapture(own.before, root);
  conversion = &own;
  attemptBegin(&own.attempt, root, patterns);
  attempt->stepping = &conversionStepping;
  attempt->candidate = root;
  budgetStart(root, maxRewrites);
  convert(root, patterns);
  report.exists = true;
  // A pass that has caught the error must not take the budget for its own.
  budgetStart(root, INT32_MAX);
  attemptEnd();
  conversion = NULL;
  watchOwnDriverEnded();

  resultListBegin();
  if (!errorIsPending())
    FOR_EACH (op, own.listed)
      resultListAdd(op->ptr);
  changeLogClear();
  convertersRelease();
  mlirBackupDestroy(own.before);
  mapClear(&own.namesWithPatterns);
  free(own.listed.data);
  free(own.authors.data);
  return RESULT_LIST(OperationList);
}
