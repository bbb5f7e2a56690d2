// The running conversion. Upstream's driver decides, logs and rolls back; the files of this folder
// answer its hooks, keep patterns to its rules, and record why it does what it does.

#ifndef MLIR_LAB_CORE_CONVERSION_CONVERSION_H
#define MLIR_LAB_CORE_CONVERSION_CONVERSION_H

#include "capi/Backup.h"
#include "core/conversion/target.h"
#include "core/patterns/attempt.h"

/// One run of a pattern, a folder or a materialization: whom a change is laid to.
typedef struct Author {
  /// "pattern", "the folder of" or "the materialization", to be followed by `name`.
  const char *kind;
  MlirIdentifier name;
  /// Null unless it is a pattern of the user's.
  const Pattern *pattern;
  /// The op that it ran on.
  MlirIdentifier rootName;
  MlirLocation rootPlace;
  /// If it has used a value that has been converted: the type of that, and of what stands for it.
  MlirType staleType;
  MlirType freshType;
} Author;

/// Positions in `Conversion.authors`, counted from 1.
typedef uint32_t AuthorId;

/// Who may change the IR that was there before the present author ran.
typedef enum Licence { AnyoneMay, OnlyRewriterMay, NobodyMay } Licence;

typedef struct Conversion {
  Attempt attempt;
  MlirConversionMode mode;
  /// Whether the tree keeps more than the legalization that fails.
  bool reportsAll;
  Target *target;
  /// The root from before the conversion.
  MlirBackup before;
  /// Upstream's, from the first legalization on.
  MlirRewriterBase rewriter;
  /// The op names for which the driver has not ruled out every pattern.
  Map namesWithPatterns;
  /// What a partial conversion leaves, or an analysis can legalize.
  Operations listed;

  VECTOR(Author) authors;
  AuthorId author;
  Licence licence;
  /// Whether the driver has gone on to make its changes final.
  bool isCommitted;
} Conversion;

/// Null while none runs, also while a pass of upstream's converts. Conversions do not nest.
extern Conversion *conversion;

static inline Author *authorAt(AuthorId id) { return &conversion->authors.data[id - 1]; }

/// Makes `author` the present one.
void beginAuthor(Author author);

/// Appends "pattern 'Name'".
void describeAuthor(Text *text, const Author *author);

/// Returns the place of the author's pattern, or null.
MlirLocation placeOfAuthor(const Author *author);

/// Whether `op`, which `author` has made, takes a value in the type that it had before.
bool takesStaleValue(const Author *author, MlirOperation op);

/// Appends that the author uses such a value, and what to do.
void describeStaleUse(Text *text, const Author *author);

#endif
