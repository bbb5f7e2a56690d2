import { Context, MLIRError, Module } from "mlir-lab";
import { afterAll, expect, test } from "vitest";
import { chunksOf, lackingDialects, listFiles, optimizeNatively, Tally } from "./chunks.js";
import { builders, Rebuilder } from "./rebuilding.js";

const files = [
  ...["Affine", "Arith", "Bufferization", "Builtin", "Complex", "ControlFlow", "Func", "IRDL"],
  ...["LLVMIR", "Linalg", "Math", "MemRef", "PDL", "PDLInterp", "SCF", "Tensor", "UB"],
]
  .flatMap((name) =>
    listFiles(
      `Dialect/${name}`,
      /^((named-)?ops|roundtrip|canonicalize|func|global|.*\.irdl|generalize-named.*)\.mlir$/,
    ),
  )
  .concat("Target/LLVMIR/llvmir-intrinsics.mlir", "Rewrite/pdl-bytecode.mlir");

const tally = new Tally();
const built = new Set();

afterAll(() => {
  tally.show("Upstream's dialect tests, rebuilt with the generated builders:");
  const unused = [...builders.keys()].filter((name) => !built.has(name));
  console.log(`${built.size} of ${builders.size} builders ran. These did not: ${unused.join(" ")}`);
});

function parse(ctx, text) {
  try {
    return Module.parse(ctx, text);
  } catch (error) {
    if (error instanceof MLIRError) return undefined;
    throw error;
  }
}

test.each(files)("%s is rebuilt as mlir-opt prints it", async (file) => {
  const chunks = chunksOf(file);
  const flags = ["--allow-unregistered-dialect", "--mlir-print-op-generic"];
  const outputs = optimizeNatively(chunks, flags);
  for (const [index, expected] of outputs.entries()) {
    if (expected === "") {
      tally.count("chunks skipped: mlir-opt refuses them");
      continue;
    }
    using ctx = await Context.create({ allowUnregisteredDialects: true });
    const original = parse(ctx, expected);
    // The ops of other dialects keep their properties in a form that only their dialect can set.
    const [lacking] = lackingDialects(expected);
    if (
      !original ||
      (lacking &&
        /"(?!test)\w+\.[\w.]+"\(.*<\{/.test(expected) &&
        `${original.toString({ generic: true })}\n` !== expected)
    ) {
      tally.count(`chunks skipped: they need the dialect '${lacking}'`);
      continue;
    }
    const copy = new Rebuilder(tally, built).rebuild(original);
    copy.operation.verify();
    expect.soft(`${copy.toString({ generic: true })}\n`, `chunk ${index}`).toBe(expected);
    tally.count("chunks compared");
  }
});
