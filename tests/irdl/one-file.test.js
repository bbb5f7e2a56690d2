import { Module, run } from "mlir-lab";
import { expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";

const dialect = `irdl.dialect @toy attributes {note = "a } in a string"} { // and a } in a comment
  irdl.type @box { %t = irdl.is !number irdl.parameters(content: %t) }
  irdl.operation @same { %b = irdl.base @box irdl.operands(input: %b) irdl.results(output: %b) }
}`;
const aliases = "!number =\n  i32\n#map = affine_map<(i) -> (i)>\n!box = !toy.box<!number>\n";
const program = `func.func @f(%x: !box) -> !box {
  %y = "toy.same"(%x) : (!box) -> !box
  return %y : !box
}`;
const both = `${aliases}${dialect}\n${program}`;
const rewriting = {
  patterns: "Pattern => replace op<toy.same>(x: Value) with x;",
  patternLanguage: "pdll",
};

const layouts = {
  "the dialect first": both,
  "the program first": `${aliases}${program}\n${dialect}`,
  "one module": `${aliases}module {\n${dialect}\n${program}\n}`,
  "two modules": `${aliases}module { ${dialect} }\nmodule { ${program} }`,
  "a BOM and CRLF": `\uFEFF${both.replaceAll("\n", "\r\n")}`,
};

test.each(Object.entries(layouts))("%s runs as the input, and as both", async (_, text) => {
  for (const job of [{ ir: text }, { ir: new TextEncoder().encode(text), dialects: [text] }]) {
    const { status, output, diagnostics } = await run({ ...job, ...rewriting });
    expect([status, diagnostics]).toEqual(["ok", []]);
    expect(output).toContain("return %arg0 : !toy.box<i32>");
  }
});

test("the generic form with locations, and a job's own output, run again", async () => {
  const { ctx } = await testContext();
  const module = Module.parse(ctx, both);
  for (const ir of [module.toString(), module.toString({ generic: true, debugInfo: true })]) {
    const { output, diagnostics } = await run({ ir, ...rewriting });
    expect(diagnostics).toEqual([]);
    expect(output).toContain("return %arg0");
  }
});

test("as the dialect of another input, it says that its program does not run", async () => {
  const { status, diagnostics } = await run({ ir: aliases + program, dialects: [both] });
  expect(status).toBe("ok");
  expect(diagnostics).toMatchObject([{ severity: "warning", file: "<dialect>" }]);
});

test("the library parses and loads it in any order, and more than once", async () => {
  const load = (ctx) => ctx.loadIRDL(both);
  const parse = (ctx) => Module.parse(ctx, both);
  for (const steps of [[], [load], [parse, load], [(ctx) => ctx.loadIRDL(parse(ctx))]]) {
    const { ctx, warnings } = await testContext();
    for (const step of steps) step(ctx);
    expect(String(findOp(parse(ctx), "toy.same").input.type.content)).toBe("i32");
    expect(warnings).toEqual([]);
  }
});

test("a dialect that only the script uses is there when the script runs", async () => {
  const script = `import { Type } from "mlir-lab";
    export default ({ ctx }) => Type.parse(ctx, "!toy.box<i32>");`;
  const { diagnostics } = await run({ ir: `!number = i32\n${dialect}`, script });
  expect(diagnostics).toEqual([]);
});

test("parsing a dialect that nothing uses loads nothing", async () => {
  const { ctx } = await testContext();
  Module.parse(ctx, `!number = i32\n${dialect} // "toy.same"`);
  expect(ctx.dialectNames).not.toContain("toy");
});

test("a second, different definition is not passed over in silence", async () => {
  const other = `!number = i32\n${dialect.replace("irdl.is !number", "irdl.any")}`;
  const { diagnostics } = await run({ ir: both, dialects: [other] });
  expect(diagnostics).toMatchObject([{ severity: "warning", file: "<input>", line: 5 }]);
});

test.each([
  ["irdl.base @box", "irdl.base @bix", 7, 31, /'@bix' not found/],
  ["irdl.is !number", 'irdl.c_pred "x"', 6, 25, /holds C\+\+/],
  ['"toy.same"(%x)', "toy.same %x", 10, 8, /no custom syntax/],
  ['"toy.same"(%x) : (!box)', '"toy.same"() : ()', 10, 8, /exactly 1 operands/],
])("a mistake stands at its own place: %s as %s", async (right, wrong, line, column, message) => {
  const ir = both.replace(right, wrong);
  for (const dialects of [[], [ir]]) {
    const [error] = (await run({ ir, dialects })).diagnostics;
    expect(error).toMatchObject({ line, column, message: expect.stringMatching(message) });
    expect(error.sourceLine).toContain(wrong);
  }
});
