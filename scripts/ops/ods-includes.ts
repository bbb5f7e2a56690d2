import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { absentDialectOf } from "../../web/lib/tablegen/upstream-includes.ts";
import { SetupError } from "../support/commands.ts";
import { llvmGenerated, llvmSource } from "../support/paths.ts";

/** The `.td` files that define the ops of each bundled dialect, under mlir/include/mlir. */
export const odsFiles: Record<string, string[]> = {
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
};

export const includeFolders = [
  join(llvmSource, "mlir/include"),
  join(llvmGenerated, "tools/mlir/include"),
];

function readOds(path: string): string | undefined {
  const file = includeFolders.map((folder) => join(folder, path)).find(existsSync);
  return file && readFileSync(file, "utf8");
}

/** Upstream's `.td` and `.pdll` files, but for those of other dialects, and the conversion passes. */
function listIncludable(): string[] {
  return readdirSync(join(llvmSource, "mlir/include"), { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => /\.(td|pdll)$/.test(path) && !absentDialectOf(path))
    .filter((path) => !path.startsWith("mlir/Conversion/"))
    .sort();
}

/** The files that PDLL can include and all that they include, by the path in an `#include`. */
export function collectOdsIncludes(): Record<string, string> {
  const files: Record<string, string> = {};
  const add = (path: string, from = "") => {
    if (path in files) return;
    // IRDL's and UB's files name each other without a folder.
    const fullPath = path.includes("/") ? path : posix.join(posix.dirname(from), path);
    const text = readOds(fullPath);
    if (text === undefined) throw new SetupError(`upstream has no ${path}`);
    files[path] = text;
    for (const [, included = ""] of text.matchAll(/^#?include "(.*)"/gm)) add(included, fullPath);
  };
  for (const path of listIncludable()) add(path);
  return files;
}
