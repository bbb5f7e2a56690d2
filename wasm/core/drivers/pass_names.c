#include "core/drivers/pass_names.h"

#include "capi/FullEngine.h"
#include "core/boundary/diagnostics.h"
#include "core/syntax/engine_facts.h"
#include "core/syntax/op_names.h"
#include "core/syntax/suggestions.h"
#include "core/syntax/tokens.h"

static const Addition laterPasses[] = {
    {"MLIR 20", "affine-expand-index-ops-as-affine arith-int-range-narrowing convert-math-to-emitc "
                "convert-mesh-to-mpi convert-vector-to-xegpu lower-quant-ops "
                "math-extend-to-supported-types openacc-legalize-data-values "
                "optimize-allocation-liveness strip-func-quant-types tosa-reduce-transposes"},
    {"MLIR 21", "affine-raise-from-memref affine-simplify-min-max amdgpu-maskedload-to-load "
                "amdgpu-resolve-strided-metadata convert-to-emitc convert-xevm-to-llvm "
                "flatten-memref linalg-fold-into-elementwise "
                "lower-vector-to-from-elements-to-shuffle-tree normalize-quant-types "
                "reify-result-shapes tosa-convert-integer-type-to-signless "
                "wrap-emitc-func-in-class xegpu-blocking xegpu-propagate-layout "
                "xegpu-subgroup-distribute xegpu-wg-to-sg-distribute xevm-attach-target"},
    {"MLIR 22",
     "acc-if-clause-lowering acc-implicit-data acc-implicit-declare acc-implicit-routine "
     "acc-legalize-serial acc-loop-tiling acc-specialize-for-device "
     "acc-specialize-for-host affine-fold-memref-alias-ops amdgpu-fold-memrefs-ops "
     "bubble-down-memory-space-casts convert-arith-to-apfloat "
     "convert-complex-to-rocdl-library-calls convert-math-to-apfloat "
     "convert-math-to-xevm convert-shard-to-mpi convert-vector-to-amx "
     "convert-xegpu-to-xevm linalg-morph-ops llvm-target-to-data-layout "
     "llvm-target-to-target-features llvm-use-default-visibility math-expand-ops "
     "math-sincos-fusion offload-livein-value-canonicalization "
     "omp-offload-privatization-prepare scf-parallel-for-to-nested-fors shard-partition "
     "simplify-depthwise-conv spirv-promote-to-replicated-constants "
     "tosa-arith-const-to-tosa-const tosa-attach-target tosa-narrow-f64-to-f32 "
     "tosa-narrow-i64-to-i32 xegpu-optimize-block-loads xegpu-vector-linearize"},
};

/// Pairs of a name and the passes of 19 that do its work.
static const char earlierPasses[] =
    "arith-bufferize one-shot-bufferize bufferization-bufferize one-shot-bufferize "
    "linalg-bufferize one-shot-bufferize tensor-bufferize one-shot-bufferize "
    "vector-bufferize one-shot-bufferize std-bufferize one-shot-bufferize "
    "tensor-constant-bufferize one-shot-bufferize "
    "linalg-comprehensive-module-bufferize one-shot-bufferize{bufferize-function-boundaries} "
    "linalg-init-tensor-to-alloc-tensor empty-tensor-to-alloc-tensor "
    "convert-linalg-to-llvm convert-linalg-to-loops convert-memref-to-llvm finalize-memref-to-llvm "
    "convert-scf-to-std convert-scf-to-cf convert-loop-to-std convert-scf-to-cf "
    "convert-std-to-llvm convert-to-llvm std-expand arith-expand,memref-expand "
    "fold-memref-subview-ops fold-memref-alias-ops memref-dataflow-opt affine-scalrep "
    "simplify-affine-structures affine-simplify-structures "
    "for-loop-peeling scf-for-loop-peeling parallel-loop-fusion scf-parallel-loop-fusion "
    "parallel-loop-tiling scf-parallel-loop-tiling loop-coalescing affine-loop-coalescing";

static bool isIn(const char *names, MlirStringRef name) {
  return listHas(stringRef(names), ' ', name);
}

bool passIsOfFullEngine(MlirStringRef name) { return isIn(fullEnginePasses, name); }

static bool describeForeignPass(Text *text, MlirStringRef name) {
  const char *release =
      releaseThatAdded(laterPasses, sizeof laterPasses / sizeof *laterPasses, name);
  MlirStringRef successor = partnerIn(earlierPasses, ' ', name);
  MlirStringRef obstacle = partnerIn(passesLeftOut, '\n', name);
  if (isIn(passesOfOtherDialects, name))
    obstacle = stringRef("needs a dialect that mlir-lab lacks, or a hardware target");

  if (!mlirEngineIsFull() && isIn(fullEnginePasses, name))
    textFormat(text, "'%S' is in the full engine; " HOW_TO_GET_THE_FULL_ENGINE, name);
  else if (obstacle.data)
    textFormat(text, "'%S' is a pass of MLIR 19 that is left out on purpose: it %S", name,
               obstacle);
  else if (release)
    textFormat(text, "this is MLIR 19, and '%S' came with %s", name, release);
  else if (successor.data)
    textFormat(text, "this is MLIR 19, and '%S' is from an earlier release; use '%S'", name,
               successor);
  else if (stringStartsWith(name, "test-"))
    textFormat(text, "the passes of upstream's own tests are left out on purpose");
  return text->count > 0;
}

static void considerAll(Nearest *nearest, const char *names) {
  for (MlirStringRef rest = stringRef(names); rest.length > 0;)
    considerName(takeWord(&rest, ' '), nearest);
}

static bool suggestPasses(Text *text, MlirStringRef name, IdentifierList hostPasses) {
  enum { LETTERS_FOR_EACH_EDIT = 4, MOST_EDITS = 4 };
  unsigned edits = 1 + name.length / LETTERS_FOR_EACH_EDIT;
  Nearest nearest = {.wanted = name, .distance = edits < MOST_EDITS ? edits : MOST_EDITS};
  FOR_EACH (own, hostPasses)
    considerName(mlirIdentifierStr(*own), &nearest);
  considerAll(&nearest, smallEnginePasses);
  considerAll(&nearest, fullEnginePasses);
  return appendSuggestions(text, &nearest);
}

static void listPasses(Text *text, IdentifierList hostPasses) {
  textFormat(text, "the passes are ");
  const char *joint = "";
  for (MlirStringRef rest = stringRef(smallEnginePasses); rest.length > 0; joint = ", ")
    textFormat(text, "%s%S", joint, takeWord(&rest, ' '));
  FOR_EACH (name, hostPasses)
    textFormat(text, ", %S", mlirIdentifierStr(*name));
}

void noteUnknownPass(MlirStringRef name, IdentifierList hostPasses) {
  Text text = {0};
  if (describeForeignPass(&text, name) || suggestPasses(&text, name, hostPasses)) {
    reportNote(NO_LOCATION, "%S", textRef(&text));
  } else {
    listPasses(&text, hostPasses);
    reportNote(NO_LOCATION, "%S", textRef(&text));
    reportNote(NO_LOCATION, "there are also mlir-opt's passes for the bundled dialects, and its "
                            "conversions among them and to llvm");
  }
  free(text.data);
}
