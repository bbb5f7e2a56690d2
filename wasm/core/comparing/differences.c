#include "core/comparing/differences.h"

#include "core/data/literals.h"

#include <ctype.h>
#include <math.h>

typedef struct Judge {
  Standard standard;
  Text *json;
  Likeness likeness;
  /// Where it is looking, as the first fields of a JSON object.
  Text place;
} Judge;

static Likeness compareNumbers(double expected, double actual, unsigned width) {
  double error = fabs(expected - actual) / fmax(1, fmax(fabs(expected), fabs(actual)));
  double usual = width >= 64 ? 0x1p-36 : width == 32 ? 0x1p-16 : 0x1p-6;
  return expected == actual || error <= usual        ? Alike
         : error <= (width >= 32 ? 0x1p-10 : 0x1p-3) ? NearlyAlike
                                                     : Unlike;
}

static Likeness compareCells(const Judge *judge, const Form *leaf, Cell expected, Cell actual) {
  if (expected.flaw || actual.flaw || expected.bits == actual.bits || leaf->kind != FormFloat)
    return expected.flaw || (!actual.flaw && expected.bits == actual.bits) ? Alike : Unlike;
  double wanted = numberOf(leaf, expected.bits);
  double given = numberOf(leaf, actual.bits);
  if (isnan(wanted) && isnan(given))
    return Alike;
  return judge->standard.allowsRounding ? compareNumbers(wanted, given, leaf->width) : Unlike;
}

/// Returns whether that is the end of the search.
static bool find(Judge *judge, Likeness likeness) {
  if (likeness > judge->likeness)
    judge->likeness = likeness;
  return likeness == Unlike;
}

/// Frees both texts.
static void record(Judge *judge, const char *aspect, Text expected, Text actual) {
  find(judge, Unlike);
  if (judge->json)
    textFormat(judge->json, "{%S,\"aspect\":\"%s\",\"before\":%j,\"after\":%j}",
               textRef(&judge->place), aspect, textRef(&expected), textRef(&actual));
  free(expected.data);
  free(actual.data);
}

static void writePath(Text *json, const Datum *datum, uint64_t cell) {
  textFormat(json, ",\"element\":[");
  uint64_t below = datum->cells.count;
  for (size_t i = 0; i < datum->rank; ++i, cell %= below) {
    below /= datum->shape[i];
    textSeparate(json);
    textFormat(json, "%D", cell / below);
  }
  for (const Form *form = datum->element; !isLeaf(form);) {
    uint64_t index = 0;
    while (cell >= partAt(form, index).firstCell + partAt(form, index).form->cells)
      ++index;
    textSeparate(json);
    textFormat(json, "%D", index);
    cell -= partAt(form, index).firstCell;
    form = partAt(form, index).form;
  }
  textFormat(json, "]");
}

static void compareDatums(Judge *judge, const Datum *expected, const Datum *actual) {
  if (!expected->element || !actual->element || expected->isFreed)
    return;
  Text wanted = {0};
  Text given = {0};
  if (actual->isFreed) {
    record(judge, "freed", wanted, given);
    return;
  }
  if (expected->rank != actual->rank ||
      memcmp(expected->shape, actual->shape, expected->rank * sizeof(int64_t)) != 0) {
    writeShape(&wanted, expected);
    writeShape(&given, actual);
    record(judge, "shape", wanted, given);
    return;
  }
  for (size_t i = 0; i < expected->cells.count; ++i) {
    const Form *leaf = leafAt(expected->element, i % expected->element->cells);
    if (!find(judge, compareCells(judge, leaf, expected->cells.data[i], actual->cells.data[i])))
      continue;
    writePath(&judge->place, expected, i);
    writeLeaf(&wanted, leaf, expected->cells.data[i], LiteralReadable);
    writeLeaf(&given, leaf, actual->cells.data[i], LiteralReadable);
    record(judge, "value", wanted, given);
    return;
  }
}

static bool lookAt(Judge *judge, const char *kind, size_t index) {
  judge->place.count = 0;
  textFormat(&judge->place, "\"in\":\"%s\",\"index\":%d", kind, index);
  return judge->likeness != Unlike;
}

static void compareLists(Judge *judge, const char *kind, const Datums *expected,
                         const Datums *actual) {
  for (size_t i = 0; i < expected->count && i < actual->count && lookAt(judge, kind, i); ++i) {
    if (strcmp(kind, "global") == 0)
      textFormat(&judge->place, ",\"name\":%j",
                 mlirIdentifierStr(judge->standard.variables->data[i].name));
    compareDatums(judge, &expected->data[i], &actual->data[i]);
  }
}

static bool startsNumber(const char *text) { return isdigit((unsigned char)text[*text == '-']); }

/// Printed numbers have six digits, as an f32 has. The lines end with a NUL.
static Likeness compareLines(const char *expected, const char *actual) {
  Likeness worst = Alike;
  while (*expected || *actual) {
    if (startsNumber(expected) && startsNumber(actual)) {
      Likeness one = compareNumbers(strtod(expected, (char **)&expected),
                                    strtod(actual, (char **)&actual), 32);
      if (one > worst)
        worst = one;
    } else if (*expected++ != *actual++) {
      return Unlike;
    }
  }
  return worst;
}

/// Takes the next line, with its end if it has one.
static Text takeLine(MlirStringRef *rest) {
  const char *end = rest->length > 0 ? memchr(rest->data, '\n', rest->length) : NULL;
  size_t length = end ? (size_t)(end + 1 - rest->data) : rest->length;
  Text line = {0};
  textAppend(mlirStringRefCreate(rest->data, length), &line);
  PUSH(line, '\0');
  --line.count;
  *rest = mlirStringRefCreate(rest->data + length, rest->length - length);
  return line;
}

static void comparePrinted(Judge *judge, MlirStringRef expected, MlirStringRef actual) {
  if (mlirStringRefEqual(expected, actual))
    return;
  for (size_t line = 0; (expected.length || actual.length) && lookAt(judge, "printed", line);
       ++line) {
    Text wanted = takeLine(&expected);
    Text given = takeLine(&actual);
    bool hasNul = strlen(wanted.data) < wanted.count || strlen(given.data) < given.count;
    if (!mlirStringRefEqual(textRef(&wanted), textRef(&given)) &&
        find(judge, judge->standard.allowsRounding && !hasNul
                        ? compareLines(wanted.data, given.data)
                        : Unlike)) {
      record(judge, "value", wanted, given);
      return;
    }
    free(wanted.data);
    free(given.data);
  }
}

static Text describeEnd(const Ending *ending) {
  Text text = {0};
  textFormat(&text, ending->kind == EndedByExit ? "exits with the code %d" : "returns",
             ending->exitCode);
  return text;
}

Likeness compareRuns(const Observation *expected, const Observation *actual, Standard standard,
                     Text *json) {
  Judge judge = {.standard = standard, .json = json};
  if (lookAt(&judge, "end", 0) && (expected->ending.kind != actual->ending.kind ||
                                   expected->ending.exitCode != actual->ending.exitCode))
    record(&judge, "value", describeEnd(&expected->ending), describeEnd(&actual->ending));
  compareLists(&judge, "result", &expected->results, &actual->results);
  compareLists(&judge, "argument", &expected->arguments, &actual->arguments);
  compareLists(&judge, "global", &expected->variables, &actual->variables);
  comparePrinted(&judge, textRef(&expected->printed), textRef(&actual->printed));
  comparePrinted(&judge, textRef(&expected->printedToStderr), textRef(&actual->printedToStderr));
  free(judge.place.data);
  return judge.likeness;
}
