#include "core/conversion/causes.h"

#include "core/boundary/diagnostics.h"
#include "core/conversion/tree.h"
#include "core/ir/context.h"

enum { MOST_LINKS_SHOWN = 6 };

static MlirStringRef nameAt(size_t position) {
  return mlirIdentifierStr(treeAt(position)->subject.name);
}

/// A folder is not meant to legalize, and new types do not help an op that is illegal with any.
static bool mightHaveHelped(size_t attemptAt, size_t opAt) {
  const Rule *rule = treeAt(opAt)->verdict.rule;
  const TreeNode *tried = treeAt(attemptAt);
  return tried->pattern || (!tried->isFold && rule && rule->action != RuleIllegal);
}

static bool isBetterCause(size_t candidate, size_t best) {
  const TreeNode *first = treeAt(candidate);
  const TreeNode *second = treeAt(best);
  return first->depth != second->depth ? first->depth > second->depth
                                       : first->outcome > second->outcome;
}

static size_t findCause(size_t position) {
  size_t best = position;
  size_t end = treeEndOf(position);
  bool isOp = treeAt(position)->depth % 2 == 0;
  for (size_t child = position + 1; child < end; child = treeEndOf(child)) {
    bool counts = isOp ? mightHaveHelped(child, position)
                       : treeAt(child)->outcome == OutcomeFailed && !treeAt(child)->isAbridged;
    size_t cause = counts ? findCause(child) : best;
    best = isBetterCause(cause, best) ? cause : best;
  }
  return best;
}

/// Appends the op's name and, between commas, where it comes from.
static void describeOp(Text *text, size_t position) {
  textFormat(text, "'%S'", nameAt(position));
  if (position == 0)
    return;
  size_t maker = treeParentOf(position);
  textFormat(text,
             treeAt(position)->role == RoleModified
                 ? ", which pattern '%S' changes while it converts '%S'"
                 : ", which pattern '%S' creates from '%S'",
             nameAt(maker), nameAt(treeParentOf(maker)));
}

static void adviseMarking(Text *text, size_t position) {
  MlirStringRef dialect = dialectOfName(nameAt(position));
  textFormat(text, "mark it legal, with target.addLegalDialect(%j) or --legal %S", dialect,
             dialect);
}

/// A new op of another dialect than the op that it comes from is most likely meant to stay.
static bool isMeantToStay(size_t position) {
  return position > 0 && !treeAt(position)->verdict.rule &&
         !mlirStringRefEqual(dialectOfName(nameAt(position)),
                             dialectOfName(nameAt(treeParentOf(treeParentOf(position)))));
}

static DiagnosticCode describeNotMarked(Text *text, size_t position) {
  size_t maker = treeParentOf(position);
  textFormat(text, "pattern '%S' %s '%S', which is not marked legal%s; ", nameAt(maker),
             treeAt(position)->role == RoleModified ? "changes" : "creates", nameAt(position),
             conversion->mode == MlirConversionPartial
                 ? ", as a new or changed op must be even in a partial conversion"
                 : "");
  adviseMarking(text, position);
  textFormat(text, ", or add a pattern for it");
  return CODE_WITH("op-not-marked-legal", {"op", nameAt(position)}, {"pattern", nameAt(maker)});
}

static DiagnosticCode describeNoPattern(Text *text, size_t position) {
  const Verdict *verdict = &treeAt(position)->verdict;
  textFormat(text, "no pattern converts ");
  describeOp(text, position);
  textFormat(text, ", and ");
  describeVerdict(text, verdict);
  textFormat(text, "; add a pattern for it");
  if (!verdict->rule) {
    textFormat(text, ", or ");
    adviseMarking(text, position);
  } else if (position > 0 && verdict->rule->action != RuleIllegal) {
    textFormat(text, ", or create it so that it is legal");
  }
  return CODE_WITH("no-pattern", {"op", nameAt(position)});
}

static DiagnosticCode describeRefusal(Text *text, size_t position, size_t op) {
  const TreeNode *tried = treeAt(position);
  textFormat(text, "pattern '%S' %s ", nameAt(position),
             tried->outcome == OutcomeMismatch ? "does not match" : "does not convert");
  describeOp(text, op);
  textFormat(text, ": %S; change that pattern, or add one for this case",
             tried->reason.count > 0 ? textRef(&tried->reason)
                                     : stringRef("what it leaves cannot be legalized"));
  return CODE_WITH("no-pattern-applies", {"op", nameAt(op)}, {"pattern", nameAt(position)});
}

/// `position` is the attempt that needs the type, or the op that it keeps from being legal.
static DiagnosticCode describeUnconvertible(Text *text, size_t position, size_t op) {
  MlirType type = treeAt(position)->type;
  if (position == op)
    textFormat(text, "the type %T has no conversion, so it is not legal in ", type);
  else
    textFormat(text, "the type %T has no conversion, which pattern '%S' needs for ", type,
               nameAt(position));
  describeOp(text, op);
  textFormat(text, "; add one with typeConverter.addConversion, and mind that a type which stays "
                   "needs one too: (type) => type");
  return CODE_WITH("no-type-conversion", {"op", nameAt(op)});
}

/// Appends the way from the op at `first` down to the node at `last`, or its end if it is long.
static void describeWay(Text *text, size_t first, size_t last, int linksLeft) {
  if (last != first && linksLeft > 0)
    describeWay(text, first, treeParentOf(last), linksLeft - 1);
  else if (last != first)
    textFormat(text, "...");
  if (treeAt(last)->depth % 2 == 0)
    textFormat(text, last == first ? "'%S'" : " -> '%S'", nameAt(last));
  else
    textFormat(text, " -> %s '%S'", treeAt(last)->isFold ? "the folder of" : "pattern",
               nameAt(last));
}

static DiagnosticCode describeCircle(Text *text, size_t position, size_t op) {
  size_t first = op;
  while (first > 0 && (treeAt(first)->depth % 2 == 0 ||
                       treeAt(first)->subject.name.ptr != treeAt(position)->subject.name.ptr))
    first = treeParentOf(first);
  first = first > 0 ? treeParentOf(first) : 0;
  const Verdict *verdict = &treeAt(op)->verdict;
  textFormat(text, "the patterns go in a circle, ");
  describeWay(text, first, op, 4 * MOST_LINKS_SHOWN);
  textFormat(text, ", and that op is still not legal: ");
  describeVerdict(text, verdict);
  if (verdict->type.ptr && verdict->type.ptr != treeAt(first)->verdict.type.ptr)
    textFormat(text, "; let the type converter give a type that it then leaves as it is");
  else
    textFormat(
        text, "; a pattern is not applied to its own result, so let one of them end in a legal op");
  return CODE_WITH("conversion-circle", {"op", nameAt(op)}, {"pattern", nameAt(position)});
}

static DiagnosticCode describeCause(Text *text, size_t cause, size_t op) {
  const TreeNode *node = treeAt(op);
  if (node->staleAuthor && node->verdict.rule && node->verdict.rule->action != RuleIllegal) {
    const Author *author = authorAt(node->staleAuthor);
    textFormat(text, "the new '%S' is not legal, as ", nameAt(op));
    describeStaleUse(text, author);
    return CODE_WITH("old-operand", {"pattern", mlirIdentifierStr(author->name)});
  }
  if (treeAt(cause)->outcome == OutcomeUnconvertible)
    return describeUnconvertible(text, cause, op);
  if (node->type.ptr)
    return describeUnconvertible(text, op, op);
  if (treeAt(cause)->outcome == OutcomeRepeated)
    return describeCircle(text, cause, op);
  if (isMeantToStay(op) && (cause == op || !treeAt(cause)->pattern->rootName.ptr))
    return describeNotMarked(text, op);
  return cause == op ? describeNoPattern(text, op) : describeRefusal(text, cause, op);
}

static void notePlaces(size_t cause) {
  int shown = 0;
  for (size_t at = cause; at > 0 && shown < MOST_LINKS_SHOWN; at = treeParentOf(at)) {
    const TreeNode *node = treeAt(at);
    MlirLocation place = node->reasonPlace.ptr ? node->reasonPlace : node->subject.origin;
    if (node->depth % 2 == 1 && place.ptr && node->outcome != OutcomeRepeated) {
      reportNote(place,
                 node->outcome == OutcomeMismatch ? "this check of pattern '%S' fails"
                                                  : "pattern '%S' is here",
                 nameAt(at));
      ++shown;
    }
  }
}

void reportDeepestCause(MlirOperation op) {
  size_t cause = findCause(0);
  Text text = {0};
  DiagnosticCode code =
      describeCause(&text, cause, treeAt(cause)->depth % 2 ? treeParentOf(cause) : cause);
  reportError(code, placeOf(op), "%S", textRef(&text));
  notePlaces(cause);
  reportNote(NO_LOCATION, "in MLIR's words: failed to legalize operation %O%s", op,
             conversion->mode == MlirConversionPartial ? " that was explicitly marked illegal"
                                                       : "");
  free(text.data);
}

void reportEndlessSearch(MlirOperation op, bool isTooDeep) {
  Text way = {0};
  describeWay(&way, 0, treeSize() - 1, MOST_LINKS_SHOWN);
  if (isTooDeep)
    reportError(
        CODE("conversion-too-long"), placeOf(op),
        "legalizing this %O goes more than %d patterns deep: %S; look for patterns in a circle", op,
        MAX_NESTING, textRef(&way));
  else
    reportError(CODE("conversion-too-long"), placeOf(op),
                "the conversion has used up its rewrites at this %O, in %S; look for patterns in a "
                "circle, or if the job is just long, raise maxRewrites",
                op, textRef(&way));
  free(way.data);
}
