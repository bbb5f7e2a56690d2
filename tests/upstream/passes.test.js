import { run } from "mlir-lab";
import { afterAll, describe, expect, test } from "vitest";
import { chunksOf, lackingDialects, listFiles, optimizeNatively, Tally } from "./chunks.js";

const dialectFolders = [
  ...["Affine", "Arith", "Bufferization", "Builtin", "Complex", "ControlFlow", "Func", "LLVMIR"],
  ...["Linalg", "Math", "MemRef", "PDL", "SCF", "Tensor", "UB"],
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
};

const needsTestDialect =
  "not compared: they need upstream's test dialect, which mlir-opt lacks too";

describe.each(Object.entries(suites))("%s equals mlir-opt byte for byte", (pass, files) => {
  const tally = new Tally();
  const pipeline = `builtin.module(${pass})`;
  afterAll(() => {
    tally.show(`Chunks of upstream's ${pass} tests:`);
    expect(tally.get("equal")).toBeGreaterThan(0);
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
