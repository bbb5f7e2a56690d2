#include "core/syntax/tokens.h"

static bool isLetter(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
         character == '_';
}

bool isName(MlirStringRef token) {
  return token.length > 0 && (isLetter(*token.data) || *token.data == '#' || *token.data == '!');
}

static const char *skipSpace(const char *at, const char *end) {
  while (at < end) {
    if (*at == '/' && at + 1 < end && at[1] == '/')
      while (at < end && *at != '\n' && *at != '\r')
        ++at;
    else if (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r')
      ++at;
    else
      break;
  }
  return at;
}

static const char *endOfString(const char *at, const char *end) {
  for (++at; at < end && *at != '\n'; ++at) {
    if (*at == '"')
      return at + 1;
    at += *at == '\\' && at + 1 < end;
  }
  return at;
}

static const char *endOfToken(const char *at, const char *end) {
  char first = *at;
  if (first == '"')
    return endOfString(at, end);
  ++at;
  bool hasSigil = first == '%' || first == '#' || first == '!' || first == '^' || first == '@';
  if (isDigit(first))
    while (at < end && isDigit(*at))
      ++at;
  else if (hasSigil || isLetter(first))
    while (at < end &&
           (isLetter(*at) || isDigit(*at) || *at == '.' || *at == '$' || (hasSigil && *at == '-')))
      ++at;
  else if (at < end && ((first == '-' && *at == '>') || (first == '<' && *at == '=')))
    ++at;
  return at;
}

MlirStringRef takeToken(MlirStringRef *rest) {
  const char *end = endOf(*rest);
  const char *start = skipSpace(rest->data, end);
  *rest = between(start < end ? endOfToken(start, end) : end, end);
  return between(start, rest->data);
}

/// `>` also occurs alone, in `>=`, so only a group that `<` opened counts those, and only its own.
static bool skipGroup(MlirStringRef *rest, char opener) {
  int brackets = opener != '<';
  int angles = opener == '<';
  while (brackets > 0 || angles > 0) {
    MlirStringRef token = takeToken(rest);
    brackets += isSignIn(token, "([{") - isSignIn(token, ")]}");
    if (token.length == 0 || brackets < 0)
      return false;
    if (opener == '<' && brackets == 0)
      angles += (signOf(token) == '<') - (signOf(token) == '>');
  }
  return true;
}

MlirStringRef takeTerm(MlirStringRef *rest) {
  MlirStringRef after = *rest;
  MlirStringRef first = takeToken(&after);
  MlirStringRef next = peekToken(after);
  bool isWhole = first.length > 0 && !isSignIn(first, ",)]}>");
  if (isSignIn(first, "([{<")) {
    isWhole = skipGroup(&after, signOf(first));
  } else if (isName(first) && signOf(next) == '<') {
    takeToken(&after);
    isWhole = skipGroup(&after, '<');
  } else if (stringStartsWith(first, "%") && next.data == after.data &&
             stringStartsWith(next, "#")) {
    takeToken(&after);
  }
  if (!isWhole)
    return between(first.data, first.data);
  *rest = after;
  return between(first.data, after.data);
}

MlirStringRef takeWord(MlirStringRef *list, char separator) {
  const char *start = list->data;
  const char *found = memchr(start, separator, list->length);
  const char *end = endOf(*list);
  *list = between(found ? found + 1 : end, end);
  return between(start, found ? found : end);
}

bool listHas(MlirStringRef list, char separator, MlirStringRef word) {
  while (list.length > 0)
    if (mlirStringRefEqual(takeWord(&list, separator), word))
      return true;
  return false;
}
