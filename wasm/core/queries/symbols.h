// The functions of a module, of whatever dialect, and what refers to which symbol.

#ifndef MLIR_LAB_CORE_QUERIES_SYMBOLS_H
#define MLIR_LAB_CORE_QUERIES_SYMBOLS_H

#include "core/ir/navigation.h"
#include "core/support/map.h"

typedef VECTOR(MlirIdentifier) Names;

/// Null if it has none.
MlirIdentifier symbolNameOf(MlirOperation op);

/// A `func.func`, an `llvm.func`, or an op of the user's that has their name, type and body.
bool isFunction(MlirOperation op);

/// Also a nested symbol: passes know all of its users.
bool isPrivate(MlirOperation op);

/// A builtin function type, also for an `llvm.func`.
MlirType functionTypeOf(MlirOperation function);

/// Appends the name of each symbol that `op`, or an op inside it, refers to.
void collectReferences(MlirOperation op, Names *names);

/// The symbols directly in a module.
typedef struct Scope {
  MlirOperation module;
  Map symbols;
  /// The ops that list constructors and destructors of globals.
  Operations registrations;
} Scope;

Scope scopeOf(MlirOperation module);
void scopeDestroy(Scope *scope);

/// Returns null if there is none.
MlirOperation symbolIn(const Scope *scope, MlirIdentifier name);

/// Returns the registrations, the symbols of these names, and all that they refer to in turn. It
/// frees the names, and the caller the result.
Operations collectReached(const Scope *scope, Names names);

#endif
