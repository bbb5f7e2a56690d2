import { readFileSync } from "node:fs";
import { Module, PassManager, run, TraceReplay, walkAndApplyPatterns } from "mlir-lab";
import { expect, test } from "vitest";
import { formatSteps } from "../../web/cli/jobs/reports.ts";
import { caseJob } from "../support/cases.js";
import { narrowing } from "../support/narrowing.js";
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
  const later = { ...result, traceStart: { ...result.traceStart, version: 3 } };
  expect(() => new TraceReplay(later)).toThrow(/upgrade/);
});

test("a stored trace of version 1 replays as it did", () => {
  const { trace, frames } = JSON.parse(
    readFileSync(new URL("version-1/trace.json", import.meta.url)),
  );
  const replay = new TraceReplay(trace);
  expect(trace.traceStart.version).toBe(1);
  expect(frames.map((_, step) => replay.irAt(step))).toEqual(frames);
  expect(replay.textAt(0, trace.steps[0].root.id)).toMatch(/^%\w+ = arith\./);
  expect(() => replay.nodesAt(0)).toThrow(/version 1/);
});

const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const always = (edit) => (op, rewriter) => {
  edit(op, rewriter);
  return true;
};

const ladder = (count) => `func.func @f(%c: i1) { cf.br ^b0
  ${range(count, (i) => `^b${i}: cf.cond_br %c, ^b${i + 1}, ^b${count}`).join("\n")}
  ^b${count}: return }`;

// Each value is an operand twice, far apart, of an op whose text is not ASCII.
const gathering = (count) => {
  const values = range(count, (i) => `%v${i}`);
  return `${values.map((value) => `${value} = "t.old"() : () -> i32`).join("\n")}
    "t.all"(${values}, ${values}) {a = #t.a<"é😀">} : (${range(2 * count, () => "i32")}) -> ()`;
};

test.each([
  [
    "replace a branch",
    ladder,
    "cf.cond_br",
    (op, rewriter) => {
      rewriter.create("cf.br", { successors: [op.successors[0]] });
      rewriter.eraseOp(op);
    },
  ],
  [
    "split a block",
    ladder,
    "cf.cond_br",
    (op, rewriter) => {
      const { block } = op;
      const tail = rewriter.splitBlock(op);
      rewriter.setInsertionPointToEnd(block);
      rewriter.create("cf.br", { successors: [tail] });
    },
  ],
  [
    "replace operands, and their types",
    gathering,
    "t.old",
    (op, rewriter) => rewriter.replaceOp(op, rewriter.create("t.new", { results: ["index"] })),
  ],
])("steps that %s do not grow with the IR", async (_, makeIR, root, edit) => {
  const largestStep = async (count) => {
    const { ctx, module, freeze } = await prepare({
      ir: makeIR(count),
      patterns: [[root, always(edit)]],
    });
    const trace = walkAndApplyPatterns(module, freeze(), { trace: true });
    expect(trace.steps).toHaveLength(count);
    expect(String(Module.parse(ctx, new TraceReplay(trace).irAt(count)))).toBe(String(module));
    return Math.max(...trace.steps.map(({ edits }) => JSON.stringify(edits).length));
  };
  expect(await largestStep(400)).toBeLessThan(1.5 * (await largestStep(40)));
});

test("labels and their predecessors read as MLIR prints them", async () => {
  const { module, apply } = await prepare({
    ir: `func.func @f(%c: i1) {
      cf.cond_br %c, ^a, ^b(%c : i1)
    ^a:
      cf.br ^b(%c : i1)
    ^b(%v: i1):
      return
    ^unreachable:
      return
    }`,
  });
  const replay = new TraceReplay(apply({ trace: true, dce: false }));
  expect(replay.irAt(0)).toBe(module.toString());
});

test.each([
  ["func.func", "func.func @f(%a: i32, %b: i32) { return }"],
  ["llvm.func", "llvm.func @f(%a: i32, %b: i32) { llvm.return }"],
])("a %s is traced while its entry block does not fit its type", async (root, ir) => {
  const types = [["i32"], ["i32", "i32", "i32"], ["i32", "i32"]];
  const replaceEntry = (op, rewriter) => {
    if (types.length === 0) return false;
    const [old] = op.regions[0].blocks;
    const entry = old.createBefore(types.shift());
    rewriter.mergeBlocks(
      old,
      entry,
      old.arguments.map(() => entry.arguments[0]),
    );
    return true;
  };
  const { apply } = await prepare({ ir, patterns: [[root, replaceEntry]] });
  const replay = new TraceReplay(apply({ trace: true }));
  const shapeAt = (step) => [
    replay.irAt(step).includes(`"${root}"`),
    replay.irAt(step).match(/%arg/g).length,
  ];
  expect([1, 2, 3].map(shapeAt)).toEqual([
    [true, 1],
    [true, 3],
    [false, 2],
  ]);
});

test("an invalid op inside a clone is printed in the generic form", async () => {
  const edits = [
    (op, rewriter) => {
      const sum = op.regions[0].blocks[0].operations[0];
      sum.setOperands([]);
      rewriter.clone(op);
      rewriter.eraseOp(op);
    },
    (op, rewriter) => rewriter.eraseOp(op),
  ];
  const { apply } = await prepare({
    ir: `"t.outer"() ({ ^entry(%x: i32):
      %sum = arith.addi %x, %x : i32
      "t.end"(%sum) : (i32) -> ()
    }) : () -> ()`,
    patterns: [["t.outer", always((op, rewriter) => edits.shift()(op, rewriter))]],
  });
  expect(new TraceReplay(apply({ trace: true })).irAt(1)).toContain('"arith.addi"()');
});

test("each step has its use-def graph, valid or not", async () => {
  const replay = new TraceReplay(
    await run({ ...narrowing, options: { topDown: true, trace: true } }),
  );
  const nodes = replay.nodesAt(1);
  const nameOf = (id) => nodes.find((node) => node.id === id).name;
  expect(nodes.map(({ name, line, operands }) => [name, line, ...operands.map(nameOf)])).toEqual([
    ["builtin.module", 1],
    ["func.func", 2],
    ["arith.extsi", 3, "%arg1"],
    ["arith.muli", 4, "%arg0", "arith.extsi"],
    ["arith.trunci", 5, "arith.muli"],
    ["func.return", 6, "arith.trunci"],
    ["%arg1", 2],
    ["%arg0", 2],
  ]);
});

test("the command shows only the change in an op that is very long", () => {
  const operands = range(300, (i) => `%v${i}`).join(", ");
  const op = { id: 1, name: "t.all", file: "", line: 0, column: 0 };
  const step = { kind: "fold", name: "t.all", root: op, created: [], erased: [], modified: [op] };
  const edits = [[1, 0, `;;t.all\nt.all ${operands.replace("%v200", "%new")}`]];
  const [, before, after] = formatSteps({
    traceStart: { version: 2, root: 1, edits: [[1, 0, `;;t.all\nt.all ${operands}`]] },
    steps: [{ ...step, edits }],
  }).split("\n");
  expect(before).toMatch(/^ {2}- \.\.\..{1,50}%v199, %v200, %v201.{1,150}\.\.\.$/);
  expect(after).toMatch(/^ {2}\+ \.\.\..{1,50}%v199, %new, %v201.{1,150}\.\.\.$/);
});
