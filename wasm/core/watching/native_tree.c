#include "core/watching/native_tree.h"

#include "core/boundary/diagnostics.h"
#include "core/conversion/legality_list.h"
#include "core/conversion/onlooker.h"
#include "core/watching/declines.h"
#include "core/watching/pattern_names.h"

typedef struct KeptPattern {
  MlirIdentifier root;
  MlirNativePattern pattern;
} KeptPattern;

static VECTOR(KeptPattern) keptPatterns;

void mlirHookWatchedPatternIsKept(MlirIdentifier root, MlirNativePattern pattern) {
  if (!onlooker)
    PUSH(keptPatterns, (KeptPattern){root, pattern});
}

void nativeTreeForgetPatterns(void) { keptPatterns.count = 0; }

static Verdict verdictFor(MlirNativeTarget target, MlirIdentifier opName, bool isLegal) {
  static const Rule rules[] = {
      [MlirTargetActionLegal] = {.action = RuleLegal, .isOfPass = true},
      [MlirTargetActionDynamic] = {.action = RuleDynamic, .isOfPass = true},
      [MlirTargetActionIllegal] = {.action = RuleIllegal, .isOfPass = true}};
  MlirTargetAction action = mlirNativeTargetGetAction(target, opName);
  if (action == MlirTargetActionNone || (isLegal && action == MlirTargetActionIllegal))
    return (Verdict){.legality = isLegal ? MlirLegal : MlirLegalityUnknown};
  return (Verdict){.legality = isLegal ? MlirLegal : MlirIllegal, .rule = &rules[action]};
}

void nativeTreeComplete(MlirNativeTarget target, MlirOperation op) {
  treeAt(0)->subject = subjectOf(op);
  for (size_t i = 0; i < treeSize(); ++i) {
    TreeNode *node = treeAt(i);
    if (node->depth % 2 == 0)
      node->verdict = verdictFor(target, node->subject.name, node->outcome == OutcomeLegal);
    else if (node->native)
      node->subject.name = nameOfNativePattern((MlirNativePattern){node->native});
  }
}

static void describeRollback(Text *text, size_t attemptAt) {
  textFormat(text, "it applies, but is rolled back, as ");
  size_t end = treeEndOf(attemptAt);
  for (size_t child = attemptAt + 1; child < end; child = treeEndOf(child)) {
    const TreeNode *op = treeAt(child);
    if (op->outcome != OutcomeFailed)
      continue;
    textFormat(text, "nothing legalizes the '%S' that it %s: ", mlirIdentifierStr(op->subject.name),
               op->role == RoleCreated ? "creates" : "changes");
    describeVerdict(text, &op->verdict);
    return;
  }
  textFormat(text, "the types of a block that it moves cannot be converted");
}

static void addDecline(MlirNativePattern pattern, Text *reason) {
  declinesAdd(nameOfNativePattern(pattern), mlirNativePatternGetBenefit(pattern));
  declinesAddReason(textRef(reason));
}

void nativeTreeExplain(MlirIdentifier pass, MlirOperation op) {
  declinesBegin(pass, op);
  Text text = {0};
  if (treeAt(0)->outcome == OutcomeLegal) {
    textFormat(&text, "it is not tried, as the op is legal: ");
    describeVerdict(&text, &treeAt(0)->verdict);
    FOR_EACH (kept, keptPatterns)
      if (kept->root.ptr == treeAt(0)->subject.name.ptr)
        addDecline(kept->pattern, &text);
  }
  for (size_t at = 1; treeAt(0)->outcome == OutcomeFailed && at < treeSize(); at = treeEndOf(at)) {
    TreeNode *tried = treeAt(at);
    text.count = 0;
    if (tried->outcome == OutcomeRolledBack)
      describeRollback(&text, at);
    if (tried->native)
      addDecline((MlirNativePattern){tried->native}, text.count > 0 ? &text : &tried->reason);
  }
  free(text.data);
}

static Verdict judge(MlirOperation op, bool *isRecursive, void *userData) {
  MlirNativeTarget target = *(MlirNativeTarget *)userData;
  MlirLegality legality = mlirNativeTargetGetLegality(target, op, isRecursive);
  Verdict verdict = verdictFor(target, mlirOperationGetName(op), legality == MlirLegal);
  verdict.legality = legality;
  return verdict;
}

void nativeTargetJudge(Text *json, MlirNativeTarget target, MlirOperation root) {
  // The list would end at the conversion's own error.
  SuspendedDiagnostics diagnostics = diagnosticsSuspend();
  listLegalities(json, root, judge, &target);
  diagnosticsResume(diagnostics);
}
