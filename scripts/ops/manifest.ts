// What each engine has. Registration, builders, includes, docs and the choice of an engine derive
// from this; wasm/llvm lists the sources behind it.

export const engineNames = ["small", "full"] as const;
export type EngineName = (typeof engineNames)[number];

const words = (text: string) => text.trim().split(/\s+/);

interface Contents {
  /** The `.td` files that define the ops of each dialect, under mlir/include/mlir. */
  dialects: Record<string, string[]>;
  passes: string[];
  /** Upstream defines these in C++ alone. */
  pipelines: string[];
}

const small: Contents = {
  dialects: {
    affine: ["Dialect/Affine/IR/AffineOps.td"],
    arith: ["Dialect/Arith/IR/ArithOps.td"],
    bufferization: ["Dialect/Bufferization/IR/BufferizationOps.td"],
    builtin: ["IR/BuiltinOps.td"],
    cf: ["Dialect/ControlFlow/IR/ControlFlowOps.td"],
    complex: ["Dialect/Complex/IR/ComplexOps.td"],
    func: ["Dialect/Func/IR/FuncOps.td"],
    irdl: ["Dialect/IRDL/IR/IRDLOps.td"],
    linalg: ["Dialect/Linalg/IR/LinalgOps.td", "Dialect/Linalg/IR/LinalgStructuredOps.td"],
    llvm: ["Dialect/LLVMIR/LLVMOps.td", "Dialect/LLVMIR/LLVMIntrinsicOps.td"],
    math: ["Dialect/Math/IR/MathOps.td"],
    memref: ["Dialect/MemRef/IR/MemRefOps.td"],
    pdl: ["Dialect/PDL/IR/PDLOps.td"],
    pdl_interp: ["Dialect/PDLInterp/IR/PDLInterpOps.td"],
    scf: ["Dialect/SCF/IR/SCFOps.td"],
    tensor: ["Dialect/Tensor/IR/TensorOps.td"],
    ub: ["Dialect/UB/IR/UBOps.td"],
  },
  passes: words(`canonicalize composite-fixed-point-pass control-flow-sink cse inline
    loop-invariant-code-motion loop-invariant-subset-hoisting mem2reg reconcile-unrealized-casts
    remove-dead-values sccp sroa strip-debuginfo symbol-dce symbol-privatize topological-sort`),
  pipelines: [],
};

const full: Contents = {
  dialects: {
    index: ["Dialect/Index/IR/IndexOps.td"],
    transform: [
      "Dialect/Transform/IR/TransformOps.td",
      ...words("Debug IRDL Loop PDL").map(
        (name) => `Dialect/Transform/${name}Extension/${name}ExtensionOps.td`,
      ),
      ...words("Affine Bufferization Func Linalg MemRef SCF Tensor Vector").map(
        (name) => `Dialect/${name}/TransformOps/${name}TransformOps.td`,
      ),
      "Dialect/Linalg/TransformOps/LinalgMatchOps.td",
    ],
    vector: ["Dialect/Vector/IR/VectorOps.td"],
  },
  passes: words(`generate-runtime-verification print-ir print-op-stats view-op-graph
    convert-arith-to-llvm convert-bufferization-to-memref convert-cf-to-llvm convert-complex-to-libm
    convert-complex-to-llvm convert-complex-to-standard convert-func-to-llvm convert-index-to-llvm
    convert-linalg-to-std convert-math-to-funcs convert-math-to-libm convert-math-to-llvm
    convert-pdl-to-pdl-interp convert-scf-to-cf convert-tensor-to-linalg convert-to-llvm
    convert-ub-to-llvm convert-vector-to-llvm convert-vector-to-scf finalize-memref-to-llvm
    lift-cf-to-scf lower-affine set-llvm-module-datalayout`),
  pipelines: ["buffer-deallocation-pipeline"],
};

/** The full engine has what the small one has, and this. */
export const additions: Record<EngineName, Contents> = { small, full };

/** The full engine also has all passes in these folders of mlir/Dialect, but for `passesLeftOut`. */
export const passFolders = words(
  "Affine Arith Bufferization Func LLVMIR Linalg Math MemRef SCF Tensor Transform Vector",
);

/** Why a pass is left out, where the name of its dialect does not say. */
export const passesLeftOut: Record<string, string> = {
  "llvm-optimize-for-nvvm-target": "needs the nvvm dialect",
  "snapshot-op-locations": "writes files",
  "transform-preload-library": "reads files; put the library's sequences in the input",
  "gpu-lower-to-nvvm-pipeline": "needs the gpu dialect",
  sparsifier: "needs the sparse_tensor dialect",
  "tosa-to-linalg-pipeline": "needs the tosa dialect",
};

export const odsFiles: Record<string, string[]> = { ...small.dialects, ...full.dialects };

export function dialectsOf(engine: EngineName): string[] {
  return Object.keys(engine === "small" ? small.dialects : odsFiles);
}
