// The functions that expressions call. Most bear the name of a method of upstream's, whose
// receiver is their first argument.

#ifndef MLIR_LAB_CORE_EXPRESSIONS_VOCABULARY_H
#define MLIR_LAB_CORE_EXPRESSIONS_VOCABULARY_H

#include "core/expressions/data.h"

/// Rows of one name stand together, and the first that fits the arguments is called.
typedef struct Word {
  const char *name;
  /// A letter for each: `i`nteger, `n`umber, `s`tring, `L`ist or array attribute, `T`ype, `S`haped
  /// type, `R`anked shaped type, `A`ttribute, `V`alue, `O`peration, re`G`ion, or `?` for any.
  const char *parameters;
  /// One of these three is set.
  Datum (*call)(const Datum *arguments);
  bool (*holdsForType)(MlirType type);
  bool (*holdsForAttribute)(MlirAttribute attribute);
} Word;

/// Each table ends with a row that has no name.
extern const Word operatorWords[];
extern const Word typeWords[];
extern const Word attributeWords[];
extern const Word structureWords[];

/// Defines a function of `in`, its arguments, that returns the rest.
#define WORD(name, ...) \
  static Datum name(const Datum *in) { return __VA_ARGS__; }

#define TYPE_TEST(name, test) {name, "T", .holdsForType = (test)}
#define ATTRIBUTE_TEST(name, test) {name, "A", .holdsForAttribute = (test)}
#define CALL(name, parameters, function) {name, parameters, .call = (function)}

#endif
