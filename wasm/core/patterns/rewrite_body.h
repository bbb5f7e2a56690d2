// The rewrite of a PDL pattern, as a flat list of instructions for the checked rewriter.

#ifndef MLIR_LAB_CORE_PATTERNS_REWRITE_BODY_H
#define MLIR_LAB_CORE_PATTERNS_REWRITE_BODY_H

#include "capi/Rewrite.h"
#include "core/patterns/pattern_set.h"

typedef struct Instruction Instruction;

typedef struct RewriteBody {
  const Pattern *pattern;
  /// Its arguments are the inputs, then the matched ops, then the ops that loops have found.
  size_t numInputs;
  size_t numMatchedOps;
  Instruction *instructions;
  size_t numInstructions;
  /// One for each input and each result of an instruction.
  MlirPDLValue *slots;
} RewriteBody;

/// Reads the block of a function under `@rewriters`. The result lives in the set's arena.
RewriteBody *compileRewriteBody(PatternSet *set, const Pattern *pattern, MlirBlock function);

/// Runs a RewriteBody as one step. It fits MlirPDLFunction.
bool runRewriteBody(const MlirPDLValue *arguments, size_t numArguments, MlirPDLValue *results,
                    void *body);

#endif
