// The layout strings of common targets. LLVM keeps them in its code generators, which are far too
// large to link, so they are listed here, and a test compares them with native LLVM's.

#include "capi/Target.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"

typedef struct Target {
  /// Null stands for any.
  const char *architecture;
  const char *objectFormat;
  const char *systemOrEnvironment;
  /// Null for a rare variant that must not pass for a later row.
  const char *layout;
} Target;

#define X86_POINTERS "p270:32:32-p271:32:32-p272:64:64"
#define X86_64 X86_POINTERS "-i64:64-i128:128-f80:128-n8:16:32:64-S128"
#define X86_32 "p:32:32-" X86_POINTERS
#define AARCH64 "i64:64-i128:128-n32:64-S128-Fn32"
#define ARM "e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64"
#define WASM(pointer, f128) \
  "e-m:e-p:" pointer "-p10:8:8-p20:8:8-i64:64" f128 "-n32:64-S128-ni:1:10:20"

/// The first row that fits counts.
static const Target targets[] = {
    {NULL, NULL, "nacl", NULL},
    {NULL, NULL, "elfiamcu", NULL},
    {"x86_64", "elf", "gnux32", "e-m:e-p:32:32-" X86_64},
    {"x86_64", "elf", "muslx32", "e-m:e-p:32:32-" X86_64},
    {NULL, NULL, "gnux32", NULL},
    {NULL, NULL, "muslx32", NULL},
    {NULL, NULL, "gnu_ilp32", NULL},
    {"x86_64", "elf", NULL, "e-m:e-" X86_64},
    {"x86_64", "macho", NULL, "e-m:o-" X86_64},
    {"x86_64", "coff", NULL, "e-m:w-" X86_64},
    {"i386", NULL, "uefi", NULL},
    {"i386", "elf", NULL, "e-m:e-" X86_32 "-i128:128-f64:32:64-f80:32-n8:16:32-S128"},
    {"i386", "macho", NULL, "e-m:o-" X86_32 "-i128:128-f64:32:64-f80:128-n8:16:32-S128"},
    {"i386", "coff", "msvc", "e-m:x-" X86_32 "-i64:64-i128:128-f80:128-n8:16:32-a:0:32-S32"},
    {"i386", "coff", NULL, "e-m:x-" X86_32 "-i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32"},
    {"aarch64", "elf", NULL, "e-m:e-i8:8:32-i16:16:32-" AARCH64},
    {"aarch64", "macho", NULL, "e-m:o-" AARCH64},
    {"aarch64", "coff", NULL, "e-m:w-p:64:64-i32:32-" AARCH64},
    {"arm", NULL, "netbsd", NULL},
    {"thumb", NULL, "netbsd", NULL},
    {"arm", "elf", NULL, ARM},
    {"thumb", "elf", NULL, ARM},
    {"riscv32", "elf", NULL, "e-m:e-p:32:32-i64:64-n32-S128"},
    {"riscv64", "elf", NULL, "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"},
    {"wasm32", "wasm", "emscripten", WASM("32:32", "-f128:64")},
    {"wasm64", "wasm", "emscripten", WASM("64:64", "-f128:64")},
    {"wasm32", "wasm", NULL, WASM("32:32", "")},
    {"wasm64", "wasm", NULL, WASM("64:64", "")},
    {"powerpc64le", "elf", "linux", "e-m:e-Fn32-i64:64-n32:64-S128-v256:256:256-v512:512:512"},
    {"s390x", "elf", "linux", "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-n32:64"},
    {"loongarch64", "elf", NULL, "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"},
    {"avr", "elf", NULL, "e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8-a:8"},
    {"nvptx64", "elf", NULL, "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"},
    {"amdgcn", "elf", NULL,
     "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-"
     "p8:128:128-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-"
     "v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"},
};

static bool fits(MlirStringRef part, const char *wanted) {
  return !wanted || stringIs(part, wanted);
}

static const char *layoutOf(MlirLLVMTriple triple) {
  for (const Target *row = targets; row < targets + (sizeof targets / sizeof *targets); ++row)
    if (fits(triple.architecture, row->architecture) &&
        fits(triple.objectFormat, row->objectFormat) &&
        (fits(triple.system, row->systemOrEnvironment) ||
         fits(triple.environment, row->systemOrEnvironment)))
      return row->layout;
  return NULL;
}

MlirStringRef labTargetGetDataLayout(MlirStringRef target) {
  MlirLLVMTriple triple = mlirLLVMTripleParse(target);
  const char *layout = triple.hasForeignFormat ? NULL : layoutOf(triple);
  if (stringIs(triple.architecture, "unknown") || triple.hasUnknownWord)
    reportError(CODE("unknown-target"), NO_LOCATION,
                "%j is not a target that LLVM knows; write a triple such as x86_64-linux-gnu, "
                "i686-linux-gnu, aarch64-linux-gnu, arm64-apple-macos, x86_64-pc-windows-msvc or "
                "wasm32-unknown-unknown, or give a layout string as 'dataLayout'",
                target);
  else if (!layout)
    reportError(CODE("unknown-target"), NO_LOCATION,
                "the layout of %j is not built in; give its layout string as 'dataLayout', which "
                "'clang -S -emit-llvm' prints as 'target datalayout'",
                target);
  return stringRef(layout ? layout : "");
}
