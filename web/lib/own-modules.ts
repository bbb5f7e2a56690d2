/** The package's entry points, as a script imports them. Bundlers need each path spelt out. */
const entryPoints: Record<string, () => Promise<unknown>> = {
  "mlir-lab": () => import("./index.ts"),
  "mlir-lab/dialects/affine": () => import("./dialects/affine.ts"),
  "mlir-lab/dialects/arith": () => import("./dialects/arith.ts"),
  "mlir-lab/dialects/bufferization": () => import("./dialects/bufferization.ts"),
  "mlir-lab/dialects/builtin": () => import("./dialects/builtin.ts"),
  "mlir-lab/dialects/cf": () => import("./dialects/cf.ts"),
  "mlir-lab/dialects/complex": () => import("./dialects/complex.ts"),
  "mlir-lab/dialects/func": () => import("./dialects/func.ts"),
  "mlir-lab/dialects/index": () => import("./dialects/index.ts"),
  "mlir-lab/dialects/irdl": () => import("./dialects/irdl.ts"),
  "mlir-lab/dialects/linalg": () => import("./dialects/linalg.ts"),
  "mlir-lab/dialects/llvm": () => import("./dialects/llvm.ts"),
  "mlir-lab/dialects/math": () => import("./dialects/math.ts"),
  "mlir-lab/dialects/memref": () => import("./dialects/memref.ts"),
  "mlir-lab/dialects/pdl": () => import("./dialects/pdl.ts"),
  "mlir-lab/dialects/pdl_interp": () => import("./dialects/pdl_interp.ts"),
  "mlir-lab/dialects/scf": () => import("./dialects/scf.ts"),
  "mlir-lab/dialects/tensor": () => import("./dialects/tensor.ts"),
  "mlir-lab/dialects/transform": () => import("./dialects/transform.ts"),
  "mlir-lab/dialects/ub": () => import("./dialects/ub.ts"),
  "mlir-lab/dialects/vector": () => import("./dialects/vector.ts"),
  "mlir-lab/lowering": () => import("./lowering/index.ts"),
};

export function importOwnModule(specifier: string): Promise<unknown> {
  const load = entryPoints[specifier];
  if (load) return load();
  throw new Error(`mlir-lab has only ${Object.keys(entryPoints).join(", ")}`);
}
