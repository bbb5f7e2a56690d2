// A mirror of the driver's log, which adds who made each change.

#ifndef MLIR_LAB_CORE_CONVERSION_CHANGE_LOG_H
#define MLIR_LAB_CORE_CONVERSION_CHANGE_LOG_H

#include "core/conversion/conversion.h"
#include "llvm/conversion_hooks.h"

typedef struct Change {
  MlirConversionChangeKind kind;
  union {
    void *subject;
    MlirOperation op;
    MlirBlock block;
  };
  AuthorId author;
  /// For the creation or modification of an op: the position of the one before, counted from 1.
  uint32_t earlier;
} Change;

size_t changeCount(void);
const Change *changeAt(size_t position);
void changeLogClear(void);

/// Returns the last creation or modification of `op`, or null.
const Change *lastChangeOf(MlirOperation op);

/// Returns the last change of this kind to an op or a block, or null. It searches the whole log.
const Change *findChange(MlirConversionChangeKind kind, const void *subject);

/// Whether the present author has created `op`; and whether it is a cast that the driver has.
bool opIsNew(MlirOperation op);
bool opIsDriversCast(MlirOperation op);

/// Whether `op` may have become invalid, through a change to it or to its blocks.
bool opIsTouched(MlirOperation op);

/// Whether the conversion is going to erase it.
bool opIsReplaced(MlirOperation op);
bool valueIsReplaced(MlirValue value);

/// Return what stands in for `value`: directly, or null; and in the end, or `value` itself.
MlirValue standInFor(MlirValue value);
MlirValue lastStandInFor(MlirValue value);

/// Whether `value` is a result of `op`, or one of those stands in for it.
bool leadsToResultOf(MlirValue value, MlirOperation op);

#endif
