// The calls that patches/ add to upstream's parser. wasm/core/syntax defines them.

#ifndef MLIR_LAB_LLVM_PARSER_HOOKS_H
#define MLIR_LAB_LLVM_PARSER_HOOKS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The parser is at the name of an op, or with an empty name at a region. `at` is in its text.
void mlirHookParserEnters(MlirStringRef name, const char *at);

/// What was entered last has been read without an error, up to `end`.
void mlirHookParserLeaves(const char *end);

/// The error that is about to be reported is that the token at `at` does not fit after `previous`.
void mlirHookParserIsStuck(MlirStringRef previous, const char *at);

/// Follows the setting of an op's properties, which passes over those that the op lacks.
void mlirHookParserSetProperties(MlirOperation op, MlirAttribute properties);

/// Returns the location of `at` in what the user wrote, or null if that is the parser's text.
MlirLocation mlirHookParserLocation(const char *at);

/// Returns the text to parse for a lone type or attribute. If it differs, a NUL follows it.
MlirStringRef mlirHookParserRespell(MlirStringRef text);

#ifdef __cplusplus
}
#endif

#endif
