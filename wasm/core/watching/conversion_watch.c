// Follows the conversion driver while one of upstream's passes runs it: for the tree of a
// conversion that fails, and for the steps and the declines of a pass that is watched.

#include "core/boundary/diagnostics.h"
#include "core/conversion/leftovers.h"
#include "core/conversion/onlooker.h"
#include "core/ir/activity.h"
#include "core/ir/context.h"
#include "core/trace/trace.h"
#include "core/watching/declines.h"
#include "core/watching/native_tree.h"
#include "core/watching/pass_steps.h"
#include "core/watching/pattern_names.h"

typedef struct Frame {
  MlirOperation op;
  size_t node;
  /// Of the attempt that is open on the op.
  size_t attemptNode;
  size_t firstStep;
  size_t firstCreated;
  /// Once that has applied: the next of its ops that the driver will legalize.
  size_t nextCreated;
} Frame;

static struct Watch {
  MlirConversionMode mode;
  MlirNativeTarget target;
  OperationList roots;
  /// An op around all of them.
  MlirOperation scope;
  MlirIdentifier pass;
  MlirRewriterBase rewriter;
  bool isWatched;
  bool reportsAll;
  bool isCommitted;
  bool hasFailed;
  size_t firstStep;
  /// The op of the input that was legalized last, whose tree is still there.
  MlirOperation lastRoot;
} watch;

static VECTOR(Frame) frames;
/// By the attempts that are open.
static Operations created;
/// A pattern may start a conversion of its own, which is part of its attempt.
static int depth;
/// The report of the last conversion that failed, as JSON.
static Text failure;

static Frame *innermost(void) { return &frames.data[frames.count - 1]; }

static Role roleOf(MlirOperation op) {
  if (frames.count == 0)
    return RoleInput;
  size_t *next = &innermost()->nextCreated;
  if (*next >= created.count || created.data[*next].ptr != op.ptr)
    return RoleModified;
  ++*next;
  return RoleCreated;
}

static void legalizationBegins(MlirRewriterBase rewriter, MlirOperation op) {
  watch.rewriter = rewriter;
  if (frames.count == 0) {
    treeTruncate(0);
    watch.lastRoot = op;
  }
  size_t node = treeAdd(
      (TreeNode){.depth = 2 * (int)frames.count,
                 .outcome = OutcomeLegal,
                 .subject = {mlirOperationGetName(op), mlirOperationGetLocation(op), {NULL}},
                 .role = roleOf(op)});
  PUSH(frames, (Frame){.op = op, .node = node});
}

static void settleTree(void) {
  MlirIdentifier explained = watch.isWatched ? watchExplainedPass() : (MlirIdentifier){NULL};
  bool isReported = watch.reportsAll && treeAt(0)->outcome != OutcomeLegal;
  if (explained.ptr || isReported)
    nativeTreeComplete(watch.target, watch.lastRoot);
  if (explained.ptr)
    nativeTreeExplain(explained, watch.lastRoot);
  if (isReported)
    treeReport();
}

static void legalizationEnded(bool succeeded) {
  Frame frame = frames.data[--frames.count];
  TreeNode *node = treeAt(frame.node);
  if (node->outcome != OutcomeLegal)
    node->outcome = succeeded ? OutcomeConverted : OutcomeFailed;
  if (frames.count == 0 && !watch.reportsAll)
    return;
  // The driver passes over an op that has been replaced as if it were legal.
  if (node->outcome == OutcomeLegal && mlirConversionRewriterHasReplaced(watch.rewriter, frame.op))
    treeTruncate(frame.node);
  else if (frames.count == 0)
    settleTree();
}

static void attemptBegan(const void *pattern, bool isRepeated) {
  Frame *frame = innermost();
  treeAt(frame->node)->outcome = OutcomeFailed;
  frame->attemptNode = treeAdd((TreeNode){.depth = (2 * (int)frames.count) - 1,
                                          .outcome = isRepeated ? OutcomeRepeated : OutcomeDeclined,
                                          .subject.name = mlirOperationGetName(frame->op),
                                          .native = pattern,
                                          .isFold = !pattern});
  frame->firstCreated = frame->nextCreated = created.count;
  if (watch.isWatched) {
    frame->firstStep = traceCountSteps();
    innerStepBegin(frame->op);
  }
}

static void matchFailed(MlirStringRef reason) {
  if (frames.count > 0 && treeAt(innermost()->attemptNode)->outcome == OutcomeDeclined)
    joinReason(&treeAt(innermost()->attemptNode)->reason, reason);
}

static MlirIdentifier nameOfAttempt(const TreeNode *node) {
  return node->native ? nameOfNativePattern((MlirNativePattern){node->native}) : node->subject.name;
}

static void attemptApplied(void) {
  TreeNode *node = treeAt(innermost()->attemptNode);
  node->outcome = OutcomeApplied;
  node->reason.count = 0;
  if (!watch.isWatched)
    return;
  if (node->native)
    innerStepEndPattern(nameOfAttempt(node),
                        mlirNativePatternGetBenefit((MlirNativePattern){node->native}));
  else
    innerStepEnd("fold", nameOfAttempt(node));
}

static void attemptEnded(bool succeeded) {
  const Frame *frame = innermost();
  TreeNode *node = treeAt(frame->attemptNode);
  created.count = frame->firstCreated;
  if (node->outcome == OutcomeApplied && !succeeded) {
    node->outcome = OutcomeRolledBack;
    if (watch.isWatched)
      innerStepsRolledBack(frame->op, nameOfAttempt(node), frame->firstStep);
  } else if (node->isFold && !succeeded) {
    // Most ops have no folder.
    treeTruncate(frame->attemptNode);
  }
}

static void noteReplaced(MlirOperation op) {
  VECTOR(MlirValue) values = {0};
  FOR_RESULTS (result, op) {
    MlirValue standIn = mlirConversionRewriterGetStandIn(watch.rewriter, result);
    if (standIn.ptr)
      PUSH(values, standIn);
  }
  innerStepNoteReplaced(op, (ValueList){values.data, values.count});
  free(values.data);
}

static void logged(MlirConversionChangeKind kind, void *subject) {
  if (kind == MlirConversionCreateOperation && frames.count > 0)
    PUSH(created, (MlirOperation){subject});
  else if (kind == MlirConversionReplaceOperation && watch.isWatched && frames.count > 0)
    noteReplaced((MlirOperation){subject});
}

/// Returns an op around all the roots, or null.
static MlirOperation scopeOfRoots(void) {
  MlirOperation scope = watch.roots.data[0];
  FOR_EACH (root, watch.roots)
    while (scope.ptr && !isAncestor(scope, *root))
      scope = mlirOperationGetParentOperation(scope);
  return scope;
}

static void finishes(bool castsAreResolved) {
  if (castsAreResolved)
    watch.isCommitted = watch.mode != MlirConversionAnalysis;
  else if (watch.isWatched)
    innerStepBegin(watch.scope);
}

static void addRetyped(MlirValue value) {
  MlirValue given = mlirConversionRewriterGetStandIn(watch.rewriter, value);
  MlirOperation consumer = NO_OPERATION;
  FOR_USES (use, value)
    if (!mlirConversionRewriterHasReplaced(watch.rewriter, mlirOpOperandGetOwner(use)))
      consumer = mlirOpOperandGetOwner(use);
  if (given.ptr)
    addRetypedToReport(value, given, consumer);
}

static void fails(MlirConversionFailure kind, MlirValue value) {
  watch.hasFailed = true;
  if (kind == MlirConversionIllegalOperation && !watch.reportsAll) {
    nativeTreeComplete(watch.target, watch.lastRoot);
    treeReport();
  } else if (kind == MlirConversionRetypedValue) {
    addRetyped(value);
  } else if (kind == MlirConversionTargetCast || kind == MlirConversionSourceCast) {
    addCastToReport(definingOperation(value));
  }
}

static const Onlooker follower = {legalizationBegins,
                                  legalizationEnded,
                                  attemptBegan,
                                  matchFailed,
                                  attemptApplied,
                                  attemptEnded,
                                  logged,
                                  finishes,
                                  fails};

static bool isFollowed(void) { return watch.roots.count > 0; }

void mlirHookConversionBegins(int mode, MlirNativeTarget target, const MlirOperation *roots,
                              size_t count) {
  onlooker = NULL;
  if (depth++ > 0 || conversion || count == 0 || !activityInnermost().pass.ptr)
    return;
  watch = (struct Watch){.mode = (MlirConversionMode)mode,
                         .target = target,
                         .roots = {roots, count},
                         .pass = activityInnermost().pass,
                         .reportsAll = traceIsStarted()};
  watch.scope = scopeOfRoots();
  watch.isWatched = watch.scope.ptr && watchDriverBegins(watch.scope);
  watch.firstStep = traceCountSteps();
  onlooker = &follower;
}

static void keepFailure(void) {
  failure.count = 0;
  textFormat(&failure, "{\"pass\":%j,\"mode\":%d,\"tree\":[%S],\"casts\":[%S],\"operations\":[",
             mlirIdentifierStr(watch.pass), watch.mode, textRef(&report.tree),
             textRef(&report.casts));
  FOR_EACH (root, watch.roots)
    nativeTargetJudge(&failure, watch.target, *root);
  textFormat(&failure, "]}");
}

void mlirHookConversionEnded(void) {
  if (--depth > 0) {
    onlooker = depth == 1 && isFollowed() ? &follower : NULL;
    return;
  }
  nativeTreeForgetPatterns();
  if (!isFollowed())
    return;
  onlooker = NULL;
  if (watch.isWatched) {
    MlirIdentifier name = identifier(stringRef("conversion"));
    if (watch.isCommitted)
      innerStepEndIfChanged("commit", name);
    else
      innerStepsRolledBack(watch.scope, name, watch.firstStep);
    watchDriverEnded();
  }
  if (watch.hasFailed)
    keepFailure();
  treeTruncate(0);
  reportClear();
  watch = (struct Watch){0};
}

Json labPipelineTakeFailedConversion(void) {
  Text *json = resultText();
  textAppend(failure.count > 0 ? textRef(&failure) : stringRef("null"), json);
  failure.count = 0;
  return textRef(json);
}
