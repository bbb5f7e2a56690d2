// What the generated thunks are made of. Only build/thunks.c includes this.

#ifndef MLIR_LAB_CORE_ENGINE_THUNKS_H
#define MLIR_LAB_CORE_ENGINE_THUNKS_H

#include "core/boundary/exports.h"
#include "core/boundary/handles.h"
#include "core/ir/context.h"

// These make the compiler compare the prototypes in exports/ with the real ones.
#include "capi/Builtin.h"
#include "capi/IR.h"
#include "capi/LLVM.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

#define EXPORT(name) __attribute__((export_name(name)))

/// A string or a list comes back as the address of its start and its length.
static inline uintptr_t returnSpan(const void *data, size_t count) {
  static uintptr_t span[2];
  span[0] = (uintptr_t)data;
  span[1] = count;
  return (uintptr_t)span;
}

/// Turns a result list's objects into handles, in place.
static inline uintptr_t returnHandles(HandleKind kind, const void *objects, size_t count) {
  const void **list = (const void **)objects;
  for (size_t i = 0; i < count; ++i)
    ((uintptr_t *)list)[i] = handleFor(kind, list[i]);
  return returnSpan(objects, count);
}

static inline bool resolveAll(HandleKind kind, uintptr_t handles, size_t count) {
  for (size_t i = 0; i < count; ++i)
    if (!handleResolve(kind, (uintptr_t *)handles + i))
      return false;
  return true;
}

#endif
