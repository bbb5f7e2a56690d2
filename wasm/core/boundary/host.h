// What the core asks of JavaScript. web/lib/engine/engine.ts provides these.

#ifndef MLIR_LAB_CORE_BOUNDARY_HOST_H
#define MLIR_LAB_CORE_BOUNDARY_HOST_H

#include "core/boundary/types.h"

#define HOST_IMPORT(name) __attribute__((import_module("host"), import_name(name)))

typedef enum HostAnswer { HostSaidNo, HostSaidYes, HostFailed } HostAnswer;

/// Calls a JavaScript function. Each argument is its kind, its number of elements, and those.
/// No exception comes through: the host gives its reason to labCallbackFail and answers HostFailed.
HOST_IMPORT("invoke")
HostAnswer hostInvoke(CallbackId callback, const uint32_t *arguments, size_t argumentWords,
                      const int32_t *resultKinds, size_t numResults);

/// If the host has the file, it hands the text to labProvideInclude.
HOST_IMPORT("readInclude") void hostReadInclude(const char *path, size_t length);

/// Ends the context; it does not return.
HOST_IMPORT("outOfMemory") void hostOutOfMemory(void);

#endif
