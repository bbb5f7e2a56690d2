// Enough of MLIR's lexer to find names and brackets, and to leave strings and comments alone.

#ifndef MLIR_LAB_CORE_SYNTAX_TOKENS_H
#define MLIR_LAB_CORE_SYNTAX_TOKENS_H

#include "core/support/text.h"

static inline const char *endOf(MlirStringRef text) { return text.data + text.length; }

static inline MlirStringRef between(const char *start, const char *end) {
  return mlirStringRefCreate(start, end - start);
}

static inline bool isDigit(char character) { return character >= '0' && character <= '9'; }

/// Whether the token is a bare identifier, or one with `#` or `!`.
bool isName(MlirStringRef token);

/// Returns the token's character if it has just one, and otherwise 0.
static inline char signOf(MlirStringRef token) { return token.length == 1 ? *token.data : '\0'; }

static inline bool isSignIn(MlirStringRef token, const char *signs) {
  while (*signs && *signs != signOf(token))
    ++signs;
  return *signs;
}

/// Takes the next token off `rest`. It is empty at the end.
MlirStringRef takeToken(MlirStringRef *rest);

static inline MlirStringRef peekToken(MlirStringRef rest) { return takeToken(&rest); }

/// Takes a token with what belongs to it: an opening bracket up to its partner, a name with its
/// `<...>`, a value with its `#0`. It is empty at a comma, a closing bracket or the end.
MlirStringRef takeTerm(MlirStringRef *rest);

/// Takes the next word off a list that `separator` divides.
MlirStringRef takeWord(MlirStringRef *list, char separator);

bool listHas(MlirStringRef list, char separator, MlirStringRef word);

#endif
