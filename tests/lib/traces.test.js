import { PassManager, run, TraceReplay } from "mlir-lab";
import { expect, test } from "vitest";
import { caseJob } from "../support/cases.js";
import { addition, bodyOf, prepare } from "../support/rewriting.js";

const traced = (job) => run({ ...job, options: { allowUnregisteredDialects: true, trace: true } });
const names = (ops) => ops.map(({ name }) => name);

test("a pattern's step has its root, bindings, calls and changes", async () => {
  const [step] = (await traced(caseJob("callbacks/01"))).steps;
  expect(step).toMatchObject({
    kind: "pattern",
    name: "FoldAdd",
    benefit: 1,
    root: { name: "myint.add", file: "<input>", line: 3, column: 9 },
    patternSpan: { file: "<patterns>", line: 1 },
    calls: [
      {
        kind: "rewrite",
        name: "add_fold",
        arguments: ["2 : i64", "3 : i64"],
        results: ["5 : i32"],
      },
    ],
    // Four values were there before.
    replaced: [{ op: { id: step.root.id }, with: ["%4"] }],
  });
  expect([step.created, step.modified, step.erased].map(names)).toEqual([
    ["myint.constant"],
    ["myint.add"],
    ["myint.add"],
  ]);
  expect(step.bindings.find(({ name }) => name === "%b")).toMatchObject({
    kind: "attribute",
    text: "3 : i64",
    span: { line: 4 },
  });
  expect(step.bindings.find(({ name }) => name === "%rhs")).toMatchObject({
    text: "%1",
    op: { line: 2 },
  });
});

test("it lists the patterns that matched and lost, and only the winner's constraints", async () => {
  const { apply } = await prepare({
    pdll: `Constraint mine(v: Value); Constraint theirs(v: Value);
      Pattern Low with benefit(1) { let r = op<arith.addi>(x: theirs, y: Value); replace r with x; }
      Pattern High with benefit(5) { let r = op<arith.addi>(x: Value, y: mine); replace r with y; }
      Pattern Unrelated with benefit(9) => erase op<arith.muli>;`,
    constraints: { mine: () => true, theirs: () => true },
  });
  expect(apply({ trace: true }).steps).toMatchObject([
    {
      name: "High",
      alsoMatched: [{ name: "Low", benefit: 1 }],
      calls: [{ name: "mine", arguments: ["%arg1"], succeeded: true }],
    },
  ]);
});

test("the bindings of a multi-root match are those of the ops that it rewrote", async () => {
  const [{ bindings }] = (await traced(caseJob("rewrites/16"))).steps;
  const lineOf = (handle) => bindings.find(({ name }) => name === handle).op.line;
  expect([lineOf("%div"), lineOf("%rem")]).toEqual([3, 5]);
});

test("built-in work is attributed too", async () => {
  const { steps } = await traced({
    ir: `func.func @f(%x: i32) -> i32 {
      %dead = arith.muli %x, %x : i32
      %zero = arith.constant 0 : i32
      %sum = arith.addi %x, %zero : i32
      return %sum : i32
    ^unreachable:
      return %x : i32
    }`,
    patterns: "",
    pipeline: "builtin.module(cse)",
  });
  expect(steps.map(({ kind, name, erased }) => [kind, name, names(erased)])).toEqual([
    ["constant", "arith.constant", []],
    ["fold", "arith.addi", ["arith.addi"]],
    ["dce", "arith.constant", ["arith.constant"]],
    ["dce", "arith.muli", ["arith.muli"]],
    ["region", "simplify", ["func.return"]],
    ["pass", "cse", []],
  ]);
});

test("names stay put, so that a step changes only its own lines", async () => {
  const result = await traced({
    ir: `func.func @f(%x: i32) -> i32 {
      %a = "t.nop"(%x) : (i32) -> i32
      %b = arith.muli %a, %x : i32
      %c = arith.subi %b, %x : i32
      return %c : i32
    }`,
    patterns: "Pattern => replace op<t.nop>(x: Value) with x;",
    patternLanguage: "pdll",
  });
  const replay = new TraceReplay(result);
  const after = [
    "%1 = arith.muli %arg0, %arg0 : i32",
    "%2 = arith.subi %1, %arg0 : i32",
    "return %2 : i32",
  ];
  expect(bodyOf(replay.irAt(1))).toEqual(after);
  expect(bodyOf(replay.irAt(0)).slice(2)).toEqual(after.slice(1));
  expect(replay.frameAt(0).lines.get(result.steps[0].root.id)).toEqual({ first: 3, last: 3 });
  expect(() => replay.irAt(2)).toThrow(RangeError);
});

test("the size of a step does not depend on the size of the module", async () => {
  const stepSize = async (others) => {
    const padding = Array.from({ length: others }, () => `"t.other"() : () -> ()`).join("\n");
    const ir = addition.replace("return", `${padding}\nreturn`);
    const patterns =
      "Pattern => replace op<arith.addi>(x: Value, y: Value) with op<arith.muli>(x, y);";
    const { steps } = await traced({ ir, patterns, patternLanguage: "pdll" });
    return steps.map(({ edits }) => edits.length);
  };
  // The block's link, the new op and its user.
  expect([await stepSize(1), await stepSize(5000)]).toEqual([[3], [3]]);
});

test("a nested pass is one step for each function", async () => {
  const { ctx, module } = await prepare({ ir: `${addition}\n${addition.replace("@f", "@g")}` });
  const { steps } = PassManager.parse(ctx, "builtin.module(func.func(cse))").run(module, {
    trace: true,
  });
  expect(steps.map(({ name, root }) => [name, root.line])).toEqual([
    ["cse", 1],
    ["cse", 5],
  ]);
});

test("a result with no trace, or one of a later version, is refused", async () => {
  const result = await traced({ ir: addition });
  expect(() => new TraceReplay({ steps: [] })).toThrow(/set the option 'trace'/);
  expect(() => new TraceReplay({ ...result, traceStart: { version: 2 } })).toThrow(/upgrade/);
});
