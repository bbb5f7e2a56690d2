// How a target judges each op, for those who show the IR.

#include "core/boundary/diagnostics.h"
#include "core/changes/steps.h"
#include "core/conversion/report.h"
#include "core/conversion/target.h"
#include "core/ir/navigation.h"

static void judge(Text *json, Target *target, MlirOperation op, bool isExempt) {
  Verdict verdict = {.legality = MlirLegal};
  if (!isExempt) {
    MlirLegality legality = mlirConversionTargetGetLegality(target->upstream, op, &isExempt);
    if (legality == MlirLegal)
      verdict.rule = findRule(target, mlirOperationGetName(op));
    else
      verdict = verdictOnRefused(target, op);
    verdict.legality = legality;
  }
  textSeparate(json);
  textFormat(json, "{");
  appendSubject(json, subjectOf(op));
  textFormat(json, ",");
  appendVerdict(json, &verdict);
  textFormat(json, "}");
  FOR_REGIONS (region, op)
    FOR_BLOCKS (block, region)
      FOR_OPERATIONS (nested, block)
        if (!errorIsPending())
          judge(json, target, nested, isExempt);
}

Json labTargetJudge(Target *target, MlirOperation root) {
  Text *json = resultText();
  Text list = {0};
  if (checkMayRewrite(root))
    judge(&list, target, root, false);
  json->count = 0;
  textFormat(json, "[%S]", textRef(&list));
  free(list.data);
  return textRef(json);
}
