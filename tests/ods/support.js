import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DialectRegistry, MLIRError, Module, PassManager } from "mlir-lab";
import { llvmSource } from "../../scripts/support/paths.ts";
import { testContext } from "../support/contexts.js";

export const upstream = (path) => join(llvmSource, "mlir", path);
export const readUpstream = (path) => readFileSync(upstream(path), "utf8");

export const includesFrom = (folder) => (path) =>
  existsSync(upstream(join(folder, path))) ? readUpstream(join(folder, path)) : undefined;

const interfaces =
  "CallInterfaces CastInterfaces ControlFlowInterfaces FunctionInterfaces InferTypeOpInterface LoopLikeInterface SideEffectInterfaces";
const basics =
  "AttrTypeBase BuiltinAttributeInterfaces EnumAttr OpAsmInterface OpBase PatternBase RegionKindInterface SymbolInterfaces";

/** The dialect `d`, on one line so that `body` starts on the second. Its ops are `def X : O<"x">`. */
export function dialect(body, fields = "") {
  const paths = [
    ...basics.split(" ").map((name) => `IR/${name}`),
    ...interfaces.split(" ").map((name) => `Interfaces/${name}`),
  ];
  const start = `def D : Dialect { let name = "d"; let cppNamespace = "::d"; ${fields} }`;
  const op = "class O<string m, list<Trait> t = []> : Op<D, m, t>;";
  return `${paths.map((path) => `include "mlir/${path}.td"`).join(" ")} ${start} ${op}\n${body}`;
}

/** `addHooks` gets a registry. */
export async function contextWith(body, addHooks = () => {}, fields = "") {
  const registry = new DialectRegistry().addODS(dialect(body, fields), { fileName: "d.td" });
  addHooks(registry);
  const { ctx, warnings } = await testContext();
  ctx.appendDialectRegistry(registry);
  return { ctx, warnings };
}

export function afterPasses(ctx, ir, pipeline = "") {
  const module = Module.parse(ctx, ir);
  PassManager.parse(ctx, `builtin.module(${pipeline})`).run(module);
  return module.toString();
}

export function errorOf(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof MLIRError)
      return error.diagnostics.find(({ severity }) => severity === "error");
    throw error;
  }
  throw new Error("there was no error");
}
