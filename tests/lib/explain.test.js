import { explain, run } from "mlir-lab";
import { expect, test } from "vitest";
import { caseJob } from "../support/cases.js";
import { findOp } from "../support/contexts.js";
import { narrowing } from "../support/narrowing.js";
import { prepare } from "../support/rewriting.js";

const ir = `func.func @f(%x: i32, %y: i64) {
  %eight = arith.constant 8 : i32
  %p:2 = "t.pair"(%x) : (i32) -> (i32, i32)
  "t.root"(%x, %eight, %p#1) {k = 1 : i32} : (i32, i32, i32) -> ()
  "t.other"(%y, %x) : (i64, i32) -> ()
  return
}`;

const any = "_: Value";
const textAt = (text, { line, column, endColumn }) =>
  text.split("\n")[line - 1].slice(column - 1, endColumn - 1);

test.each([
  [
    `op<t.root>(${any})`,
    "the op has 3 operands, the pattern asks for 1",
    "op<t.root>(_: Value)",
    4,
  ],
  [
    `op<t.root>(${any}, ${any}, ${any}, ${any}, _: ValueRange)`,
    "the op has 3 operands, the pattern asks for at least 4",
    undefined,
    4,
  ],
  ["op<t.root> -> (_: Type)", "the op has 0 results, the pattern asks for 1", undefined, 4],
  ["op<t.root> {j = a: Attr}", "attribute 'j' does not exist, the pattern asks for it", "a", 4],
  [
    `op<t.root> {k = attr<"2 : i32">}`,
    "attribute 'k' is 1 : i32, the pattern asks for 2 : i32",
    `attr<"2 : i32">`,
    4,
  ],
  [
    `op<t.root>(${any}, op<arith.constant> {value = attr<"8">}.0, ${any})`,
    "operand 1 is the constant 8 : i32, the pattern asks for 8 : i64",
    `attr<"8">`,
    2,
  ],
  [
    `op<t.root>(op<t.a>.0, ${any}, ${any})`,
    "operand 0 is block argument 0, the pattern asks for a result of 't.a'",
    "op<t.a>",
    4,
  ],
  [
    `op<t.root>(${any}, op<t.a>.0, ${any})`,
    "operand 1 is the result of 'arith.constant' on line 2, the pattern asks for a result of 't.a'",
    "op<t.a>",
    2,
  ],
  [
    `op<t.root>(${any}, ${any}, op<t.pair>.0)`,
    "operand 2 is result 1 of 't.pair' on line 3, the pattern asks for exactly result 0 of the 't.pair' on line 3",
    "op<t.pair>",
    3,
  ],
  [
    `op<t.root>(v: Value, v, ${any})`,
    /^operand \d is .* and operand \d is .*, the pattern asks for them to be the same$/,
    undefined,
    4,
  ],
  [
    `op<t.root>(_: Value<type<"f32">>, ${any}, ${any})`,
    "the type of operand 0 is i32, the pattern asks for f32",
    `type<"f32">`,
    4,
  ],
  [
    `op<t.root>(${any}, op<arith.constant>)`,
    /^the range at operand 1 is \(the result of 'arith.constant' on line 2, result 1 of 't.pair' on line 3\), the pattern asks for exactly the list of results/,
    undefined,
    2,
  ],
  [
    `op<t.root>(v: never, _: ValueRange)`,
    "constraint 'never' said no for block argument 0",
    "never",
    4,
  ],
])("%s", async (match, reason, inPattern, lineInIR) => {
  const pdll = `Constraint never(v: Value); Pattern => erase ${match};`;
  const { module, freeze } = await prepare({ ir, pdll, constraints: { never: () => false } });
  const [attempt, ...others] = explain(module, freeze());
  expect([attempt.matched, attempt.op.line, others]).toEqual([false, 4, []]);
  expect(attempt.reason).toEqual(
    typeof reason === "string" ? reason : expect.stringMatching(reason),
  );
  expect(attempt.irSpan.line).toBe(lineInIR);
  if (inPattern) expect(textAt(pdll, attempt.patternSpan)).toBe(inPattern);
});

test.each([
  [
    "op<t.absent>(x)",
    "the pattern also asks for 't.absent' that uses operand 0 in the same way, and there is none",
  ],
  [
    `op<t.other>(_: Value<type<"f32">>, x)`,
    "the type of operand 0 of the 't.other' on line 5 is i64, the pattern asks for f32",
  ],
  [`op<t.other>(${any}, x)`, "the pattern matches"],
])("a second root %s", async (second, reason) => {
  const pdll = `Pattern { let root = op<t.root>(x: Value, _: ValueRange); let second = ${second};
    rewrite root with { erase second; }; }`;
  const { module, freeze } = await prepare({ ir, pdll });
  expect(explain(module, freeze()).map((attempt) => attempt.reason)).toEqual([reason]);
});

test("a match comes with its bindings, under the names in the source", async () => {
  const { attempts } = await run({
    ir,
    patterns:
      "Pattern { let root = op<t.root>(first: Value, rest: ValueRange) {k = a: Attr}; erase root; }",
    patternLanguage: "pdll",
    explain: true,
    options: { allowUnregisteredDialects: true },
  });
  const named = attempts[0].bindings
    .filter(({ name }) => name)
    .map(({ name, text }) => [name, text]);
  expect(Object.fromEntries(named)).toEqual({
    first: "%x",
    rest: "(%eight, %p#1)",
    a: "1 : i32",
    root: "t.root",
  });
});

test("on one op, every pattern is explained; a JavaScript pattern is run and undone", async () => {
  const erase = (op, rewriter) => {
    rewriter.eraseOp(op);
    return true;
  };
  const patterns = [
    ["t.root", erase],
    ["t.root", (_, rewriter) => rewriter.notifyMatchFailure("k is odd")],
    ["t.other", erase],
  ];
  const { module, before, freeze } = await prepare({
    ir,
    pdll: "Pattern => erase op<t.pair>;",
    patterns,
  });
  expect(explain(findOp(module, "t.root"), freeze()).map(({ reason }) => reason)).toEqual([
    "the op is 't.root', the pattern asks for 't.pair'",
    "the pattern matches",
    "k is odd",
    "the op is 't.root', the pattern asks for 't.other'",
  ]);
  expect(module.toString()).toBe(before);
});

test("at a step of a trace, it sees the IR of that step", async () => {
  const verdictsAt = async (step) => {
    const { attempts } = await run({ ...caseJob("callbacks/01"), explain: { step } });
    return attempts?.map(({ matched }) => matched);
  };
  expect(await Promise.all([0, 1, 2, 3].map(verdictsAt))).toEqual([
    [true, false],
    [true],
    [],
    undefined,
  ]);
});

test("it sees the IR of a step that is not valid yet, under the names of the trace", async () => {
  const { attempts, output, diagnostics } = await run({ ...narrowing, explain: { step: 1 } });
  expect(diagnostics).toEqual([]);
  expect(output).toContain('%2 = "arith.muli"(%arg0, %1)');
  expect(
    attempts.map(({ op, traced, reason }) => [op.line, op.column, traced.parsedAt.line, reason]),
  ).toEqual([
    [3, 10, 3, "the pattern matches"],
    [4, 10, 4, expect.stringMatching(/operand 1 is i32 and .* operand 0 is i8/)],
    [5, 10, 5, "the type of operand 0 is i32, the pattern asks for i8"],
  ]);
  expect(attempts[0].bindings.find(({ name }) => name === "x").text).toBe("%arg1");
});

test("ops stand where they are written, whatever their locations and their neighbours", async () => {
  const text = `func.func @f(%x: i32 loc("model.py":70:1)) -> i32 {
  %a = "t.a"(%x) {k = "é"} : (i32) -> i32 loc("model.py":1:2) %b, %c = "t.b"() : () -> (i32, i32) loc(#far)
  %d = arith.addi %x, %b : i32 return %d : i32 loc(unknown)
}
#far = loc("model.py":90:3)`;
  const job = {
    ir: text,
    patterns: `Pattern => replace op<t.a>(x: Value) with x;
      Pattern => replace op<arith.addi>(x: Value, op<t.a>.0) with x;`,
    patternLanguage: "pdll",
    options: { allowUnregisteredDialects: true, trace: true },
  };
  const [first, second] = (await run({ ...job, explain: true })).attempts;
  expect([first.opSpan, second.opSpan, second.irSpan].map((span) => textAt(text, span))).toEqual([
    '"t.a"(%x) {k = "é"} : (i32) -> i32 loc("model.py":1:2)',
    "arith.addi %x, %b : i32",
    '"t.b"() : () -> (i32, i32) loc(#far)',
  ]);
  expect(first.bindings.find(({ name }) => name === "x").text).toBe("%x");
  expect(second.reason).toContain("result 0 of 't.b' on line 2");

  const [{ root }] = (await run(job)).steps;
  expect(root).toMatchObject({ file: "model.py", line: 1, column: 2, parsedAt: first.opSpan });
});

test.each([
  ["", "op<t.root>(_: Value, op<arith.constant>, last: Value)", "op<arith.constant>", ".0"],
  ["let eight = op<arith.constant>;", "op<t.root>(_: Value, eight, last: Value)", "eight", ".0"],
  ["", "op<t.root>(_: Value, op<t.a>, last: Value)", "op<t.a>", ".0"],
  ["", "op<t.root>(_: Value, _: Value, op<t.pair>)", "op<t.pair>", ".1"],
])("%s %s is told where to pick a result", async (before, match, culprit, fix) => {
  const pdll = `Pattern { ${before} erase ${match}; }`;
  const { module, freeze } = await prepare({ ir, pdll });
  const [{ reason, patternSpan }] = explain(module, freeze());
  expect(reason).toContain(`add \`${fix}\``);
  expect([textAt(pdll, patternSpan), patternSpan.column]).toEqual([
    culprit,
    pdll.lastIndexOf(culprit) + 1,
  ]);
});

test("a rewrite function that declines is named, and its rewrite leaves nothing", async () => {
  const pdll = `Rewrite odd(a: Attr); Rewrite agree(a: Attr); Rewrite fail(a: Attr);
    Pattern Declines { let r = op<t.root> {k = a: Attr}; rewrite r with { op<t.new>; odd(a); erase r; }; }
    Pattern Agrees with benefit(9) { let r = op<t.root> {k = a: Attr}; rewrite r with { agree(a); erase r; }; }
    Pattern Fails { let r = op<t.root> {k = a: Attr}; rewrite r with { fail(a); erase r; }; }`;
  const rewrites = {
    odd: (rewriter) => rewriter.notifyMatchFailure("k is odd"),
    agree: () => {},
    fail: () => JSON.parse("{"),
  };
  const { module, before, freeze } = await prepare({ ir, pdll, rewrites });
  const attempts = explain(module, freeze());
  expect(attempts.map(({ matched, declined }) => [matched, declined])).toEqual([
    [true, true],
    [true, undefined],
    [true, undefined],
  ]);
  expect(attempts[0].reason).toMatch(/'odd' declined: it returned false for 1 : i32 \(k is odd\)/);
  expect(textAt(pdll, attempts[0].patternSpan)).toBe("odd(a)");
  expect(module.toString()).toBe(before);
});
