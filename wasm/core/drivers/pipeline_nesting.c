#include "core/drivers/pipeline_nesting.h"

#include "capi/Pass.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/drivers/pipeline_elements.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"

/// The anchors around a pass, outermost first.
typedef VECTOR(MlirStringRef) Path;

typedef struct Misfit {
  Element pass;
  MlirStringRef under;
  MlirStringRef needed;
} Misfit;

static void ignoreText(MlirStringRef text, void *userData) {
  (void)text;
  (void)userData;
}

MlirStringRef anchorNeededBy(MlirStringRef pass, MlirStringRef anchor) {
  MlirStringRef needed = {0};
  if (stringIs(anchor, "any"))
    return needed;
  MlirPassManager alone = mlirPassManagerCreate(theContext);
  MlirOpPassManager passes = mlirPassManagerGetAsOpPassManager(alone);
  // Options that it refuses are reported later, and without them most passes still tell their op.
  if (mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(passes, pass, ignoreText, NULL)))
    needed = mlirPassManagerGetRestriction(alone);
  MlirStringRef function = stringRef("func.func");
  if (needed.length == 0 && anchor.length > 0 && labContextIsRegisteredOperation(anchor) &&
      !mlirPassManagerCanScheduleOn(alone, anchor) && labContextIsRegisteredOperation(function) &&
      mlirPassManagerCanScheduleOn(alone, function))
    needed = function;
  mlirPassManagerDestroy(alone);
  return mlirStringRefEqual(needed, anchor) ? (MlirStringRef){0} : needed;
}

/// Goes out to the op if it is around already, or else to the nearest module and in from there.
static void moveUnder(Path *path, MlirStringRef needed) {
  for (size_t count = path->count; count > 0; --count)
    if (mlirStringRefEqual(path->data[count - 1], needed)) {
      path->count = count;
      return;
    }
  while (path->count > 0 && !stringIs(path->data[path->count - 1], "builtin.module"))
    --path->count;
  PUSH(*path, needed);
}

/// Closes and opens anchors in `text`, where those of `open` are open, and appends the pass.
static void appendPass(Text *text, Path *open, const Path *path, MlirStringRef pass) {
  size_t shared = 0;
  while (shared < open->count && shared < path->count &&
         mlirStringRefEqual(open->data[shared], path->data[shared]))
    ++shared;
  for (; open->count > shared; --open->count)
    PUSH(*text, ')');
  if (text->count > 0)
    PUSH(*text, ',');
  for (size_t i = shared; i < path->count; ++i) {
    textFormat(text, "%S(", path->data[i]);
    PUSH(*open, path->data[i]);
  }
  textAppend(pass, text);
}

/// Writes the pipeline anew into `text`, which is empty. Returns the first pass that had to move.
static Misfit renest(Text *text, MlirStringRef anchor, MlirStringRef elements) {
  Misfit first = {0};
  Path given = {0};
  Path fitting = {0};
  Path open = {0};
  PUSH(given, anchor);
  Element element;
  for (size_t at = 0; nextElement(elements, &at, &element);) {
    given.count -= element.closed < given.count ? element.closed : given.count - 1;
    if (element.isAnchor) {
      PUSH(given, element.name);
      continue;
    }
    MlirStringRef under = given.data[given.count - 1];
    fitting.count = 0;
    FOR_EACH (name, given)
      PUSH(fitting, *name);
    MlirStringRef needed = anchorNeededBy(element.name, under);
    if (needed.length > 0)
      moveUnder(&fitting, needed);
    if (needed.length > 0 && first.needed.length == 0)
      first = (Misfit){element, under, needed};
    appendPass(text, &open, &fitting, element.withOptions);
  }
  for (; open.count > 0; --open.count)
    PUSH(*text, ')');
  free(given.data);
  free(fitting.data);
  free(open.data);
  return first;
}

bool checkPassesFit(MlirStringRef anchor, MlirStringRef elements) {
  Text mended = {0};
  Misfit misfit = renest(&mended, anchor, elements);
  bool fits = misfit.needed.length == 0;
  if (!fits) {
    reportError(CODE_WITH("wrong-nesting", {"pass", misfit.pass.name}, {"op", misfit.needed}),
                placeInPipeline(misfit.pass.column), "pass '%S' runs on '%S', not on '%S'",
                misfit.pass.name, misfit.needed, misfit.under);
    reportNote(NO_LOCATION, "nest it as in the pipeline '%S'", textRef(&mended));
  }
  free(mended.data);
  return fits;
}

/// Returns the least deep op of this name in `root`, which may be that itself if no other is.
static MlirOperation findShallowest(MlirOperation root, MlirStringRef name) {
  FOR_REGIONS (region, root)
    FOR_BLOCKS (block, region)
      FOR_OPERATIONS (child, block)
        if (mlirStringRefEqual(nameOf(child), name))
          return child;
  MlirOperation found = NO_OPERATION;
  Operations ops = collectOperations(root, MlirWalkPreOrder);
  FOR_EACH (op, ops)
    if (mlirStringRefEqual(nameOf(*op), name) &&
        (!found.ptr || found.ptr == root.ptr || depthOf(*op) < depthOf(found)))
      found = *op;
  free(ops.data);
  return found;
}

static void warnIfIdle(Element anchor, MlirOperation root) {
  MlirOperation found = findShallowest(root, anchor.name);
  MlirOperation parent = found.ptr ? mlirOperationGetParentOperation(found) : NO_OPERATION;
  if (!found.ptr || parent.ptr == root.ptr)
    return;
  reportWarning(CODE_WITH("idle-anchor", {"op", anchor.name}), placeInPipeline(anchor.column),
                "the passes under this '%S' do not run, as there is none directly inside the %O",
                anchor.name, root);
  if (found.ptr == root.ptr)
    reportNote(NO_LOCATION, "the pipeline's own '%S(...)' stands for the outermost op",
               anchor.name);
  else
    reportNote(placeOf(found), "to reach this one, nest them as in '%S(%S(...))'", nameOf(parent),
               anchor.name);
}

void warnOfIdleAnchors(MlirStringRef elements, MlirOperation root) {
  size_t depth = 0;
  Element element;
  for (size_t at = 0; nextElement(elements, &at, &element);) {
    depth -= element.closed;
    if (element.isAnchor && depth++ == 0)
      warnIfIdle(element, root);
  }
}
