#include "core/syntax/parse_errors.h"

#include "capi/IR.h"
#include "capi/Registration.h"
#include "core/boundary/diagnostics.h"
#include "core/ir/context.h"
#include "core/irdl/signatures.h"
#include "core/syntax/op_facts.h"
#include "core/syntax/op_names.h"
#include "core/syntax/suggestions.h"
#include "core/syntax/tokens.h"

typedef VECTOR(const void *) Said;

/// A file has the same spelling many times, and is told once.
static bool isNew(Said *said, const void *subject) {
  FOR_EACH (earlier, *said)
    if (*earlier == subject)
      return false;
  PUSH(*said, subject);
  return true;
}

bool noteForeignSpellings(Reading *reading) {
  MlirStringRef file;
  unsigned line = 0;
  unsigned column = 0;
  MlirLocation error = placeOfLastError();
  if (!error.ptr || !mlirLocationFindFileLineCol(error, &file, &line, &column) ||
      !mlirStringRefEqual(file, reading->sourceName))
    return false;
  Said said = {0};
  FOR_EACH (sighting, reading->respelling.sightings) {
    bool isThere = lineOf(reading, sighting->at) == line ||
                   (sighting->spelling->place != ANYWHERE && sighting->operation &&
                    lineOf(reading, sighting->operation) == line);
    if (isThere && !sighting->spelling->ours && isNew(&said, sighting->spelling))
      reportNote(NO_LOCATION, "%s", sighting->spelling->remark);
  }
  free(said.data);
  return said.count > 0;
}

void noteForeignSpellingsIn(MlirStringRef text) {
  Respelling respelling = {0};
  respell(text, &respelling);
  if (respelling.sightings.count > 0) {
    const Sighting *first = respelling.sightings.data;
    if (first->spelling->ours)
      reportNote(NO_LOCATION, "this is MLIR 19, which lacks %S; delete it",
                 peekToken(between(first->at, endOf(text))));
    else
      reportNote(NO_LOCATION, "%s", first->spelling->remark);
  }
  freeRespelling(&respelling);
}

void warnOfOmissions(Reading *reading) {
  Said said = {0};
  FOR_EACH (sighting, reading->respelling.sightings)
    if (sighting->spelling->ours && isNew(&said, sighting->spelling))
      reportWarning(CODE("left-out"), locationOf(reading, sighting->at), "%s",
                    sighting->spelling->remark);
  free(said.data);
}

bool reportDroppedProperties(Reading *reading) {
  if (reading->droppedProperties.count == 0)
    return true;
  FOR_EACH (sighting, reading->respelling.sightings)
    if (sighting->spelling->place == IN_PROPERTIES && !sighting->spelling->ours)
      return reportError(CODE("unsupported-property"), locationOf(reading, sighting->at),
                         "cannot keep the property '%S'",
                         peekToken(between(sighting->at, endOf(reading->source))));
  Said said = {0};
  FOR_EACH (dropped, reading->droppedProperties)
    if (isNew(&said, dropped->name.ptr))
      reportWarning(CODE("left-out"), locationOf(reading, sourceOf(reading, dropped->at)),
                    "this is MLIR 19, where '%S' has no property '%S'; it is left out",
                    mlirIdentifierStr(dropped->operation), mlirIdentifierStr(dropped->name));
  free(said.data);
  return true;
}

static void noteSyntax(Construct op) {
  const OpFacts *facts = factsOf(op.name);
  const MlirOpSignature *own = signatureNamed(identifier(op.name));
  if (own && own->syntax.length > 0 && *op.start != '"')
    reportNote(NO_LOCATION, "the format of '%S' is: %S", op.name, own->syntax);
  if (!facts || *op.start == '"')
    return;
  Text lines = {0};
  for (MlirStringRef rest = stringRef(facts->syntax); rest.length > 0;)
    textFormat(&lines, "\n  %S", takeWord(&rest, '\n'));
  reportNote(NO_LOCATION, "this is MLIR 19, where '%S' is written:%S", op.name, textRef(&lines));
  free(lines.data);
}

/// Whether the op before `at` seems to go on there, though its syntax in 19 has ended.
static bool continuesLastOperation(const Reading *reading, const char *at) {
  Construct last = reading->lastClosed;
  if (last.name.length == 0 || last.end > at || memchr(last.end, '\n', at - last.end))
    return false;
  MlirStringRef next = peekToken(between(last.end, endOf(textToParse(reading))));
  return next.data == at && next.length > 0;
}

/// A mistake in a type, an attribute or an alias is none in the syntax of the op around it.
static bool isStuckInOwnSyntax(const Reading *reading, Construct op) {
  if (stringStartsWith(reading->stuckAfter, "#") || stringStartsWith(reading->stuckAfter, "!"))
    if (!stringContains(reading->stuckAfter, "."))
      return false;
  MlirStringRef rest = between(op.start, reading->stuckAt);
  int depth = 0;
  for (MlirStringRef token = takeToken(&rest); token.length > 0; token = takeToken(&rest))
    depth += (signOf(token) == '<') - (signOf(token) == '>' && depth > 0);
  return depth == 0;
}

/// `return` and `yield` end a region, whichever the user had in mind.
static bool replaceErrorOnTerminator(Reading *reading, MlirStringRef name, MlirLocation place) {
  // The op, its region, and the op of that.
  size_t depth = reading->open.count;
  const OpFacts *parent = depth >= 3 ? factsOf(reading->open.data[depth - 3].name) : NULL;
  if (!parent || !*parent->terminators || !isTerminatorName(name))
    return false;
  Text choices = {0};
  appendChoices(&choices, parent->terminators);
  diagnosticsDiscard();
  reportError(CODE("wrong-terminator"), place, "a region of '%s' ends with %S, not with '%S'",
              parent->name, textRef(&choices), name);
  free(choices.data);
  return true;
}

static void explainUnknownOperation(Reading *reading, Construct op) {
  bool isGeneric = *op.start == '"';
  MlirStringRef written = peekToken(between(op.start, endOf(textToParse(reading))));
  MlirStringRef name = isGeneric ? op.name : written;
  MlirLocation place = locationOf(reading, sourceOf(reading, op.start));
  bool hasPrefix = stringContains(name, ".");
  bool hasDialect = hasPrefix && loadDialectOfName(name);
  if ((hasDialect || !hasPrefix || stringStartsWith(name, "std.")) &&
      replaceErrorOnTerminator(reading, name, place))
    return;

  // Upstream's error lists every dialect, and sends the user to C++.
  if (!isGeneric && !mlirContextIsLoadedDialect(theContext, dialectOfName(op.name))) {
    diagnosticsDiscard();
    reportError(CODE_WITH("unknown-op", {"op", name}), place, "custom op '%S' is unknown", name);
  }
  if (noteForeignSpellings(reading))
    return;
  Text why = {0};
  if (describeForeignOperation(&why, name) ||
      (hasPrefix && suggestOperations(&why, name, FARTHEST_TYPO))) {
    reportNote(NO_LOCATION, "%S", textRef(&why));
  } else if (!hasPrefix && continuesLastOperation(reading, op.start)) {
    noteSyntax(reading->lastClosed);
  } else if (hasPrefix && !hasDialect && !isGeneric) {
    reportNote(
        NO_LOCATION,
        "there is no dialect '%S'; define it in ODS or IRDL, or allow unregistered dialects, and "
        "write its ops in the generic form: \"%S\"(...) : (...) -> (...)",
        dialectOfName(name), name);
  }
  free(why.data);
}

static void explainWrongToken(Reading *reading, Construct innermost) {
  if (innermost.name.length > 0 && isStuckInOwnSyntax(reading, innermost))
    noteSyntax(innermost);
  else if (innermost.name.length == 0 && continuesLastOperation(reading, reading->stuckAt))
    noteSyntax(reading->lastClosed);
}

void explainParseError(Reading *reading) {
  size_t depth = reading->open.count;
  Construct innermost = depth > 0 ? reading->open.data[depth - 1] : (Construct){0};
  bool isUnknown =
      innermost.name.length > 0 && !mlirContextIsRegisteredOperation(theContext, innermost.name) &&
      (*innermost.start != '"' ||
       (!loadDialectOfName(innermost.name) && !operationNameIsAllowed(innermost.name)));
  if (isUnknown) {
    explainUnknownOperation(reading, innermost);
    return;
  }
  noteForeignSpellings(reading);
  if (reading->stuckAt)
    explainWrongToken(reading, innermost);
}
