import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Builder, DialectRegistry, Module, run } from "mlir-lab";
import { describe, expect, onTestFinished, test } from "vitest";
import { mlirLab } from "../support/command.js";
import { findOp, testContext } from "../support/contexts.js";
import { afterPasses, contextWith, dialect, errorOf } from "./support.js";

const ods = (text) => ({ language: "ods", text });
const twice = `def Twice : O<"twice", [Pure, SameOperandsAndResultType]> {
  let summary = "doubles ½"; let arguments = (ins I32:$x); let results = (outs I32:$y);
  let assemblyFormat = "$x attr-dict";
}`;
const program = "%0 = arith.constant 1 : i32\n%1 = d.twice %0";

describe("a mistake is an error at its line, and the context lives on", () => {
  test.each([
    [
      "a syntax error",
      'def A : O<"a"> {\n let arguments = (ins I32 $x); }',
      3,
      "mlir-tablegen",
      /expected/,
    ],
    [
      "an unknown record",
      'def A : O<"a"> {\n let arguments = (ins I33:$x); }',
      3,
      "mlir-tablegen",
      /I33/,
    ],
    [
      "a name used twice",
      '\ndef A : O<"a"> { let arguments = (ins I32:$x, I32:$x); }',
      3,
      "mlir-tablegen",
      /conflict/,
    ],
    [
      "a format",
      'def A : O<"a"> {\n\n let assemblyFormat = "$y attr-dict"; }',
      4,
      "mlir-tablegen",
      /variable/,
    ],
    [
      "a value for a constraint",
      '\ndef A : O<"a"> { let arguments = (ins 1:$x); }',
      3,
      "mlir-tablegen",
      /./,
    ],
    [
      "two variadics",
      '\ndef A : O<"a"> { let arguments = (ins Variadic<I1>:$x, Variadic<I1>:$y); }',
      3,
      "invalid-ods",
      /AttrSizedOperandSegments/,
    ],
    [
      "an involution of nothing",
      '\ndef A : O<"a", [Involution, SameOperandsAndResultType]>;',
      3,
      "invalid-ods",
      /one operand/,
    ],
    [
      "two ops of a name",
      'def A : O<"a">;\ndef B : O<"a">;',
      3,
      "invalid-ods",
      /already defined, by A/,
    ],
    ["a missing file", '\ninclude "Other.td"', 3, "include-not-found", /Other\.td/],
    [
      "a class without end",
      "class C<int n> { int v = C<n>.v; }\ndef X : C<1>;",
      undefined,
      "mlir-tablegen",
      /./,
    ],
  ])("%s", async (_, body, line, code, message) => {
    const { ctx } = await testContext();
    const error = errorOf(() => ctx.loadODS(dialect(body), { fileName: "d.td" }));
    expect(error).toMatchObject({
      file: "d.td",
      code,
      message: expect.stringMatching(message),
      ...(line && { line }),
    });
    ctx.loadODS(dialect(twice));
    expect(afterPasses(ctx, program)).toContain("d.twice %c1_i32");
  });
});

test("an include of a dialect that is not bundled says so", async () => {
  const { ctx } = await testContext();
  const { notes } = errorOf(() => ctx.loadODS('include "mlir/Dialect/GPU/IR/GPUBase.td"'));
  expect(notes[0].message).toContain("lacks the GPU dialect");
});

test.each([
  ['include "mlir/IR/OpBase.td"', "no-dialect-defined"],
  ['include "mlir/IR/OpBase.td"\ndef M : Dialect { let name = "math"; }', "duplicate-dialect"],
  [
    'include "mlir/Dialect/Arith/IR/ArithBase.td"\ndef X : Op<Arith_Dialect, "x">;',
    "duplicate-dialect",
  ],
])("a file that adds no dialect of its own is refused: %j", async (text, code) => {
  const { ctx } = await testContext();
  expect(errorOf(() => ctx.loadODS(text)).code).toBe(code);
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a BOM", (text) => `\ufeff${text}`],
  ["tabs", (text) => text.replaceAll("  ", "\t")],
])("a file with %s gives the same", async (_, save) => {
  const job = (text) => run({ ir: program, dialects: [ods(text)], pipeline: "builtin.module()" });
  expect(await job(save(dialect(twice)))).toEqual({ ...(await job(dialect(twice))), status: "ok" });
});

describe("several files", () => {
  const files = {
    "include/d/Dialect.td": `#ifndef D_TD\n#define D_TD\n${dialect("")}\n#endif`,
    "include/d/Types.td": 'include "d/Dialect.td"\ndef T : TypeDef<D, "T"> { let mnemonic = "t"; }',
    "include/d/Ops.td": `include "d/Dialect.td"\n${twice}`,
  };
  const ir = `${program}\nfunc.func private @f(!d.t)`;

  test("make up one dialect in a job, in any order and without their folders", async () => {
    for (const names of [Object.keys(files), Object.keys(files).reverse()]) {
      const fileNames = { dialects: names.map((name) => name.split("/").at(-1)) };
      const dialects = names.map((name) => ods(files[name]));
      const result = await run({ ir, dialects, fileNames, pipeline: "builtin.module()" });
      expect(result).toMatchObject({ status: "ok", diagnostics: [] });
    }
  });

  test.each([[["-I", "include"]], [[]]])("are found by the command, with %j", async (flags) => {
    const cwd = mkdtempSync(join(tmpdir(), "mlir-lab-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    for (const [path, text] of Object.entries({ ...files, "in.mlir": ir })) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    const dialects = ["Ops", "Types"].flatMap((name) => ["--dialect", `include/d/${name}.td`]);
    expect(await mlirLab(["run", "in.mlir", ...dialects, ...flags], { cwd })).toMatchObject({
      code: 0,
      stderr: "",
    });
  });
});

test("a registry serves several contexts, and may be appended again", async () => {
  const registry = new DialectRegistry()
    .addODS(dialect(twice))
    .addOpHooks("d.twice", { verify: () => "is refused" });
  for (const { ctx } of [await testContext({ registry }), await testContext({ registry })]) {
    ctx.appendDialectRegistry(registry);
    expect(errorOf(() => Module.parse(ctx, program)).message).toBe("'d.twice' op is refused");
  }
});

describe("what is C++", () => {
  const body = `def A : O<"a", [NativeOpTrait<"Mine">]> { let hasVerifier = 1; let hasCustomAssemblyFormat = 1; }
    def B : O<"b"> { let hasVerifier = 1; let hasFolder = 1; }
    def T : TypeDef<D, "T"> { let mnemonic = "t"; let parameters = (ins "Odd":$odd); let hasCustomAssemblyFormat = 1; }`;

  test("is listed in one note, once", async () => {
    const { ctx, warnings } = await contextWith(body, (registry) =>
      registry.addOpHooks("d.b", { fold() {} }),
    );
    Module.parse(ctx, '"d.a"() : () -> ()');
    Module.parse(ctx, "");
    expect(warnings).toMatchObject([
      { severity: "note", code: "hooks-missing", file: "d.td", line: 1 },
    ]);
    expect(warnings[0].notes.map(({ message }) => message)).toEqual([
      "the custom syntax, so the text is kept as it is written (parse and print, with addTypeHooks): !d.t",
      "the custom syntax (parse and print, with addOpHooks): d.a",
      "Mine (no hook stands for this): d.a",
      "the verifier (verify, with addOpHooks): d.a, d.b",
    ]);
  });

  test("leaves an op the generic form, and a type its text", async () => {
    const { ctx } = await contextWith(body);
    expect(errorOf(() => Module.parse(ctx, "d.a")).message).toMatch(/needs C\+\+.*generic form/);
    expect(afterPasses(ctx, "func.func private @f(!d.t<2x[a, b]>)")).toContain("(!d.t<2x[a, b]>)");
  });
});

test("an op without a format says so, as in native MLIR", async () => {
  const { ctx } = await contextWith('def A : O<"a">;');
  expect(errorOf(() => Module.parse(ctx, "\n  d.a"))).toMatchObject({
    line: 2,
    column: 3,
    message: expect.stringMatching(/^custom op 'd.a' has no custom assembly form.*generic form/),
  });
});

test("a job describes its dialects, even if it then fails", async () => {
  const { status, dialects } = await run({
    ir: "?",
    dialects: [ods(dialect(twice))],
    describeDialects: true,
  });
  expect(status).toBe("error");
  expect(dialects[0].ops).toMatchObject([
    {
      name: "d.twice",
      summary: "doubles ½",
      place: { line: 2 },
      operands: [{ name: "x", constraint: "32-bit signless integer" }],
    },
  ]);
});

describe("accessors", () => {
  const body = `def Mode : I32EnumAttr<"Mode", "", [I32EnumAttrCase<"Up", 1, "up">, I32EnumAttrCase<"Down", 2, "down">]> { let cppNamespace = "::d"; }
    def T : TypeDef<D, "T"> {
      let mnemonic = "t"; let assemblyFormat = "\`<\` struct(params) \`>\`";
      let parameters = (ins "unsigned":$bit_width, "Mode":$mode, "Type":$inner, OptionalParameter<"Attribute">:$more, StringRefParameter<>:$label);
    }
    def A : O<"a", [AttrSizedOperandSegments]> {
      let arguments = (ins Optional<I1>:$flag, Variadic<I32>:$all_values, DefaultValuedAttr<Mode, "Mode::Up">:$mode, OptionalAttr<StrAttr>:$name);
      let results = (outs T:$out);
      let assemblyFormat = "(\`if\` $flag^)? \`[\` $all_values \`]\` $mode attr-dict \`:\` type($out)";
    }`;
  const ir =
    '%0 = arith.constant 1 : i32\n%1 = d.a [%0, %0] down : <bit_width = 8, mode = up, inner = f32, label = "x">';

  test("read and write by the declared names", async () => {
    const { ctx } = await contextWith(body);
    const op = findOp(Module.parse(ctx, ir), "d.a");
    expect([op.flag, op.allValues.length, op.all_values.length, op.mode.value, op.name_]).toEqual([
      undefined,
      2,
      2,
      2n,
      undefined,
    ]);
    const { bitWidth, mode, inner, more, label } = op.out.type;
    expect([bitWidth, mode, String(inner), more, label]).toEqual([8, "up", "f32", undefined, "x"]);
    op.mode = "up";
    op.name_ = "n";
    expect(String(op)).toContain('up {name = "n"}');
  });

  test.each([
    ["I32Attr", -7n, "-7 : i32"],
    ["ConfinedAttr<I8Attr, [IntPositive]>", 7, "7 : i8"],
    ["OptionalAttr<SI16Attr>", -7, "-7 : si16"],
    ['DefaultValuedAttr<UI32Attr, "1">', 7, "7 : ui32"],
    ["IndexAttr", 7, "7 : index"],
    ["F32Attr", 2, "2.000000e+00 : f32"],
    ["F64Attr", 2, "2.000000e+00 : f64"],
    ["I32ArrayAttr", [1, 2], "[1 : i32, 2 : i32]"],
    ["DenseI32ArrayAttr", [1, 2], "array<i32: 1, 2>"],
    ["FlatSymbolRefAttr", "f", "@f"],
    ["UnitAttr", true, "unit"],
  ])("a plain value becomes the %s that is declared", async (constraint, value, text) => {
    const { ctx } = await contextWith(`def A : O<"a"> { let arguments = (ins ${constraint}:$x); }`);
    const op = Builder.atEnd(Module.create(ctx).body).create("d.a");
    op.x = value;
    op.verify();
    expect(String(op.x)).toBe(text);
  });

  test("are there in PDLL, with or without the include", async () => {
    for (const include of ["", '#include "d.td"']) {
      const patterns = `${include}\nPattern { let first = op<d.twice>(x: Value); replace op<d.twice>(first.y) with x; }`;
      const ir = "func.func @f(%x: i32) -> i32 { %0 = d.twice %x %1 = d.twice %0 return %1 : i32 }";
      const fileNames = { dialects: ["d.td"] };
      const result = await run({
        ir,
        patterns,
        patternLanguage: "pdll",
        dialects: [ods(dialect(twice))],
        fileNames,
      });
      expect(result.output).toContain("return %arg0");
    }
  });

  test("a module goes through bytecode and back", async () => {
    const { ctx } = await contextWith(body);
    const module = Module.parse(ctx, ir);
    expect(Module.parse(ctx, module.operation.toBytecode()).toString()).toBe(module.toString());
  });
});

test.each([
  ["\u00a0", "U+00A0"],
  ["“", "U+201C"],
  ["\u001b", "U+001B"],
])("a stray %j is named", async (character, name) => {
  const dialects = [ods(dialect(`def${character}A : O<"a">;`))];
  const [{ line, column, notes }] = (await run({ ir: "", dialects })).diagnostics;
  expect([line, column, notes[0].message]).toEqual([2, 4, expect.stringContaining(name)]);
});

test("the names of earlier and later releases are understood", async () => {
  const body = `include "mlir/IR/FunctionInterfaces.td"
    class Old<string m, list<OpTrait> t> : Op<D, m, t>;
    def Side : I32Enum<"Side", "", [I32EnumCase<"Left", 0, "left">]>;
    def A : Old<"a", [NoSideEffect, RecursiveSideEffects]> {
      let arguments = (ins Confined<I32Attr, [IntMinValue<1>]>:$n, EnumAttr<D, Side, "side">:$side, Variadic<VectorOfNonZeroRankOf<[I1]>>:$v);
      let results = (outs SignlessIntegerOrIndexLike);
      let assemblyFormat = "$n $side operands attr-dict \`:\` functional-type(operands, results)";
    }`;
  const fields =
    "let useFoldAPI = kEmitFoldAdaptorFolder; let emitAccessorPrefix = kEmitAccessorPrefix_Both;";
  const { ctx } = await contextWith(body, undefined, fields);
  expect(afterPasses(ctx, "%0 = d.a 1 left : () -> index", "canonicalize")).not.toContain("d.a");
  expect(errorOf(() => Module.parse(ctx, "%0 = d.a 0 left : () -> index")).message).toContain(
    "minimum value is 1",
  );
});
