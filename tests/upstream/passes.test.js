import { run } from "mlir-lab";
import { afterAll, describe, expect, test } from "vitest";
import { Tally } from "../support/tally.js";
import { chunksOf, lackingDialects, listFiles, optimizeNatively } from "./chunks.js";
import { offeredPasses, withOptions } from "./offered-passes.js";

const dialectFolders = [
  ...["Affine", "Arith", "Bufferization", "Builtin", "Complex", "ControlFlow", "Func", "LLVMIR"],
  ...["Index", "Linalg", "Math", "MemRef", "PDL", "SCF", "Tensor", "UB", "Vector"],
].map((name) => `Dialect/${name}`);

const filesNamed = (pattern) =>
  [...dialectFolders, "Transforms"].flatMap((folder) => listFiles(folder, pattern));

const suites = {
  canonicalize: filesNamed(/canonicaliz|^constant-fold/),
  cse: filesNamed(/^cse/),
  sccp: filesNamed(/^sccp/),
  inline: filesNamed(/^inlining/),
  "loop-invariant-code-motion": filesNamed(/^loop-invariant-code-motion/),
  "loop-invariant-subset-hoisting": filesNamed(/^loop-invariant-subset-hoisting/),
  "symbol-dce": filesNamed(/symbol-dce/),
  "control-flow-sink": filesNamed(/^control-flow-sink/),
  mem2reg: filesNamed(/^mem2reg/),
  // In the other file, the order of native MLIR's own output changes from run to run.
  sroa: filesNamed(/^sroa(?!-intrinsics)/),
  "reconcile-unrealized-casts": listFiles("Conversion/ReconcileUnrealizedCasts", /^reconcile/),
  "remove-dead-values": filesNamed(/^remove-dead-values/),
  "strip-debuginfo": filesNamed(/^strip-debuginfo/),
  "symbol-privatize": filesNamed(/symbol-privatize|symbol-dce/),
  "composite-fixed-point-pass": filesNamed(/^(composite-pass|cse)/),
  "topological-sort": filesNamed(/toposort|^print-op-graph-/),
};

/** How many chunks are equal, at least. */
const floors = {
  canonicalize: 657,
  cse: 18,
  sccp: 14,
  inline: 67,
  "loop-invariant-code-motion": 31,
  "loop-invariant-subset-hoisting": 9,
  "symbol-dce": 4,
  "control-flow-sink": 6,
  mem2reg: 88,
  sroa: 42,
  "reconcile-unrealized-casts": 15,
  "remove-dead-values": 9,
  "strip-debuginfo": 1,
  "symbol-privatize": 6,
  "composite-fixed-point-pass": 20,
  "topological-sort": 2,
};

test("every pass that is offered is compared", () => {
  expect(Object.keys(suites).sort()).toEqual([...offeredPasses].sort());
});

const needsTestDialect =
  "not compared: they need upstream's test dialect, which mlir-opt lacks too";

const goesOn = "refused here: mlir-opt reports an error too, but goes on";

describe.each(Object.entries(suites))("%s equals mlir-opt byte for byte", (pass, files) => {
  const tally = new Tally();
  const pipeline = `builtin.module(${withOptions(pass)})`;
  afterAll(() => {
    tally.show(`Chunks of upstream's ${pass} tests:`);
    expect(tally.get("equal")).toBeGreaterThan(0);
    tally.expectAtLeast({ equal: floors[pass] });
  });

  const flags = ["--allow-unregistered-dialect", `--pass-pipeline=${pipeline}`];

  async function compare(ir, expected, title) {
    const result = await run({ ir, pipeline, options: { allowUnregisteredDialects: true } });
    expect.soft(result.status, title).not.toBe("crashed");
    // mlir-opt ends its output with one more newline.
    const output = result.status === "ok" ? `${result.output}\n` : "";
    const [lacking] = lackingDialects(ir, expected);
    if (output !== "" && output === expected) tally.count("equal");
    else if (lacking) tally.count(`not compared: they need the dialect '${lacking}'`);
    else if (expected === "" && /\btest\./.test(ir)) tally.count(needsTestDialect);
    else if (output === expected) tally.count("refused by both");
    else if (ir.includes("expected-error") && result.status === "error") tally.count(goesOn);
    else expect.soft(output, `${title}: ${result.diagnostics[0]?.message}`).toBe(expected);
  }

  test.each(files)("%s", async (file) => {
    const chunks = chunksOf(file);
    const expected = optimizeNatively(chunks, flags);
    for (const [index, chunk] of chunks.entries()) {
      // One op of the test dialect must not hide a whole file of functions.
      const pieces = expected[index] === "" ? chunk.split(/(?<=^}\n)(?=.*^[a-z])/ms) : [chunk];
      const outputs = pieces.length > 1 ? optimizeNatively(pieces, flags) : [expected[index]];
      for (const [part, piece] of pieces.entries()) {
        await compare(piece, outputs[part], `chunk ${index}, part ${part}`);
      }
    }
  });
});
