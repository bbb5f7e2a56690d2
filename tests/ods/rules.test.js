import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { dialect } from "./support.js";

const ops = dialect(`def Neg : O<"neg", [Pure, SameOperandsAndResultType]> {
    let arguments = (ins AnyType:$x); let results = (outs AnyType); let assemblyFormat = "$x attr-dict \`:\` type($x)";
  }
  def Wrap : O<"wrap", [Pure]> { let arguments = (ins AnyType:$x); let results = (outs AnyType); }`);

/** The rules start on line 3. */
const job = (rules, body, more = {}) =>
  run({
    ir: `func.func @f(%x: i32, %y: i32) -> i32 {\n${body}\nreturn %r : i32 }`,
    patterns: `include "d.td"\ninclude "mlir/Dialect/Arith/IR/ArithOps.td"\n${rules}`,
    patternLanguage: "drr",
    includes: { "d.td": ops },
    fileNames: { patterns: "rules.td" },
    ...more,
  });

const twice = "def Twice : Pat<\n  (Neg (Neg I32:$value)),\n  (replaceWithValue $value)>;";
const negatedTwice = "%0 = d.neg %x : i32\n%r = d.neg %0 : i32";

test("a step names its rule, and binds its names", async () => {
  const { steps } = await job(twice, negatedTwice, { options: { trace: true } });
  const step = steps.find(({ kind }) => kind === "pattern");
  expect(step.name).toBe("Twice");
  expect(step.bindings).toContainEqual(
    expect.objectContaining({
      name: "$value",
      span: expect.objectContaining({ file: "rules.td", line: 4, column: 17, endColumn: 23 }),
    }),
  );
});

test("Why not? points at the part of the rule that fails", async () => {
  const body =
    '%w = "d.wrap"(%x) : (i32) -> i8\n%0 = d.neg %w : i8\n%1 = d.neg %0 : i8\n%r = arith.extsi %1 : i8 to i32';
  const { attempts } = await job(twice, body, { explain: true });
  expect(
    attempts.map(({ reason, patternSpan: { file, line, column } }) => [reason, file, line, column]),
  ).toEqual([
    [expect.stringContaining("d.wrap"), "rules.td", 4, 8],
    [expect.stringContaining("I32"), "rules.td", 4, 17],
  ]);
});

test("rules rewrite bundled ops, with their default attributes", async () => {
  const rule =
    "def : Pat<(Arith_AddIOp (either $a, (Neg $b)), $flags), (Arith_SubIOp $a, $b, $flags)>;";
  for (const operands of ["%x, %0", "%0, %x"]) {
    const { output } = await job(
      rule,
      `%0 = d.neg %y : i32\n%r = arith.addi ${operands} overflow<nsw> : i32`,
    );
    expect(output).toContain("arith.subi %arg0, %arg1 overflow<nsw>");
  }
});

test("of two rules of one benefit, the first in the file is applied", async () => {
  const rule = (name, op) => `def ${name} : Pat<(Neg $x), (${op} $x, $x)>;`;
  const { output } = await job(
    `${rule("A", "Arith_DivSIOp")} ${rule("B", "Arith_RemSIOp")}`,
    "%r = d.neg %x : i32",
    { options: { fold: false } },
  );
  expect(output).toContain("arith.divsi");
});

test("a script gives the C++ of a NativeCodeCall and of a constraint", async () => {
  const rules = `def Other : NativeCodeCall<"other($0)">; def IsFirst : Constraint<CPred<"isFirst($0)">>;
    def : Pat<(Neg $x), (Other $x), [(IsFirst $x)]>;`;
  const script = `export default ({ pdl }) => pdl
    .registerRewriteFunction("Other", (_, x) => x.owner.arguments[1])
    .registerConstraintFunction("IsFirst", (x) => x.equals(x.owner.arguments[0]));`;
  expect((await job(rules, "%r = d.neg %x : i32", { script })).output).toContain("return %arg1");
  expect((await job(rules, "%r = d.neg %y : i32", { script })).output).toContain("d.neg");
  expect((await job(rules, "%r = d.neg %x : i32")).diagnostics[0]).toMatchObject({
    code: "unregistered-function",
    file: "rules.td",
    line: 4,
  });
});

test.each([
  ["(Neg $x, $y), (Neg $x)", /argument number mismatch|arguments/],
  ["(Neg $x), (Neg $y)", /unbound symbol 'y'/],
  ["(Neg $x), (Neg (Wrap $x))", /add \(returnType \.\.\.\)/],
  ["(Neg I32Attr:$x), (Neg $x)", /must be a constraint on types/],
])("the mistake in %s is an error at the rule", async (rule, message) => {
  const { status, diagnostics } = await job(`def : Pat<${rule}>;`, negatedTwice);
  expect([status, diagnostics[0]]).toMatchObject([
    "error",
    { file: "rules.td", line: 3, message: expect.stringMatching(message) },
  ]);
});

test("rules in a file that is given only as a dialect get a note", async () => {
  const { diagnostics } = await run({
    ir: "",
    dialects: [{ language: "ods", text: `${ops}\n${twice}` }],
  });
  expect(diagnostics).toMatchObject([{ code: "rules-not-applied", severity: "note" }]);
});
