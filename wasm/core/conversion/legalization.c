#include "core/conversion/legalization.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/budget.h"
#include "core/changes/inspectable.h"
#include "core/conversion/causes.h"
#include "core/conversion/change_log.h"
#include "core/conversion/folding.h"
#include "core/conversion/leftovers.h"
#include "core/conversion/onlooker.h"
#include "core/conversion/traced_changes.h"
#include "core/conversion/untried.h"
#include "core/ir/context.h"
#include "core/ir/origins.h"
#include "core/patterns/pattern_steps.h"
#include "core/trace/trace.h"
#include "mlir-c/BuiltinTypes.h"

typedef struct Frame {
  MlirOperation op;
  size_t node;
  /// False until the driver finds that the op is not legal.
  bool isRefused;
  bool hasAttempt;
  OpenAttempt attempt;
} Frame;

static Frame frames[MAX_NESTING];
static int numFrames;

/// The op of the input that was legalized last.
static MlirOperation lastRoot;

static Frame *innermost(void) { return &frames[numFrames - 1]; }

OpenAttempt *openAttempt(void) {
  return numFrames > 0 && innermost()->hasAttempt ? &innermost()->attempt : NULL;
}

void mlirHookConversionKeepsPatternsFor(MlirIdentifier name) {
  if (conversion)
    mapSet(&conversion->namesWithPatterns, pointerKey(name.ptr), 1);
}

static bool hasArgumentsOfSignature(MlirOperation op) {
  MlirType type = mlirOperationGetFunctionType(op);
  return !type.ptr || !bodyOf(op).ptr ||
         mlirBlockGetNumArguments(bodyOf(op)) == mlirFunctionTypeGetNumInputs(type);
}

/// Upstream's structural patterns and their rules read the parts of an op without looking.
static bool checkFitForStructural(MlirOperation op) {
  const Rule *rule = findRule(conversion->target, mlirOperationGetName(op));
  bool isRead = attempt->patterns->structural.count > 0 || (rule && rule->action == RuleByTypes);
  if (!isRead || !opIsTouched(op) || !mlirOperationHasStructuralPattern(op))
    return true;
  Finding finding;
  beginFinding(&finding);
  bool isFit = checkInputsAreSound(op, "legalize") &&
               (hasArgumentsOfSignature(op) ||
                reportError(CODE("invalid-op"), NO_LOCATION,
                            "the body of %O has more or fewer arguments than its type", op));
  endFinding(&finding);
  if (!isFit)
    reportInvalid(op, placeOf(op), textRef(&finding.message));
  free(finding.message.data);
  return isFit;
}

/// Upstream's lowerings trust an op, which a pattern of the user's may have made wrongly. Where a
/// terminator leads may not have been converted yet.
static bool checkFitForLowering(MlirOperation op) {
  const Change *change = attempt->patterns->populations.count > 0 ? lastChangeOf(op) : NULL;
  if (!change || !change->author || !authorAt(change->author)->pattern)
    return true;
  Finding finding;
  beginFinding(&finding);
  bool isFit = checkInputsAreSound(op, "legalize") &&
               (mlirOperationHasTrait(op, MlirOperationTraitTerminator) ||
                mlirOperationVerifyInvariants(op));
  endFinding(&finding);
  if (!isFit)
    reportMadeInvalid(op, placeOf(op), textRef(&finding.message));
  free(finding.message.data);
  return isFit;
}

static void listIfAsked(MlirOperation op, bool succeeded) {
  if (conversion->mode == (succeeded ? MlirConversionAnalysis : MlirConversionPartial))
    PUSH(conversion->listed, op);
}

static void settleTree(void) {
  if (treeSize() > 0 &&
      (errorIsPending() || (conversion->reportsAll && treeAt(0)->outcome != OutcomeLegal)))
    treeReport();
  treeTruncate(0);
}

MlirLegalization mlirHookLegalizationBegins(MlirRewriterBase rewriter, MlirOperation op) {
  ONLOOKER_HEARS(legalizationBegins, rewriter, op);
  if (!conversion)
    return MlirLegalizationGoesOn;
  conversion->rewriter = rewriter;
  if (numFrames == 0)
    settleTree();
  if (errorIsPending())
    return MlirLegalizationFails;
  // The target's callbacks must not see these: a replaced op may have lost its regions or its
  // parent.
  const Change *change = lastChangeOf(op);
  if (opIsReplaced(op) || (change && opIsDriversCast(op))) {
    if (numFrames == 0)
      listIfAsked(op, true);
    return MlirLegalizationSucceeds;
  }
  if (numFrames == MAX_NESTING)
    reportEndlessSearch(frames[0].op, true);
  if (errorIsPending() || !checkFitForStructural(op))
    return MlirLegalizationFails;

  TreeNode node = {.depth = 2 * numFrames, .subject.name = mlirOperationGetName(op)};
  if (numFrames > 0)
    node.role = change && change->kind == MlirConversionCreateOperation &&
                        change->author == innermost()->attempt.author
                    ? RoleCreated
                    : RoleModified;
  if (change && change->author && takesStaleValue(authorAt(change->author), op))
    node.staleAuthor = change->author;
  frames[numFrames++] = (Frame){.op = op, .node = treeAdd(node)};
  attempt->candidate = op;
  lastRoot = frames[0].op;
  return MlirLegalizationGoesOn;
}

void mlirHookLegalizationEnded(bool succeeded) {
  ONLOOKER_HEARS(legalizationEnded, succeeded);
  if (!conversion)
    return;
  const Frame *frame = innermost();
  TreeNode *node = treeAt(frame->node);
  bool isFatal = !succeeded &&
                 (conversion->mode == MlirConversionFull || node->verdict.legality == MlirIllegal);
  bool isShown = numFrames > 1 || conversion->reportsAll || isFatal || errorIsPending();
  if (frame->isRefused)
    node->outcome = succeeded ? OutcomeConverted : OutcomeFailed;
  else if (isShown)
    node->verdict.rule = findRule(conversion->target, node->subject.name);
  if (isShown)
    node->subject = numFrames > 1
                        ? (Subject){node->subject.name, originOfOperation(frame->op), {NULL}}
                        : subjectOf(frame->op);
  if (isShown && !succeeded && !errorIsPending())
    addUntriedPatterns(frame->node, frame->op);
  if (--numFrames == 0)
    listIfAsked(frame->op, succeeded);
  else
    attempt->candidate = innermost()->op;
}

static void beginAttempt(const void *identity, const char *kind, MlirIdentifier name) {
  Frame *frame = innermost();
  beginAuthor((Author){.kind = kind,
                       .name = name,
                       .rootName = mlirOperationGetName(frame->op),
                       .rootPlace = placeOf(frame->op)});
  frame->hasAttempt = true;
  frame->attempt = (OpenAttempt){.node = treeAdd((TreeNode){.depth = (2 * numFrames) - 1,
                                                            .outcome = OutcomeDeclined,
                                                            .subject.name = name,
                                                            .isFold = !identity}),
                                 .identity = identity,
                                 .author = conversion->author,
                                 .firstChange = changeCount(),
                                 .firstStep = traceCountSteps()};
  traceBeginStep(frame->op);
}

bool mlirHookConversionFoldBegins(void) {
  ONLOOKER_HEARS(attemptBegins, NULL, false);
  if (!conversion)
    return true;
  Frame *frame = innermost();
  frame->isRefused = true;
  Verdict verdict = verdictOnRefused(conversion->target, frame->op);
  treeAt(frame->node)->verdict = verdict;
  beginMatching(frame->op);
  if (errorIsPending() || !checkFitForLowering(frame->op) || !foldingBegins(frame->op))
    return false;
  beginAttempt(NULL, "the folder of", mlirOperationGetName(frame->op));
  return true;
}

bool mlirHookConversionFoldGave(const MlirValue *values, size_t count) {
  if (!conversion)
    return true;
  foldingEnded();
  for (size_t i = 0; i < count; ++i)
    if (leadsToResultOf(values[i], innermost()->op))
      return false;
  traceReplacement(innermost()->op, (ValueList){values, count});
  return true;
}

static MlirIdentifier withoutNamespaces(MlirStringRef name) {
  size_t start = name.length;
  while (start > 0 && name.data[start - 1] != ':')
    --start;
  return identifier(mlirStringRefCreate(name.data + start, name.length - start));
}

static void addRepeated(const void *identity) {
  const Frame *outer = frames;
  while (!outer->hasAttempt || outer->attempt.identity != identity)
    ++outer;
  const TreeNode *first = treeAt(outer->attempt.node);
  treeAdd((TreeNode){.depth = (2 * numFrames) - 1,
                     .outcome = OutcomeRepeated,
                     .subject = first->subject,
                     .pattern = first->pattern});
}

bool mlirHookConversionPatternBegins(const void *pattern, MlirStringRef nativeName,
                                     bool isRepeated) {
  ONLOOKER_HEARS(attemptBegins, pattern, isRepeated);
  if (!conversion)
    return true;
  if (errorIsPending())
    return false;
  if (isRepeated) {
    addRepeated(pattern);
    return false;
  }
  // A pattern of the user's gives its name when it is called.
  beginAttempt(pattern, "pattern",
               nativeName.length > 0 ? withoutNamespaces(nativeName) : (MlirIdentifier){NULL});
  return true;
}

void mlirHookConversionMatchFailed(MlirStringRef reason) {
  ONLOOKER_HEARS(matchFailed, reason);
  if (conversion && openAttempt() && treeAt(openAttempt()->node)->reason.count == 0)
    textAppend(reason, &treeAt(openAttempt()->node)->reason);
}

void labConversionNoteUnconvertible(MlirType type) {
  if (!conversion || numFrames == 0)
    return;
  if (!innermost()->isRefused)
    treeAt(innermost()->node)->type = type;
  if (!openAttempt() || openAttempt()->isApplied)
    return;
  TreeNode *node = treeAt(openAttempt()->node);
  node->outcome = OutcomeUnconvertible;
  node->type = type;
  node->reason.count = 0;
  textFormat(&node->reason, "the type %T has no conversion", type);
}

bool mlirHookConversionAttemptApplied(void) {
  ONLOOKER_HEARS(attemptApplied, );
  if (!conversion)
    return true;
  foldingEnded();
  if (errorIsPending())
    return false;
  OpenAttempt *open = openAttempt();
  const Author *author = authorAt(open->author);
  if (!budgetCharge(author->kind, author->name, author->rootPlace)) {
    reportEndlessSearch(frames[0].op, false);
    return false;
  }
  open->isApplied = true;
  conversion->author = 0;
  treeAt(open->node)->reason.count = 0;
  if (traceIsActive()) {
    traceCatchUp();
    traceEndStep(open->identity ? "pattern" : "fold", author->name,
                 author->pattern ? author->pattern->benefit : NO_BENEFIT);
  }
  return true;
}

static void endRolledBack(const OpenAttempt *open) {
  treeAt(open->node)->outcome = OutcomeRolledBack;
  beginMatching(innermost()->op);
  if (!traceIsActive())
    return;
  traceBeginStepAfterwards(innermost()->op);
  traceCatchUp();
  traceEndRollback(treeAt(open->node)->subject.name, open->firstStep);
}

void mlirHookConversionAttemptEnded(bool succeeded) {
  ONLOOKER_HEARS(attemptEnded, succeeded);
  if (!conversion)
    return;
  foldingEnded();
  const OpenAttempt *open = openAttempt();
  TreeNode *node = treeAt(open->node);
  if (succeeded)
    node->outcome = OutcomeApplied;
  else if (open->isApplied)
    endRolledBack(open);
  else if (errorIsPending() && node->subject.name.ptr)
    node->outcome = OutcomeError;
  // Most ops have no folder, and structural patterns say no without a word where they have no work.
  else if (!node->pattern && (node->isFold || node->reason.count == 0))
    treeTruncate(open->node);
  if (!open->isApplied)
    conversion->authors.count = open->author - 1;
  conversion->author = 0;
  innermost()->hasAttempt = false;
}

bool mlirHookConversionFails(MlirConversionFailure failure, MlirValue value) {
  ONLOOKER_HEARS(fails, failure, value);
  if (!conversion)
    return false;
  if (!errorIsPending() && failure == MlirConversionIllegalOperation)
    reportDeepestCause(lastRoot);
  else if (!errorIsPending())
    reportLeftover(failure, value);
  settleTree();
  return true;
}

bool mlirHookConversionMayFinish(bool castsAreResolved) {
  ONLOOKER_HEARS(finishes, castsAreResolved);
  if (!conversion)
    return true;
  settleTree();
  if (errorIsPending() || !castsAreResolved)
    return !errorIsPending() && checkCastsAreAcyclic();
  conversion->isCommitted = conversion->mode != MlirConversionAnalysis;
  if (!conversion->isCommitted)
    return true;
  Operations *listed = &conversion->listed;
  size_t kept = 0;
  FOR_EACH (op, *listed)
    if (!opIsReplaced(*op))
      listed->data[kept++] = *op;
  listed->count = kept;
  traceBeginStep(rewrite->root);
  return true;
}
