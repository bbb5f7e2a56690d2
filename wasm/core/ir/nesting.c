#include "core/ir/nesting.h"

#include "core/boundary/diagnostics.h"
#include "core/ir/context.h"
#include "core/support/map.h"

const char *skipStringOrComment(const char *at, const char *end) {
  bool isComment = at[0] == '/' && at + 1 < end && at[1] == '/';
  if (!isComment && at[0] != '"')
    return at;
  while (at + 1 < end && at[1] != '\n' && at[1] != '\r') {
    ++at;
    if (!isComment && *at == '"')
      break;
    if (!isComment && *at == '\\' && at + 1 < end)
      ++at;
  }
  return at;
}

static bool reportTooDeep(MlirStringRef source, MlirStringRef sourceName, const char *bracket) {
  unsigned line = 1;
  unsigned column = 1;
  for (const char *at = source.data; at < bracket; ++at) {
    line += *at == '\n';
    column = *at == '\n' ? 1 : column + 1;
  }
  return reportError(CODE("nested-too-deeply"),
                     mlirLocationFileLineColGet(theContext, sourceName, line, column),
                     "brackets nest more than %d deep here, which is the limit", MAX_NESTING);
}

bool checkNesting(MlirStringRef source, MlirStringRef sourceName) {
  // Asking this is faster than the switch's jump.
  static const bool matters[256] = {
      ['"'] = 1, ['/'] = 1, ['-'] = 1, ['('] = 1, [')'] = 1, ['['] = 1,
      [']'] = 1, ['{'] = 1, ['}'] = 1, ['<'] = 1, ['>'] = 1};
  // `<` and `>` also occur alone, in `->` and `<=`, so a bracket closes only its own kind.
  char closers[MAX_NESTING + 1] = {0};
  int depth = 0;
  const char *end = source.data + source.length;
  for (const char *at = source.data; at < end; ++at) {
    if (!matters[(unsigned char)*at])
      continue;
    char closer = 0;
    switch (*at) {
    case '"':
    case '/':
      at = skipStringOrComment(at, end);
      break;
    case '-':
      at += at + 1 < end && at[1] == '>';
      break;
    case '(':
      closer = ')';
      break;
    case '[':
      closer = ']';
      break;
    case '{':
      closer = '}';
      break;
    case '<':
      closer = at + 1 < end && at[1] == '=' ? 0 : '>';
      break;
    case ')':
    case ']':
    case '}':
      while (closers[depth] == '>')
        --depth;
      depth -= depth > 0;
      break;
    case '>':
      depth -= closers[depth] == '>';
      break;
    default:
      break;
    }
    if (closer && depth == MAX_NESTING)
      return reportTooDeep(source, sourceName, at);
    if (closer)
      closers[++depth] = closer;
  }
  return true;
}

void noteParts(const void *whole, const void *parts, size_t count) {
  static Map depths;
  uint32_t deepest = 0;
  for (const void *const *part = parts; whole && count > 0; ++part, --count) {
    uint32_t depth = *part && *part != whole ? mapGet(&depths, pointerKey(*part)) + 1 : 0;
    deepest = depth > deepest ? depth : deepest;
  }
  if (deepest > MAX_NESTING)
    reportError(CODE("nested-too-deeply"), NO_LOCATION,
                "this would nest more than %d deep, which is the limit", MAX_NESTING);
  else if (whole && deepest > mapGet(&depths, pointerKey(whole)))
    mapSet(&depths, pointerKey(whole), deepest);
}
