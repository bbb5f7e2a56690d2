import {
  Attribute,
  applyPatternsGreedily,
  IntegerAttr,
  Module,
  TraceReplay,
  UnitAttr,
  walkAndApplyPatterns,
} from "mlir-lab";
import { describe, expect, test } from "vitest";
import { findOp } from "../support/contexts.js";
import { addition, bodyOf, onAddition, prepare, thrownBy } from "../support/rewriting.js";

const toOperand = (index) => (op, rewriter) => {
  rewriter.replaceOp(op, [op.operands[index]]);
  return true;
};

const branch = `func.func @f(%c: i1, %a: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %m = arith.muli %a, %a : i32
    scf.yield %m : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}`;

/** Applies patterns, and checks that the trace tells the same story as the module. */
async function rewritten(setup, options) {
  const { ctx, module, apply } = await prepare(setup);
  const result = apply({ ...options, trace: true });
  const replayed = new TraceReplay(result).irAt(result.steps.length);
  expect(Module.parse(ctx, replayed).toString()).toBe(module.toString());
  expect(result.converged).toBe(true);
  return bodyOf(module);
}

describe("order", () => {
  const pdl = onAddition("replace %root with (%y : !pdl.value)");

  test.each([
    [0, "return %arg1 : i32"],
    [1, "return %arg0 : i32"],
    [2, "return %arg0 : i32"],
  ])("a JavaScript pattern of benefit %i against PDL of benefit 1", async (benefit, expected) => {
    const patterns = [["arith.addi", toOperand(0), { benefit }]];
    expect(await rewritten({ pdl, patterns })).toEqual([expected]);
  });

  test("one that returns false leaves the op to the next", async () => {
    const patterns = [[null, () => false, { benefit: 9 }]];
    expect(await rewritten({ pdl, patterns })).toEqual(["return %arg1 : i32"]);
  });

  test("a walk visits each op once, in post-order, and does not fold", async () => {
    const visited = [];
    const visit = (op, rewriter) => {
      visited.push(op.name);
      if (op.name !== "arith.muli") return false;
      const zero = rewriter.create("arith.constant", {
        attributes: { value: IntegerAttr.get(op.result.type, 0) },
      });
      rewriter.replaceOp(op, rewriter.create("arith.muli", { operands: [op.operands[0], zero] }));
      return true;
    };
    const { module, freeze } = await prepare({ ir: branch, patterns: [[null, visit]] });
    expect(walkAndApplyPatterns(module, freeze()).converged).toBe(true);
    expect(visited).toEqual([
      "arith.muli",
      "scf.yield",
      "scf.yield",
      "scf.if",
      "func.return",
      "func.func",
    ]);
    expect(bodyOf(module)).toContain("%1 = arith.muli %arg1, %c0_i32 : i32");
  });

  test("a walk leaves out an op that an earlier step has erased", async () => {
    const eraseNext = (op, rewriter) => {
      rewriter.eraseOp(op.next);
      return true;
    };
    const ir = `"t.a"() {n = 1} : () -> ()\n"t.a"() {n = 2} : () -> ()`;
    const { module, freeze } = await prepare({ ir, patterns: [["t.a", eraseNext]] });
    walkAndApplyPatterns(module, freeze());
    expect(module.body.operations.map((op) => op.attributes.get("n").value)).toEqual([1n]);
  });
});

describe("the rewriter", () => {
  test("erases each block of an op once, successors first", async () => {
    const ir = `%v = "t.value"() : () -> i1
      "t.outer"() ({
        "t.entry"(%v)[^a, ^b, ^loop] : (i1) -> ()
      ^a:
        "t.a"(%v)[^end] : (i1) -> ()
      ^b:
        "t.b"(%v)[^a, ^end] : (i1) -> ()
      ^loop:
        "t.loop"(%v)[^loop] : (i1) -> ()
      ^unreachable:
        "t.unreachable"(%v)[^end] : (i1) -> ()
      ^end:
        "t.end"(%v) : (i1) -> ()
      }) : () -> ()`;
    const erase = (op, rewriter) => {
      rewriter.eraseOp(op);
      return true;
    };
    const { module, apply } = await prepare({ ir, patterns: [["t.outer", erase]] });
    const { steps } = apply({ trace: true, regionSimplification: "disabled" });
    expect(steps[0].erased.map(({ name }) => name.slice(2)).join(" ")).toBe(
      "end a b loop entry unreachable outer",
    );
    expect(findOp(module, "t.value").result.uses).toEqual([]);
  });

  test("modifies in place", async () => {
    const mark = (op, rewriter) => {
      if (op.attributes.has("seen")) return false;
      rewriter.modifyOpInPlace(op, () => {
        op.attributes.set("seen", UnitAttr.get(op.context));
        op.setOperand(0, op.operands[1]);
      });
      return true;
    };
    expect(await rewritten({ patterns: [["arith.addi", mark]] })).toEqual([
      "%0 = arith.addi %arg1, %arg1 {seen} : i32",
      "return %0 : i32",
    ]);
  });

  test("moves an op out of a region", async () => {
    const hoist = (op, rewriter) => {
      if (op.parent.name !== "scf.if") return false;
      rewriter.moveOpBefore(op, op.parent);
      return true;
    };
    expect(
      (await rewritten({ ir: branch, patterns: [["arith.muli", hoist]] })).slice(0, 3),
    ).toEqual([
      "%0 = arith.muli %arg1, %arg1 : i32",
      "%1 = scf.if %arg0 -> (i32) {",
      "scf.yield %0 : i32",
    ]);
  });

  test("inlines blocks", async () => {
    const speculate = (op, rewriter) => {
      const yielded = op.regions.map(({ blocks: [block] }) => {
        const [value] = block.terminator.operands;
        rewriter.eraseOp(block.terminator);
        rewriter.inlineBlockBefore(block, op);
        return value;
      });
      rewriter.replaceOp(
        op,
        rewriter.create("arith.select", { operands: [op.operands[0], ...yielded] }),
      );
      return true;
    };
    expect(await rewritten({ ir: branch, patterns: [["scf.if", speculate]] })).toEqual([
      "%0 = arith.muli %arg1, %arg1 : i32",
      "%1 = arith.select %arg0, %0, %arg1 : i32",
      "return %1 : i32",
    ]);
  });

  function lowerToBranches(op, rewriter) {
    const { block: head, context } = op;
    const tail = rewriter.splitBlock(op.next);
    const join = rewriter.createBlock(head.region, ["i32"], { before: tail });
    rewriter.mergeBlocks(tail, join);
    const successors = op.regions.map((region) => {
      const [block] = region.blocks;
      const { terminator } = block;
      rewriter.inlineRegionBefore(region, join);
      rewriter
        .setInsertionPoint(terminator)
        .create("cf.br", { operands: terminator.operands, successors: [join] });
      rewriter.eraseOp(terminator);
      return block;
    });
    const attributes = { operandSegmentSizes: Attribute.parse(context, "array<i32: 1, 0, 0>") };
    rewriter
      .setInsertionPoint(op)
      .create("cf.cond_br", { operands: op.operands, successors, attributes });
    rewriter.replaceOp(op, join.arguments);
    return true;
  }

  test("splits blocks and inlines regions, as the lowering of scf to cf does", async () => {
    const setup = { ir: branch, patterns: [["scf.if", lowerToBranches]] };
    expect((await rewritten(setup)).map((line) => line.replace(/ +\/\/.*/, ""))).toEqual([
      "cf.cond_br %arg0, ^bb1, ^bb2",
      "^bb1:",
      "%0 = arith.muli %arg1, %arg1 : i32",
      "cf.br ^bb3(%0 : i32)",
      "^bb2:",
      "cf.br ^bb3(%arg1 : i32)",
      "^bb3(%1: i32):",
      "return %1 : i32",
    ]);
  });

  test("all of that is undone if the pattern then throws, and old handles live again", async () => {
    const giveUp = (op, rewriter) => {
      lowerToBranches(op, rewriter);
      expect(op.isValid).toBe(false);
      throw new Error("second thoughts");
    };
    const { module, before, apply } = await prepare({ ir: branch, patterns: [["scf.if", giveUp]] });
    const original = findOp(module, "scf.if");
    expect(apply).toThrow(/pattern 'giveUp', on this 'scf.if', threw Error: second thoughts/);
    expect([module.toString(), original.name]).toEqual([before, "scf.if"]);
  });

  test("builds an op with a region, and clones into it", async () => {
    const wrap = (op, rewriter) => {
      if (op.parent.name !== "func.func") return false;
      const outer = rewriter.create("scf.execute_region", { results: ["i32"], regions: 1 });
      rewriter.setInsertionPointToEnd(rewriter.createBlock(outer.regions[0]));
      rewriter.create("scf.yield", { operands: [rewriter.clone(op)] });
      rewriter.replaceOp(op, outer);
      return true;
    };
    expect(await rewritten({ patterns: [["arith.addi", wrap]] })).toEqual([
      "%0 = scf.execute_region -> i32 {",
      "%1 = arith.addi %arg0, %arg1 : i32",
      "scf.yield %1 : i32",
      "}",
      "return %0 : i32",
    ]);
  });

  test("works inside one function, and leaves the others alone", async () => {
    const ir = `${addition}\n${addition.replace("@f", "@g")}`;
    const { module, freeze } = await prepare({ ir, patterns: [["arith.addi", toOperand(0)]] });
    applyPatternsGreedily(module.body.operations[1], freeze());
    expect(module.body.operations.map((op) => op.toString().includes("addi"))).toEqual([
      true,
      false,
    ]);
    expect(() => applyPatternsGreedily(findOp(module, "arith.addi"), freeze())).toThrow(
      /isolated from above/,
    );
  });
});

describe("mistakes are errors that name the pattern, and leave the IR as it was", () => {
  const change = (op, rewriter) => rewriter.replaceOp(op, [op.operands[0]]);
  const doing = (work) => (op, rewriter) => {
    work(op, rewriter);
    return true;
  };

  test.each([
    ["claims success with no change", () => true, /returned true but changed nothing/],
    [
      "changes and returns false",
      (op, b) => change(op, b) ?? false,
      /changed the IR but returned false/,
    ],
    ["returns nothing", change, /returned undefined, but must return true/],
    ["reads its root after replacing it", (op, b) => change(op, b) ?? op.name, /the op was erased/],
    [
      "creates after replacing",
      doing((op, b) => change(op, b) ?? b.create("t.a")),
      /replaced or erased/,
    ],
    [
      "gives too many values",
      doing((op, b) => b.replaceOp(op, op.operands)),
      /1 result, with 2 values/,
    ],
    ["replaces an op with itself", doing((op, b) => b.replaceOp(op, op)), /its own result/],
    ["misspells an op", doing((_, b) => b.create("arith.mull")), /did you mean 'arith.mul[if]'/],
    ["moves an op into itself", doing((op, b) => b.moveOpBefore(op.parent, op)), /into itself/],
    [
      "moves an op past its user",
      (op, b) => op.next !== null && doing(() => b.moveOpAfter(op, op.next))(op, b),
      /leaves invalid IR/,
    ],
    ["erases the module", doing((op, b) => b.eraseOp(op.parent.parent)), /top-level module/],
    [
      "erases a block that is used",
      doing((op, b) => b.eraseBlock(b.splitBlock(op.next) && op.block)),
      /still uses/,
    ],
    [
      "calls a missing function",
      doing((op, b) => {
        const attributes = { callee: Attribute.parse(op.context, "@missing") };
        b.replaceOp(op, b.create("func.call", { attributes, results: ["i32"] }));
      }),
      /leaves invalid IR: .*does not reference a valid function/,
    ],
    [
      "makes a constant with no value",
      doing((_, b) => b.create("arith.constant", { results: ["i32"] })),
      /requires attribute 'value'/,
    ],
  ])("a pattern that %s", async (_, pattern, message) => {
    const { module, before, apply } = await prepare({
      patterns: [["arith.addi", pattern, { name: "Mine" }]],
    });
    const [error] = thrownBy(apply).diagnostics;
    expect(error.message).toMatch(/^pattern 'Mine'/);
    expect([error.message, error.line]).toEqual([expect.stringMatching(message), 2]);
    expect(module.toString()).toBe(before);
  });

  test("a refused change that the pattern catches does no harm", async () => {
    const careful = (op, rewriter) =>
      thrownBy(() => rewriter.eraseOp(op)) && toOperand(1)(op, rewriter);
    expect(await rewritten({ patterns: [["arith.addi", careful]] })).toEqual([
      "return %arg1 : i32",
    ]);
  });

  test("a rewriter cannot be kept", async () => {
    let kept;
    const keep = (_, rewriter) => {
      kept = rewriter;
      return false;
    };
    (await prepare({ patterns: [["arith.addi", keep]] })).apply();
    expect(() => kept.create("t.a")).toThrow(/cannot be kept/);
  });
});
