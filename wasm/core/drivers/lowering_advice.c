#include "core/drivers/lowering_advice.h"

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/drivers/lowerings.h"
#include "core/drivers/pipeline_elements.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"

/// Returns the first pass past `column` whose stage is `least` or later; nothing if there is none.
static Element firstFromStage(MlirStringRef elements, Stage least, size_t column) {
  Element element;
  for (size_t at = 0; nextElement(elements, &at, &element);)
    if (element.column > column && stageOfPass(element.name) >= least)
      return element;
  return (Element){0};
}

/// Returns the column of the last pass that may make ops for `stage`, or 0.
static size_t lastColumnUpTo(MlirStringRef elements, Stage stage) {
  size_t column = 0;
  Element element;
  for (size_t at = 0; nextElement(elements, &at, &element);)
    if (stageOfPass(element.name) != NoStage && stageOfPass(element.name) <= stage)
      column = element.column;
  return column;
}

/// Returns the column of the last such pass, or 0.
static size_t lastColumnOf(MlirStringRef elements, MlirStringRef pass) {
  size_t column = 0;
  Element element;
  for (size_t at = 0; nextElement(elements, &at, &element);)
    if (mlirStringRefEqual(element.name, pass))
      column = element.column;
  return column;
}

/// A conversion such as `convert-math-to-libm` refuses all ops of its dialect that it cannot take.
static bool convertsDialectOf(MlirStringRef pass, MlirOperation op) {
  Text start = {0};
  textFormat(&start, "convert-%S-to-", dialectOfName(nameOf(op)));
  PUSH(start, '\0');
  bool converts = stringStartsWith(pass, start.data);
  free(start.data);
  return converts;
}

/// Prefers the op at the error. Only `convert-scf-to-cf` breaks ops of other dialects and of later
/// stages, as it splits the block of a region that may have only one.
static MlirOperation findUnready(MlirOperation root, MlirStringRef pass, Stage stage) {
  MlirOperation earliest = NO_OPERATION;
  Operations ops = collectOperations(root, MlirWalkPreOrder);
  FOR_EACH (op, ops) {
    const Lowering *lowering = loweringOf(*op);
    if (!lowering || mlirStringRefEqual(passNameOf(lowering), pass))
      continue;
    if (mlirOperationGetLocation(*op).ptr == placeOfLastError().ptr &&
        (lowering->stage < stage || (stage == StageToBranches && bodyOf(*op).ptr) ||
         (stage == StageScalars && convertsDialectOf(pass, *op)))) {
      earliest = *op;
      break;
    }
    if (stage == StageToLLVM && lowering->stage < stage &&
        (!earliest.ptr || lowering->stage < loweringOf(earliest)->stage))
      earliest = *op;
  }
  free(ops.data);
  return earliest;
}

/// Returns the pass before which `lowering` belongs: `failed`, or one before it that needs it too.
static MlirStringRef placeFor(const Lowering *lowering, MlirStringRef failed,
                              MlirStringRef elements) {
  size_t end = lastColumnOf(elements, failed);
  MlirStringRef earlier = mlirStringRefCreate(elements.data, end > 0 ? end - 1 : 0);
  Element next =
      firstFromStage(earlier, lowering->stage + 1, lastColumnUpTo(earlier, lowering->stage));
  return next.column > 0 ? next.name : failed;
}

void adviseOnFailedPass(Text *advice, MlirStringRef pass, MlirStringRef elements,
                        MlirOperation before, bool leftValidIR) {
  Stage stage = stageOfPass(pass);
  MlirOperation unready = stage == NoStage ? NO_OPERATION : findUnready(before, pass, stage);
  Element tooEarly = firstFromStage(elements, StageToBranches, 0);
  if (unready.ptr)
    textFormat(advice, "the %O%L must be lowered first: put '%s' before '%S'", unready,
               placeOf(unready), loweringOf(unready)->pass,
               placeFor(loweringOf(unready), pass, elements));
  else if (stage != NoStage && stage < StageToBranches && tooEarly.column > 0 &&
           tooEarly.column < lastColumnOf(elements, pass))
    textFormat(advice, "it needs ops that '%S' has lowered: put '%S' before that", tooEarly.name,
               pass);
  else if (!leftValidIR && stage == NoStage && !stringStartsWith(pass, "transform-"))
    textFormat(advice, "the IR was valid before that pass, so the fault is MLIR 19's");
}

enum { MOST_NAMES = 4, MOST_GROUPS = 12 };

/// The ops that are left for one pass; or, without a lowering, those that no pass takes.
typedef struct Group {
  const Lowering *lowering;
  MlirOperation first;
  int count;
  MlirIdentifier names[MOST_NAMES];
  int numNames;
  bool hasMoreNames;
} Group;

typedef VECTOR(Group) Groups;

static void addToGroup(Groups *groups, MlirOperation op) {
  const Lowering *lowering = loweringOf(op);
  size_t index = 0;
  while (index < groups->count && groups->data[index].lowering != lowering)
    ++index;
  if (index == groups->count)
    PUSH(*groups, (Group){.lowering = lowering, .first = op});
  Group *group = &groups->data[index];
  ++group->count;
  MlirIdentifier name = mlirOperationGetName(op);
  for (int i = 0; i < group->numNames; ++i)
    if (group->names[i].ptr == name.ptr)
      return;
  if (group->numNames < MOST_NAMES)
    group->names[group->numNames++] = name;
  else
    group->hasMoreNames = true;
}

static bool isCast(MlirOperation op) { return isNamed(op, "builtin.unrealized_conversion_cast"); }

/// A terminator goes with its op, and a transform script is no part of the program.
static bool isLeftOver(MlirOperation op) {
  MlirStringRef dialect = dialectOfName(nameOf(op));
  if (stringIs(dialect, "llvm") || stringIs(dialect, "transform") || isNamed(op, "builtin.module"))
    return false;
  MlirOperation parent = mlirOperationGetParentOperation(op);
  return !mlirOperationHasTrait(op, MlirOperationTraitTerminator) || !parent.ptr ||
         !mlirStringRefEqual(dialect, dialectOfName(nameOf(parent)));
}

static Stage stageOfGroup(const Group *group) {
  return group->lowering ? group->lowering->stage : NoStage;
}

static void adviseOnCasts(Text *text, MlirOperation cast, MlirStringRef elements, bool areAlone) {
  Element element;
  Stage last = NoStage;
  for (size_t at = 0; nextElement(elements, &at, &element);)
    last = stageOfPass(element.name) != NoStage ? stageOfPass(element.name) : last;
  if (!areAlone)
    textFormat(text, "casts join converted ops to the others; once all are converted, "
                     "'reconcile-unrealized-casts' removes them");
  else if (last != StageCasts)
    textFormat(text, "end the pipeline with 'reconcile-unrealized-casts'");
  else
    textFormat(text, "'reconcile-unrealized-casts' removes only casts that cancel out");
  bool isOneToOne = mlirOperationGetNumOperands(cast) == 1 && mlirOperationGetNumResults(cast) == 1;
  if (!areAlone || last != StageCasts || !isOneToOne)
    return;
  MlirValue result = mlirOperationGetResult(cast, 0);
  textFormat(text, "; this one turns %T into %T",
             mlirValueGetType(mlirOperationGetOperand(cast, 0)), mlirValueGetType(result));
  if (mlirValueGetFirstUse(result).ptr)
    textFormat(text, " for %O", mlirOpOperandGetOwner(mlirValueGetFirstUse(result)));
}

static void adviseOnOps(Text *text, const Lowering *lowering, MlirStringRef elements) {
  size_t lastMaker = lastColumnUpTo(elements, lowering->stage);
  Element next = firstFromStage(elements, lowering->stage + 1, lastMaker);
  size_t own = lastColumnOf(elements, passNameOf(lowering));
  if (own > 0 && own == lastMaker) {
    textFormat(text, "'%s' is the pass for that, but it cannot take this form, or ran too early",
               lowering->pass);
    return;
  }
  if (next.column > 0)
    textFormat(text, "put '%s' before '%S'", lowering->pass, next.name);
  else
    textFormat(text, "add '%s'", lowering->pass);
  if (own > 0)
    textFormat(text, "; it has run once, but a pass after it may have made this");
}

static void noteGroup(const Group *group, MlirStringRef elements, bool isAlone) {
  Text text = {0};
  for (int i = 0; i < group->numNames; ++i)
    textFormat(&text, "%s'%S'", i > 0 ? ", " : "", mlirIdentifierStr(group->names[i]));
  textFormat(&text, "%s (%n): ", group->hasMoreNames ? " and others" : "", group->count, "op");
  if (!group->lowering)
    textFormat(&text, "no pass of upstream's lowers that; it takes a conversion of your own");
  else if (group->lowering->stage == StageCasts)
    adviseOnCasts(&text, group->first, elements, isAlone);
  else
    adviseOnOps(&text, group->lowering, elements);
  reportNote(placeOf(group->first), "%S", textRef(&text));
  free(text.data);
}

void labPipelineReportLeftovers(MlirStringRef elements, MlirOperation op) {
  bool goesToLLVM = stringContains(elements, "-to-llvm");
  bool isMeantWhole = lastColumnOf(elements, stringRef("reconcile-unrealized-casts")) > 0 ||
                      (lastColumnOf(elements, stringRef("convert-to-llvm")) > 0 &&
                       !stringContains(elements, "filter-dialects"));
  if (!goesToLLVM && !isMeantWhole)
    return;
  Groups groups = {0};
  int count = 0;
  Operations ops = collectOperations(op, MlirWalkPreOrder);
  FOR_EACH (each, ops)
    if (goesToLLVM ? isLeftOver(*each) : isCast(*each)) {
      addToGroup(&groups, *each);
      ++count;
    }
  free(ops.data);

  int noted = 0;
  for (Stage stage = NoStage; stage <= StageCasts; ++stage)
    FOR_EACH (group, groups) {
      if (stageOfGroup(group) != stage || noted == MOST_GROUPS)
        continue;
      if (noted++ == 0)
        (isMeantWhole ? reportWarning : reportRemark)(
            CODE("lowering-incomplete"), placeOf(group->first), "the pipeline leaves %n%s", count,
            goesToLLVM ? "op" : "cast", goesToLLVM ? " outside the llvm dialect" : "");
      noteGroup(group, elements, groups.count == 1);
    }
  free(groups.data);
}
