import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { dialect } from "../ods/support.js";
import { bodyOf } from "../support/rewriting.js";

const ops =
  dialect(`def Double : O<"double"> { let arguments = (ins I32:$x); let results = (outs I32); }
def Add : O<"add"> { let arguments = (ins I32:$a, I32:$b); let results = (outs I32); }`);

const job = (options, more) => ({
  ir: `func.func @f(%x: i32) -> i32 {
    %y = "d.double"(%x) : (i32) -> i32
    return %y : i32
  }`,
  dialects: [{ language: "ods", text: ops }],
  patterns: `${ops}\ndef AsAdd : Pat<(Double $x), (Add $x, $x)>;`,
  patternLanguage: "drr",
  options,
  ...more,
});

const said = ({ diagnostics }) => diagnostics.map(({ code }) => code);

test("DRR rules convert, and a traced job reports on every op as plain data", async () => {
  const result = await run(
    job({ driver: "partial", legal: ["d.add"], illegal: ["d"], trace: true }),
  );
  expect(bodyOf(result.output)[0]).toBe('%0 = "d.add"(%arg0, %arg0) : (i32, i32) -> i32');
  const { conversion } = result;
  expect(JSON.parse(JSON.stringify(conversion))).toEqual(conversion);
  expect(conversion.operations.map(({ legality }) => legality)).toEqual([
    "unknown",
    "unknown",
    "illegal",
    "unknown",
  ]);
  expect(conversion.tree[2].attempts).toMatchObject([
    { name: "AsAdd", outcome: "applied", span: { line: 4 } },
  ]);
});

test.each([
  ["func.func private @f()", 1],
  ["module {}", 10],
  ['"builtin.module"() ({ ^entry: }) : () -> ()', 44],
])("a module has a span only as far as it is written: %s", async (ir, endColumn) => {
  const { conversion } = await run(
    job({ driver: "partial", legal: ["func"], trace: true }, { ir }),
  );
  expect(conversion.operations[0]).toMatchObject({
    name: "builtin.module",
    span: { line: 1, column: 1, endLine: 1, endColumn },
  });
});

test("a failed job has the tree, and its input as its output", async () => {
  const result = await run(job({ driver: "full", legal: ["builtin", "func"] }));
  expect([result.status, said(result)]).toEqual(["error", ["no-pattern"]]);
  expect(result.conversion.tree).toMatchObject([
    { name: "d.double", attempts: [{ outcome: "ruled-out" }] },
  ]);
  expect(result.output).toContain("d.double");
});

test("the report says whether the conversion failed, not whether the job did", async () => {
  const script = `export default ({ ctx }) =>
    ctx.registerPass("refuse", () => { throw new Error("no"); });`;
  const more = { script, pipeline: "builtin.module(refuse)" };
  for (const [driver, failed] of [
    ["partial", false],
    ["full", true],
  ]) {
    const result = await run(job({ driver, legal: ["d.add"] }, more));
    expect(result).toMatchObject({ status: "error", conversion: { failed } });
  }
});

test("a conversion that fails in a pass still says why", async () => {
  const script = `import { applyPartialConversion, RewritePatternSet } from "mlir-lab";
    export default ({ ctx, conversion: { target } }) => ctx.registerPass("lower", (op) =>
      applyPartialConversion(op, target, new RewritePatternSet(ctx).freeze()));`;
  const more = { script, patterns: undefined, pipeline: "builtin.module(lower)" };
  const result = await run(job({ illegal: ["d"], pipelineOnly: true }, more));
  expect(said(result)).toEqual(["no-pattern", "pass-failed"]);
  expect(result.conversion.tree).toMatchObject([{ name: "d.double", span: { line: 2 } }]);
});

test.each([
  [{ driver: "walk" }, []],
  [{ legal: ["d"] }, ["options-ignored"]],
  [{ driver: "walk", illegal: ["d"] }, ["options-ignored"]],
  [{ driver: "partial", legal: ["d.add"], fold: false }, ["options-ignored"]],
])("the options %j apply the rule, with the messages %j", async (options, codes) => {
  const result = await run(job(options));
  expect([result.output.includes("d.add"), said(result)]).toEqual([true, codes]);
});

test("options that cannot hold are refused", async () => {
  expect(said(await run(job({ driver: "full", legal: ["d"], illegal: ["d"] })))).toEqual([
    "conflicting-options",
  ]);
  const midway = job({ driver: "partial", legal: ["d.add"] }, { explain: { step: 1 } });
  expect(said(await run(midway))).toEqual(["no-such-step"]);
  await expect(run(job({ driver: "fast" }))).rejects.toThrow("driver must be");
});
