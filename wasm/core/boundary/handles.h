// JavaScript holds IR that can be freed only by handles: a slot of a table and its generation.

#ifndef MLIR_LAB_CORE_BOUNDARY_HANDLES_H
#define MLIR_LAB_CORE_BOUNDARY_HANDLES_H

#include <stdbool.h>
#include <stdint.h>

typedef enum HandleKind { HandleOperation, HandleRegion, HandleBlock, HandleValue } HandleKind;

/// Returns the one handle of a live object, or 0 for null.
uint32_t handleFor(HandleKind kind, const void *object);

/// The object is being freed.
void handleInvalidate(HandleKind kind, const void *object);
bool handlesExist(HandleKind kind);

typedef bool (*ObjectTest)(HandleKind kind, void *object);

/// From now on, objects that pass `test` count as erased although they are in memory. Null ends it.
void handlesWithhold(ObjectTest test);

/// Returns whether the handle's object is still part of the IR.
bool handleIsLive(uint32_t handle);

/// Replaces a handle by its object. Handle 0 gives null. Reports an error if the object is gone.
bool handleResolve(HandleKind kind, uintptr_t *handleThenObject);

#endif
