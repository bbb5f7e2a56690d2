// Patterns over tokens. The words of a pattern are separated by spaces:
//
//   to  :  (      that token               a|b      one of these tokens
//   $value        an SSA value             $number  digits
//   $string       a string                 $term    a name with its `<...>`, or a pair of brackets
//   $entry        all up to a comma        $list    all up to a closing bracket
//   $entries      a dictionary, of which the inside is captured
//   affine_map<>  that map, however its dimensions are named, or an alias of it
//   $1            the first capture again
//
// `?` after a word makes it optional, and `*` stands for any number of it, with commas between.
// Every word but a plain token, a map or a `$1` captures. Nothing is tried twice.

#ifndef MLIR_LAB_CORE_SYNTAX_TOKEN_PATTERNS_H
#define MLIR_LAB_CORE_SYNTAX_TOKEN_PATTERNS_H

#include "core/syntax/tokens.h"

typedef struct MapAlias {
  MlirStringRef name;
  MlirStringRef map;
} MapAlias;

typedef VECTOR(MapAlias) MapAliases;

typedef struct Captures {
  MlirStringRef data[9];
  size_t count;
} Captures;

/// If `rest` starts with the pattern, takes that off it.
bool takeMatch(MlirStringRef *rest, const char *pattern, const MapAliases *aliases,
               Captures *captures);

#endif
