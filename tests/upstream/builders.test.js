import { Context, Module } from "mlir-lab";
import { afterAll, expect, test } from "vitest";
import { Tally } from "../support/tally.js";
import { chunksOf, lackingDialects, listFiles, optimizeNatively } from "./chunks.js";
import { builders, Rebuilder } from "./rebuilding.js";

const files = [
  ...[
    ...["Affine", "Arith", "Bufferization", "Builtin", "Complex", "ControlFlow", "IRDL", "LLVMIR"],
    ...["Linalg", "Math", "MemRef", "PDL", "PDLInterp", "SCF", "Tensor", "UB"],
    ...["Index", "Transform", "Vector"],
  ].flatMap((name) => listFiles(`Dialect/${name}`, /^((named-)?ops|roundtrip|\w+\.irdl)\.mlir$/)),
  ...listFiles("Dialect/LLVMIR", /^(func|global|comdat|debuginfo|call-intrin)\.mlir$/),
  ...listFiles("Dialect/Linalg", /^(generalize-named.*|loops)\.mlir$/),
  "IR/core-ops.mlir",
  "Rewrite/pdl-bytecode.mlir",
  "Target/LLVMIR/llvmir-intrinsics.mlir",
];

const flags = ["--allow-unregistered-dialect", "--mlir-print-op-generic"];
const options = { allowUnregisteredDialects: true, engine: "full" };
const tally = new Tally();
const built = new Set();

afterAll(() => {
  tally.show("Upstream's dialect tests, rebuilt with the generated builders:");
  const unused = [...builders.keys()].filter((name) => !built.has(name));
  console.log(`${built.size} of ${builders.size} builders ran. These did not: ${unused.join(" ")}`);
  tally.expectAtLeast({ "chunks compared": 491, "ops rebuilt": 4229 });
});

/** Why a text cannot be compared, given what native MLIR prints for it. */
function obstacleIn(expected) {
  if (expected === "") return "mlir-opt refuses them";
  const [lacking] = lackingDialects(expected);
  return lacking && `they need the dialect '${lacking}'`;
}

/** A chunk that cannot be compared is cut into its functions, most of which can. */
function nativeOutputs(file) {
  const chunks = chunksOf(file);
  return optimizeNatively(chunks, flags).flatMap((output, index) => {
    const pieces = obstacleIn(output) ? chunks[index].split(/(?<=^}\n)(?=.*^[a-z])/ms) : [];
    return pieces.length > 1 ? optimizeNatively(pieces, flags) : [output];
  });
}

test.each(files)("%s is rebuilt as mlir-opt prints it", async (file) => {
  let ctx = await Context.create(options);
  for (const expected of nativeOutputs(file)) {
    const obstacle = obstacleIn(expected);
    tally.count(obstacle ? `chunks skipped: ${obstacle}` : "chunks compared");
    if (obstacle) continue;
    // The name of a struct can be given only one body in a context.
    if (expected.includes('struct<"')) {
      ctx.dispose();
      ctx = await Context.create(options);
    }
    const copy = new Rebuilder(tally, built).rebuild(Module.parse(ctx, expected));
    copy.operation.verify();
    expect.soft(`${copy.toString({ generic: true })}\n`).toBe(expected);
  }
  ctx.dispose();
});
