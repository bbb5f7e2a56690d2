#include "core/syntax/op_names.h"

#include "capi/Registration.h"
#include "core/ir/context.h"
#include "core/syntax/engine_facts.h"
#include "core/syntax/op_facts.h"
#include "core/syntax/tokens.h"

static const Addition laterOps[] = {
    {"MLIR 20",
     "affine.linearize_index linalg.conv_2d_nchw_fchw_q linalg.conv_2d_nhwgc_gfhwc "
     "linalg.conv_2d_nhwgc_gfhwc_q llvm.va_arg llvm.intr.cosh llvm.intr.launder.invariant.group "
     "llvm.intr.memset.inline llvm.intr.sinh llvm.intr.strip.invariant.group llvm.intr.tanh "
     "llvm.intr.vp.smax llvm.intr.vp.smin llvm.intr.vp.umax llvm.intr.vp.umin"},
    {"MLIR 21",
     "arith.scaling_extf arith.scaling_truncf linalg.contract linalg.elementwise llvm.blockaddress "
     "llvm.blocktag llvm.dso_local_equivalent llvm.indirectbr llvm.mlir.alias llvm.module_flags "
     "llvm.intr.acos llvm.intr.asin llvm.intr.atan llvm.intr.atan2 llvm.intr.exp10 "
     "llvm.intr.experimental.constrained.fpext llvm.intr.experimental.constrained.sitofp "
     "llvm.intr.experimental.constrained.uitofp llvm.intr.frexp llvm.intr.ldexp llvm.intr.ptrmask "
     "llvm.intr.tan math.erfc math.isfinite math.isinf math.isnan math.isnormal"},
    {"MLIR 22", "complex.powi llvm.mlir.ifunc llvm.intr.scmp llvm.intr.sincos llvm.intr.ucmp "
                "math.clampf math.sincos memref.distinct_objects ub.unreachable"},
    {"a release after 22", "arith.convertf arith.flush_denormals llvm.ptrtoaddr"},
};

/// Pairs of a name and 19's, which may have choices. The ops of `std` are here without it.
static const char laterNames[] =
    "bufferization.to_buffer bufferization.to_memref linalg.pack tensor.pack "
    "linalg.unpack tensor.unpack llvm.intr.stepvector llvm.intr.experimental.stepvector";
static const char earlierNames[] =
    "arith.maxf arith.maximumf|arith.maxnumf arith.minf arith.minimumf|arith.minnumf "
    "builtin.func func.func bufferization.copy_tensor bufferization.materialize_in_destination "
    "linalg.init_tensor tensor.empty linalg.pad_tensor tensor.pad "
    "linalg.indexed_generic linalg.generic linalg.matmul_unsigned linalg.matmul "
    "linalg.tensor_collapse_shape tensor.collapse_shape "
    "linalg.tensor_expand_shape tensor.expand_shape "
    "linalg.tensor_reshape tensor.collapse_shape|tensor.expand_shape "
    "linalg.collapse_shape memref.collapse_shape linalg.expand_shape memref.expand_shape "
    "linalg.tiled_loop scf.forall llvm.mlir.null llvm.mlir.zero "
    "llvm.mlir.cast builtin.unrealized_conversion_cast math.abs math.absf "
    "memref.buffer_cast bufferization.to_memref memref.clone bufferization.clone "
    "memref.tensor_load bufferization.to_tensor "
    "memref.tensor_store bufferization.materialize_in_destination "
    "scf.foreach_thread scf.forall affine.terminator affine.yield "
    "loop.for scf.for loop.if scf.if loop.parallel scf.parallel loop.yield scf.yield "
    "maxf arith.maximumf|arith.maxnumf minf arith.minimumf|arith.minnumf "
    "divi_signed arith.divsi divi_unsigned arith.divui remi_signed arith.remsi "
    "remi_unsigned arith.remui and arith.andi or arith.ori xor arith.xori shift_left arith.shli "
    "shift_right_signed arith.shrsi shift_right_unsigned arith.shrui sexti arith.extsi "
    "zexti arith.extui fpext arith.extf fptrunc arith.truncf ceilf math.ceil floorf math.floor "
    "memref_cast memref.cast tensor_cast tensor.cast extract_element tensor.extract "
    "subtensor tensor.extract_slice subtensor_insert tensor.insert_slice "
    "tensor_load bufferization.to_tensor tensor_to_memref bufferization.to_memref "
    "global_memref memref.global get_global_memref memref.get_global";

/// Those of releases 19 to 22.
static const char unbundledDialects[] =
    "acc amdgpu amx arm_neon arm_sme arm_sve async emitc gpu mesh ml_program mpi nvgpu nvvm "
    "omp polynomial ptr quant rocdl shape shard smt sparse_tensor spirv tosa "
    "wasmssa x86vector xegpu xevm";

/// These took over the ops of `std`, which needed no prefix.
static const char heirsOfStd[] = "arith cf func math memref tensor";

static void appendList(Text *text, MlirStringRef names, char separator) {
  for (const char *joint = ""; names.length > 0; joint = " or ")
    textFormat(text, "%s'%S'", joint, takeWord(&names, separator));
}

void appendChoices(Text *text, const char *names) { appendList(text, stringRef(names), ' '); }

const char *releaseThatAdded(const Addition *additions, size_t count, MlirStringRef name) {
  for (size_t i = 0; i < count; ++i)
    if (listHas(stringRef(additions[i].names), ' ', name))
      return additions[i].release;
  return NULL;
}

MlirStringRef partnerIn(const char *pairs, char separator, MlirStringRef name) {
  for (MlirStringRef rest = stringRef(pairs); rest.length > 0;) {
    bool isFound = mlirStringRefEqual(takeWord(&rest, separator), name);
    MlirStringRef partner = takeWord(&rest, separator);
    if (isFound)
      return partner;
  }
  return (MlirStringRef){0};
}

static MlirStringRef withoutDialect(MlirStringRef name) {
  MlirStringRef rest = name;
  takeWord(&rest, '.');
  return rest.length > 0 ? rest : name;
}

bool isTerminatorName(MlirStringRef name) {
  return listHas(stringRef("return yield"), ' ', withoutDialect(name));
}

static void listOpsCalled(Text *names, MlirStringRef bareName, bool onlyHeirs) {
  FOR_EACH (facts, bundledOps) {
    MlirStringRef name = stringRef(facts->name);
    if (mlirStringRefEqual(withoutDialect(name), bareName) &&
        (!onlyHeirs || listHas(stringRef(heirsOfStd), ' ', dialectOfName(name))))
      textFormat(names, "%S ", name);
  }
}

static bool describeBareName(Text *text, MlirStringRef bareName) {
  Text names = {0};
  listOpsCalled(&names, bareName, true);
  bool wasInStd = names.count > 0 && !isTerminatorName(bareName);
  if (!wasInStd) {
    names.count = 0;
    listOpsCalled(&names, bareName, false);
  }
  bool isFound = names.count > 0;
  if (isFound) {
    textFormat(text,
               wasInStd ? "this is MLIR 19, which has no 'std' dialect for '%S'; write "
                        : "'%S' needs the name of its dialect; write ",
               bareName);
    appendList(text, textRef(&names), ' ');
  }
  free(names.data);
  return isFound;
}

bool describeForeignOperation(Text *text, MlirStringRef name) {
  const char *release = releaseThatAdded(laterOps, sizeof laterOps / sizeof *laterOps, name);
  if (release) {
    textFormat(text, "this is MLIR 19, and '%S' came with %s", name, release);
    return true;
  }
  MlirStringRef ours = partnerIn(laterNames, ' ', name);
  if (ours.data) {
    textFormat(text, "this is MLIR 19, where '%S' is still called '%S'", name, ours);
    return true;
  }

  MlirStringRef dialect = dialectOfName(name);
  bool isKnown = dialect.length < name.length && mlirContextIsKnownDialect(theContext, dialect);
  bool isStd = !isKnown && (dialect.length == name.length || stringIs(dialect, "std"));
  ours = partnerIn(earlierNames, ' ', isStd ? withoutDialect(name) : name);
  if (ours.data) {
    textFormat(text, "this is MLIR 19, and '%S' is from an earlier release; its successor is ",
               name);
    appendList(text, ours, '|');
    return true;
  }
  if (isStd)
    return describeBareName(text, withoutDialect(name));
  if (!isKnown && listHas(stringRef(fullEngineDialects), ' ', dialect)) {
    textFormat(text, "the '%S' dialect is in the full engine; " HOW_TO_GET_THE_FULL_ENGINE,
               dialect);
    return true;
  }
  if (isKnown || !listHas(stringRef(unbundledDialects), ' ', dialect))
    return false;
  textFormat(text,
             "'%S' is one of upstream's dialects that are left out on purpose; its ops can be "
             "read in the generic form, if unregistered dialects are allowed",
             dialect);
  return true;
}
