#include "core/conversion/legality_list.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/steps.h"
#include "core/conversion/report.h"
#include "core/ir/navigation.h"

static Verdict exempt(MlirOperation op, bool *isRecursive, void *userData) {
  (void)op, (void)userData;
  *isRecursive = true;
  return (Verdict){.legality = MlirLegal};
}

void listLegalities(Text *json, MlirOperation root, Judge judge, void *userData) {
  bool isRecursive = false;
  Verdict verdict = judge(root, &isRecursive, userData);
  textSeparate(json);
  textFormat(json, "{");
  appendSubject(json, subjectOf(root));
  textFormat(json, ",");
  appendVerdict(json, &verdict);
  textFormat(json, "}");
  FOR_REGIONS (region, root)
    FOR_BLOCKS (block, region)
      FOR_OPERATIONS (nested, block)
        if (!errorIsPending())
          listLegalities(json, nested, isRecursive ? exempt : judge, userData);
}

static Verdict judgeByOwnTarget(MlirOperation op, bool *isRecursive, void *userData) {
  Target *target = userData;
  MlirLegality legality = mlirConversionTargetGetLegality(target->upstream, op, isRecursive);
  Verdict verdict = legality == MlirLegal
                        ? (Verdict){.rule = findRule(target, mlirOperationGetName(op))}
                        : verdictOnRefused(target, op);
  verdict.legality = legality;
  return verdict;
}

Json labTargetJudge(Target *target, MlirOperation root) {
  Text *json = resultText();
  Text list = {0};
  if (checkMayRewrite(root))
    listLegalities(&list, root, judgeByOwnTarget, target);
  json->count = 0;
  textFormat(json, "[%S]", textRef(&list));
  free(list.data);
  return textRef(json);
}
