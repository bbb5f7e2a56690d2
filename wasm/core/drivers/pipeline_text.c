#include "core/drivers/pipeline_text.h"

#include "capi/Registration.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/drivers/pass_names.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/syntax/suggestions.h"
#include "core/syntax/tokens.h"

/// Upstream's factories take no data of ours.
static const Pipeline *current;

const Pipeline *pipelineSwitch(const Pipeline *inner) {
  const Pipeline *outer = current;
  current = inner;
  return outer;
}

static MlirPass createHostPass(MlirStringRef name) {
  for (size_t i = 0; i < current->hostPasses.count; ++i)
    if (current->hostPasses.data[i].ptr == identifier(name).ptr)
      return mlirCreateFunctionPass(identifier(name), current->hostDefaults.data[i],
                                    current->runHostPass);
  return (MlirPass){NULL};
}

static MlirLocation placeInPipeline(size_t column) {
  return mlirLocationFileLineColGet(theContext, stringRef("<pipeline>"), 1, column);
}

/// An element of a pipeline's text: a pass, which may have options, or the anchor of a nested part.
typedef struct Element {
  MlirStringRef name;
  /// With the name and the braces.
  MlirStringRef withOptions;
  bool isAnchor;
  size_t column;
} Element;

/// Upstream keeps its own parse private. This reads text that it has found well formed.
static bool nextElement(MlirStringRef text, size_t *at, Element *element) {
  while (*at < text.length && strchr(" ,()", text.data[*at]))
    ++*at;
  size_t start = *at;
  while (*at < text.length && !strchr(" ,(){", text.data[*at]))
    ++*at;
  MlirStringRef name = mlirStringRefCreate(text.data + start, *at - start);
  while (*at < text.length && text.data[*at] == ' ')
    ++*at;
  bool isAnchor = *at < text.length && text.data[*at] == '(';
  for (int depth = 0; *at < text.length && (depth > 0 || text.data[*at] == '{'); ++*at)
    depth += (text.data[*at] == '{') - (text.data[*at] == '}');
  *element = (Element){name, mlirStringRefCreate(name.data, *at - start), isAnchor, start + 1};
  return *at > start;
}

static bool addElements(MlirPassManager manager, MlirStringRef elements, Text *problem) {
  problem->count = 0;
  bool added = mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(
      mlirPassManagerGetAsOpPassManager(manager), elements, textAppend, problem));
  PUSH(*problem, '\0');
  return added;
}

static MlirStringRef firstLineOf(const char *text) {
  return mlirStringRefCreate(text, strcspn(text, "\n"));
}

/// Upstream gives no place for a pass that refuses its options, so each is tried by itself.
static void reportRefusedOptions(MlirStringRef elements, Text *problem) {
  Element element;
  for (size_t at = 0; !errorIsPending() && nextElement(elements, &at, &element);) {
    MlirPassManager alone = mlirPassManagerCreate(theContext);
    if (!element.isAnchor && !addElements(alone, element.withOptions, problem)) {
      // A bad value is explained on standard error, which becomes a note.
      const char *reason = strstr(problem->data, "no such option");
      MlirStringRef line = firstLineOf(reason ? reason : problem->data);
      reportError(CODE_WITH("invalid-pass-options", {"pass", element.name}), placeInPipeline(1),
                  "cannot add '%S' to the pipeline: %S", element.withOptions,
                  line.length > 0 ? line : stringRef("an option has a bad value"));
      reportNote(placeInPipeline(element.column), "the pass is here");
    }
    mlirPassManagerDestroy(alone);
  }
}

/// For a mistake in the syntax or in a name, upstream's text is
/// "<its own name for the pipeline>:1:<column>: error: <message>", then a caret.
static void reportProblem(MlirStringRef elements, Text *problem) {
  static const char marker[] = ": error: ";
  char *found = strstr(problem->data, marker);
  if (!found) {
    reportRefusedOptions(elements, problem);
    if (!errorIsPending())
      reportError(CODE("invalid-pipeline"), placeInPipeline(1),
                  "MLIR refuses this pipeline, and does not say why");
    return;
  }
  *found = '\0';
  MlirStringRef message = firstLineOf(found + strlen(marker));
  reportError(CODE("invalid-pipeline"),
              placeInPipeline(strtoul(strrchr(problem->data, ':') + 1, NULL, 10)), "%S", message);
  if (stringContains(message, "registered pass")) {
    takeWord(&message, '\'');
    noteUnknownPass(takeWord(&message, '\''), current->hostPasses);
  }
}

static void registerBundledPasses(void) {
  static bool registered;
  if (!registered)
    mlirRegisterBundledPasses();
  registered = true;
}

bool labPassIsBundled(MlirStringRef name) {
  registerBundledPasses();
  return mlirPassIsRegistered(name);
}

MlirPassManager pipelineParse(void) {
  registerBundledPasses();
  FOR_EACH (name, current->hostPasses)
    mlirRegisterPassFactory(mlirIdentifierStr(*name), createHostPass);

  MlirPassManager manager = mlirPassManagerCreateOnOperation(theContext, current->anchor);
  Text problem = {0};
  if (!addElements(manager, current->elements, &problem))
    reportProblem(current->elements, &problem);
  free(problem.data);
  return manager;
}

static bool isAnyOrKnownOperation(MlirStringRef name) {
  return stringIs(name, "any") || labContextIsRegisteredOperation(name);
}

static void warnOfUnknownAnchors(MlirStringRef elements) {
  Element element;
  for (size_t at = 0; nextElement(elements, &at, &element);) {
    if (!element.isAnchor || isAnyOrKnownOperation(element.name))
      continue;
    Text reason = {0};
    describeUnknownOperation(&reason, element.name);
    reportWarning(CODE_WITH("unknown-anchor", {"op", element.name}),
                  placeInPipeline(element.column), "the passes under '%S' cannot run: %S",
                  element.name, textRef(&reason));
    free(reason.data);
  }
}

bool pipelineCheckAnchors(const Pipeline *pipeline, MlirOperation op) {
  MlirStringRef anchor = pipeline->anchor;
  if (stringIs(anchor, "any") || mlirStringRefEqual(anchor, nameOf(op))) {
    warnOfUnknownAnchors(pipeline->elements);
    return true;
  }
  Text advice = {0};
  if (isAnyOrKnownOperation(anchor))
    textFormat(&advice, "nest it, as in '%S(%S(...))'", nameOf(op), anchor);
  else
    describeUnknownOperation(&advice, anchor);
  reportError(CODE("wrong-anchor"), placeInPipeline(1), "can't run '%S' pass manager on %O op: %S",
              anchor, op, textRef(&advice));
  free(advice.data);
  return false;
}

MlirStringRef labPipelinePrint(MlirStringRef anchor, MlirStringRef elements,
                               IdentifierList hostPasses, AttributeList hostDefaults) {
  Pipeline pipeline = {anchor, elements, hostPasses, hostDefaults, NULL};
  const Pipeline *outer = pipelineSwitch(&pipeline);
  MlirPassManager manager = pipelineParse();
  Text *text = resultText();
  if (!errorIsPending())
    mlirPrintPassPipeline(mlirPassManagerGetAsOpPassManager(manager), textAppend, text);
  mlirPassManagerDestroy(manager);
  pipelineSwitch(outer);
  return textRef(text);
}
