import { Context, EngineError, Module, run } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { addition, prepare, thrownBy } from "../support/rewriting.js";

const options = { allowUnregisteredDialects: true, trace: true };
const repeat = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join("\n");
const firstError = ({ status, diagnostics: [{ message, line }] }) => [status, message, line];

describe("nesting", () => {
  const nested = {
    regions: (depth) => "scf.execute_region {\n".repeat(depth) + "scf.yield }\n".repeat(depth),
    types: (depth) =>
      `func.func private @f(${"tuple<".repeat(depth - 1)}i32${">".repeat(depth - 1)})`,
    attributes: (depth) =>
      `"t.a"() {k = ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}} : () -> ()`,
  };

  describe.each(Object.entries(nested))("of %s", (_, make) => {
    test("200 deep is rewritten, traced and printed", async () => {
      const job = {
        ir: make(200),
        patterns: "",
        pipeline: "builtin.module(cse,canonicalize)",
        options,
      };
      expect((await run(job)).status).toBe("ok");
    });

    test.each([201, 100_000])("%i deep is refused", async (depth) => {
      expect(firstError(await run({ ir: make(depth), options }))).toEqual([
        "error",
        expect.stringContaining("more than 200 deep"),
        expect.any(Number),
      ]);
    });
  });

  test("brackets in strings, comments, arrows and comparisons do not count", async () => {
    const line = `"t.a"() {s = "([{<", set = affine_set<(d0) : (d0 >= 0, d0 <= 9)>} : () -> () // ((((`;
    expect((await run({ ir: repeat(300, () => line), options })).status).toBe("ok");
  });

  test("a pattern cannot nest regions without end", async () => {
    const deepen = (op, rewriter) => {
      const outer = rewriter.create("t.box", { regions: 1 });
      rewriter.setInsertionPointToEnd(rewriter.createBlock(outer.regions[0])).clone(op);
      rewriter.eraseOp(op);
      return true;
    };
    const { apply } = await prepare({ ir: `"t.a"() : () -> ()`, patterns: [["t.a", deepen]] });
    expect(apply).toThrow(/more than 200 deep/);
  });

  const deepAlias = `!t0 = i32\n${repeat(100_000, (i) => `!t${i + 1} = tuple<!t${i}>`)}\nfunc.func private @f(!t100000)`;

  test.each([
    ["aliases", deepAlias],
    [
      "an affine expression",
      `"t.a"() {k = affine_map<(d0) -> (${"-".repeat(1_000_000)}d0)>} : () -> ()`,
    ],
  ])("depth without brackets, in %s, is an error of the job", async (_, ir) => {
    expect(firstError(await run({ ir, options }))).toEqual([
      "error",
      expect.stringContaining("nested too deeply"),
      1,
    ]);
  });

  test("an overflow ends its own context and no other", async () => {
    const [ended, other] = await Promise.all([Context.create(), Context.create()]);
    expect(thrownBy(() => Module.parse(ended, deepAlias).toString())).toBeInstanceOf(EngineError);
    expect(() => Module.parse(ended, "")).toThrow(EngineError);
    expect(Module.parse(other, addition).body.operations).toHaveLength(1);
  });
});

describe("size", () => {
  const patterns = (count) =>
    repeat(count, (i) => `Pattern => replace op<t.a>(x: Value) {k${i} = attr<"${i}">} with x;`);
  const job = (text) => ({
    ir: `%x = "t.x"() : () -> i32\n%y = "t.a"(%x) {k999 = 999} : (i32) -> i32`,
    patterns: text,
    patternLanguage: "pdll",
    options,
  });

  test("1,000 patterns work, and one more is refused", async () => {
    expect((await run(job(patterns(1000)))).steps.map(({ name }) => name)).toEqual(["#1000"]);
    expect(firstError(await run(job(patterns(1001))))).toEqual([
      "error",
      expect.stringContaining("at most 1000"),
      1001,
    ]);
  });

  const chain = (length) =>
    `Pattern { let v0: Value;\n${repeat(length, (i) => `let v${i + 1} = op<t.a>(v${i}).0;`)} erase op<t.b>(v${length}); }`;

  test("a pattern of nearly 500 PDL ops works, and a longer one is refused", async () => {
    expect((await run(job(chain(160)))).status).toBe("ok");
    expect(firstError(await run(job(chain(170))))).toEqual([
      "error",
      expect.stringContaining("500 PDL ops"),
      1,
    ]);
  });

  test("a text past the limit is refused", async () => {
    const result = await run({ ir: " ".repeat(128 * 2 ** 20 + 1) });
    expect(firstError(result)).toEqual([
      "error",
      expect.stringContaining("the limit is 134217728"),
      1,
    ]);
  });

  test("running out of memory is an error that says so", async () => {
    const script = `import { StringAttr } from "mlir-lab";
      export default ({ ctx }) => { for (let i = 0; ; i++) StringAttr.get(ctx, String(i).padEnd(1e8)); }`;
    const { status, diagnostics } = await run({ ir: "", script });
    expect([status, diagnostics[0].message]).toEqual([
      "error",
      expect.stringContaining("out of memory"),
    ]);
  });

  test("a PDLL file that includes itself", async () => {
    const self = `#include "self.pdll"`;
    const { status, diagnostics } = await run({ ...job(self), includes: { "self.pdll": self } });
    expect([status, diagnostics.at(-1).notes.at(-1).message]).toEqual([
      "error",
      expect.stringContaining("include itself"),
    ]);
  });
});
