#include "core/syntax/token_patterns.h"

#include "core/boundary/diagnostics.h"
#include "core/ir/context.h"

static bool isSameMap(MlirStringRef wanted, MlirStringRef term, const MapAliases *aliases) {
  FOR_EACH (alias, *aliases)
    if (mlirStringRefEqual(alias->name, term))
      term = alias->map;
  // Parsing it respells it, so it must not hold a spelling that compares maps.
  if (!stringStartsWith(term, "affine_map") || stringContains(term, "="))
    return false;
  Finding mistake;
  beginFinding(&mistake);
  bool isSame = mlirAttributeEqual(mlirAttributeParseGet(theContext, wanted),
                                   mlirAttributeParseGet(theContext, term));
  discardFinding(&mistake);
  return isSame;
}

static bool takeRun(MlirStringRef *rest, bool passesCommas) {
  const char *start = rest->data;
  while (takeTerm(rest).length > 0)
    if (passesCommas && signOf(peekToken(*rest)) == ',')
      takeToken(rest);
  return rest->data != start;
}

static bool takeOne(MlirStringRef *rest, MlirStringRef word, const MapAliases *aliases,
                    const Captures *captures) {
  MlirStringRef next = peekToken(*rest);
  if (next.length == 0)
    return false;
  if (stringStartsWith(word, "affine_map<"))
    return isSameMap(word, takeTerm(rest), aliases);
  if (*word.data != '$')
    return signOf(word) ? signOf(takeToken(rest)) == signOf(word)
                        : listHas(word, '|', takeToken(rest));
  if (isDigit(word.data[1]))
    return mlirStringRefEqual(takeTerm(rest), captures->data[word.data[1] - '1']);
  if (stringIs(word, "$entry") || stringIs(word, "$list"))
    return takeRun(rest, stringIs(word, "$list"));
  bool fits = (stringIs(word, "$value") && *next.data == '%') ||
              (stringIs(word, "$number") && isDigit(*next.data)) ||
              (stringIs(word, "$string") && *next.data == '"') ||
              (stringIs(word, "$entries") && *next.data == '{') || stringIs(word, "$term");
  return fits && takeTerm(rest).length > 0;
}

static bool takeWordOfPattern(MlirStringRef *rest, MlirStringRef word, const MapAliases *aliases,
                              Captures *captures) {
  char last = endOf(word)[-1];
  bool repeats = word.length > 1 && last == '*';
  bool isOptional = repeats || (word.length > 1 && last == '?');
  word.length -= isOptional;

  const char *start = peekToken(*rest).data;
  MlirStringRef taken = between(start, start);
  for (MlirStringRef after = *rest; takeOne(&after, word, aliases, captures);) {
    *rest = after;
    taken = between(start, after.data);
    if (!repeats || signOf(takeToken(&after)) != ',')
      break;
  }
  if (taken.length == 0 && !isOptional)
    return false;
  if (taken.length > 0 && stringIs(word, "$entries"))
    taken = between(start + 1, endOf(taken) - 1);
  bool isHole = *word.data == '$' && !isDigit(word.data[1]);
  if (isHole || isOptional || (word.length > 1 && stringContains(word, "|")))
    captures->data[captures->count++] = taken;
  return true;
}

bool takeMatch(MlirStringRef *rest, const char *pattern, const MapAliases *aliases,
               Captures *captures) {
  captures->count = 0;
  MlirStringRef after = *rest;
  for (MlirStringRef words = stringRef(pattern); words.length > 0;)
    if (!takeWordOfPattern(&after, takeWord(&words, ' '), aliases, captures))
      return false;
  *rest = after;
  return true;
}
