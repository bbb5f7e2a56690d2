#include "core/irdl/embedded.h"

#include "core/ir/nesting.h"

#include <ctype.h>

typedef struct Scanner {
  const char *at;
  const char *end;
} Scanner;

static bool isOneOf(char character, const char *set) { return character && strchr(set, character); }

static bool isInName(char character) {
  return isalnum((unsigned char)character) || isOneOf(character, "_$.%@^");
}

/// Returns the next token, past spaces and comments: a name, a string, or one character.
static MlirStringRef next(Scanner *scanner) {
  for (; scanner->at < scanner->end; ++scanner->at) {
    const char *start = scanner->at;
    const char *last = skipStringOrComment(start, scanner->end);
    if (isspace((unsigned char)*start) || (*start == '/' && last > start)) {
      scanner->at = last;
      continue;
    }
    while (isInName(*start) && last + 1 < scanner->end && isInName(last[1]))
      ++last;
    scanner->at = last + 1;
    return mlirStringRefCreate(start, scanner->at - start);
  }
  return mlirStringRefCreate(scanner->end, 0);
}

static MlirStringRef peek(Scanner scanner) { return next(&scanner); }

static bool beginsWithOneOf(MlirStringRef token, const char *set) {
  return token.length > 0 && isOneOf(token.data[0], set);
}

/// Skips a token, and if that opens a bracket, all up to its end. `<` is left to the callers.
static void skipGroup(Scanner *scanner) {
  int depth = 0;
  do {
    MlirStringRef token = next(scanner);
    depth += beginsWithOneOf(token, "([{") - beginsWithOneOf(token, ")]}");
  } while (depth > 0 && scanner->at < scanner->end);
}

static bool skipIf(Scanner *scanner, const char *token) {
  bool found = stringIs(peek(*scanner), token);
  if (found)
    skipGroup(scanner);
  return found;
}

static void skipCustomDialect(Scanner *scanner) {
  skipIf(scanner, "@");
  next(scanner);
  if (skipIf(scanner, "attributes"))
    skipIf(scanner, "{");
  skipIf(scanner, "{");
}

static void skipGenericDialect(Scanner *scanner) {
  while (scanner->at < scanner->end && !skipIf(scanner, "-"))
    skipGroup(scanner);
  skipIf(scanner, ">");
  skipIf(scanner, "(");
}

/// An alias has no end of its own. It goes on while a token needs another, or extends the last.
static void skipAliasValue(Scanner *scanner) {
  int angles = 0;
  for (bool goesOn = true; goesOn && scanner->at < scanner->end;) {
    MlirStringRef token = peek(*scanner);
    skipGroup(scanner);
    bool isArrow = stringIs(token, "-") && skipIf(scanner, ">");
    angles += stringIs(token, "<") - stringIs(token, ">");
    MlirStringRef following = peek(*scanner);
    goesOn = angles > 0 || isArrow || beginsWithOneOf(token, ":!#-") ||
             beginsWithOneOf(following, ":-<([");
  }
}

static void keep(Text *copy, MlirStringRef source, const char *from, const char *to) {
  memcpy(copy->data + (from - source.data), from, to - from);
}

static Text blankCopy(MlirStringRef source) {
  Text copy = {malloc(source.length + 1), source.length, source.length + 1};
  for (size_t i = 0; i < source.length; ++i)
    copy.data[i] = source.data[i] == '\n' ? '\n' : ' ';
  copy.data[source.length] = 0;
  return copy;
}

SplitText splitDefinitions(MlirStringRef source) {
  SplitText split = {blankCopy(source), blankCopy(source), false};
  Scanner scanner = {source.data, source.data + source.length};
  const char *endOfKept = source.data;
  int depth = 0;
  for (MlirStringRef token = next(&scanner); token.length > 0; token = next(&scanner)) {
    bool isKept = token.data < endOfKept;
    if (!isKept || !beginsWithOneOf(token, "\""))
      keep(&split.uses, source, token.data, scanner.at);
    depth += beginsWithOneOf(token, "([{") - beginsWithOneOf(token, ")]}");
    if (isKept)
      continue;

    Scanner ahead = scanner;
    if (stringIs(token, "irdl.dialect") && beginsWithOneOf(peek(ahead), "@"))
      skipCustomDialect(&ahead);
    else if (stringIs(token, "\"irdl.dialect\"") && stringIs(peek(ahead), "("))
      skipGenericDialect(&ahead);
    else if (depth == 0 && beginsWithOneOf(token, "!#") && next(&ahead).length &&
             skipIf(&ahead, "="))
      skipAliasValue(&ahead);
    else
      continue;
    split.hasDialect |= !beginsWithOneOf(token, "!#");
    endOfKept = ahead.at;
    keep(&split.definitions, source, token.data, endOfKept);
  }
  return split;
}

bool mentionsDialect(MlirStringRef text, MlirStringRef dialect) {
  for (size_t i = 0; i + dialect.length < text.length; ++i)
    if (text.data[i + dialect.length] == '.' && (i == 0 || !isInName(text.data[i - 1])) &&
        memcmp(text.data + i, dialect.data, dialect.length) == 0)
      return true;
  return false;
}
