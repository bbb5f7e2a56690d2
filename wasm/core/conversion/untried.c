#include "core/conversion/untried.h"

#include "core/conversion/tree.h"
#include "core/ir/context.h"
#include "core/patterns/pattern_module.h"
#include "core/patterns/reasons.h"

/// The names of the ops that have been foreseen below the present op.
static Map foreseen;

static bool isHopeless(MlirIdentifier name) {
  const Rule *rule = findRule(conversion->target, name);
  return (!rule || rule->action == RuleIllegal) &&
         !mapGet(&conversion->namesWithPatterns, pointerKey(name.ptr));
}

static TreeNode attemptOf(const Pattern *pattern, size_t parent, Outcome outcome) {
  return (TreeNode){.depth = treeAt(parent)->depth + 1,
                    .outcome = outcome,
                    .subject = {pattern->name, pattern->location, {NULL}},
                    .pattern = pattern};
}

static bool isAtWorkAbove(const Pattern *pattern, size_t position) {
  while (position > 0 && treeAt(position)->pattern != pattern)
    position = treeParentOf(position);
  return position > 0;
}

static void addRuledOut(const Pattern *pattern, size_t parent);

static void addForeseen(MlirIdentifier name, MlirLocation place, size_t parent) {
  const Rule *rule = findRule(conversion->target, name);
  size_t position = treeAdd(
      (TreeNode){.depth = treeAt(parent)->depth + 1,
                 .outcome = OutcomeFailed,
                 .subject = {name, place, {NULL}},
                 .role = RoleForeseen,
                 .verdict = {.legality = rule ? MlirIllegal : MlirLegalityUnknown, .rule = rule}});
  bool isListed = mapGet(&foreseen, pointerKey(name.ptr)) || treeAt(position)->depth > MAX_NESTING;
  mapSet(&foreseen, pointerKey(name.ptr), 1);
  FOR_EACH (entry, attempt->patterns->patterns) {
    const Pattern *pattern = *entry;
    if (pattern->rootName.ptr != name.ptr || pattern->callback)
      continue;
    if (isAtWorkAbove(pattern, position))
      treeAdd(attemptOf(pattern, position, OutcomeRepeated));
    else if (isListed)
      treeAt(position)->isAbridged = true;
    else
      addRuledOut(pattern, position);
  }
}

static void addRuledOut(const Pattern *pattern, size_t parent) {
  size_t position = treeAdd(attemptOf(pattern, parent, OutcomeRuledOut));
  MlirBlock body = bodyOf(mlirBlockGetLastOperation(bodyOf(pattern->definition)));
  if (body.ptr)
    FOR_OPERATIONS (op, body) {
      MlirStringRef name = pdlOperationName(op);
      if (name.data && isHopeless(identifier(name)))
        addForeseen(identifier(name), placeOf(op), position);
    }
}

static bool wasTried(const Pattern *pattern, size_t position) {
  for (size_t child = position + 1; child < treeSize(); child = treeEndOf(child))
    if (treeAt(child)->pattern == pattern)
      return true;
  return false;
}

void addUntriedPatterns(size_t position, MlirOperation op) {
  FOR_EACH (entry, attempt->patterns->patterns) {
    const Pattern *pattern = *entry;
    if (pattern->callback || !patternIsRootedAt(pattern, op) || wasTried(pattern, position))
      continue;
    Reason reason = {.inPattern = pattern->location, .inIR = op};
    Match match = {.pattern = pattern,
                   .root = op,
                   .isSpeculative = true,
                   .onFailure = describeFailure,
                   .userData = &reason};
    bool matches = matchRun(&match);
    matchEnd(&match);
    if (matches) {
      free(reason.sentence.data);
      addRuledOut(pattern, position);
      continue;
    }
    TreeNode *node = treeAt(treeAdd(attemptOf(pattern, position, OutcomeMismatch)));
    node->reason = reason.sentence;
    node->reasonPlace = reason.inPattern;
  }
  mapClear(&foreseen);
}
