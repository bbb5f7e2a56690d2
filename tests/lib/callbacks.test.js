import {
  Attribute,
  applyPatternsGreedily,
  Builder,
  Context,
  IntegerAttr,
  IntegerType,
  MLIRError,
  Module,
  Operation,
  PassManager,
  PDLModule,
  RewritePatternSet,
  Value,
} from "mlir-lab";
import { describe, expect, test } from "vitest";
import { findOp } from "../support/contexts.js";
import { addition, bodyOf, onAddition, prepare, thrownBy } from "../support/rewriting.js";

const replaceWithCall = onAddition(
  `%v = apply_native_rewrite "f"(%x : !pdl.value) : !pdl.value
   replace %root with (%v : !pdl.value)`,
);
const constrained = (call) => onAddition("replace %root with (%x : !pdl.value)", call);
const checksX = constrained(`apply_native_constraint "c"(%x : !pdl.value)`);

describe("arguments and results", () => {
  test("every kind goes in and comes out", async () => {
    let received;
    const { module, apply } = await prepare({
      ir: `%a, %b = "t.source"() : () -> (i8, i16)
           "t.old"(%a, %b) {k = 7 : i64} : (i8, i16) -> ()`,
      pdll: `Rewrite f(op: Op, v: Value, vs: ValueRange, t: Type, ts: TypeRange, a: Attr)
               -> (Op, Value, ValueRange, Type, TypeRange, Attr);
             Pattern {
               let ts: TypeRange; let t: Type;
               let source = op<t.source> -> (ts);
               let root = op<t.old>(source.0, v: Value<t>) {k = a: Attr};
               rewrite root with {
                 let r = f(root, v, source, t, ts, a);
                 op<t.new>(r.1, r.2) {k = r.5} -> (r.3, r.4);
                 erase r.0;
               };
             }`,
      rewrites: {
        f(_rewriter, op, value, values, type, types, attribute) {
          received = [
            op instanceof Operation,
            value instanceof Value,
            values.length,
            `${type}`,
            `${types}`,
          ];
          const next = IntegerAttr.get(attribute.type, attribute.value + 1n);
          return [op, value, values.toReversed(), "f32", types.toReversed(), next];
        },
      },
    });
    apply();
    expect(received).toEqual([true, true, 2, "i16", "i8,i16"]);
    expect(module.body.operations.map(String).at(-1)).toBe(
      `%1:3 = "t.new"(%0#1, %0#1, %0#0) {k = 8 : i64} : (i16, i16, i8) -> (f32, i16, i8)`,
    );
  });

  test("an op that a function builds can be its result", async () => {
    const f = (rewriter, x) => rewriter.create("arith.muli", { operands: [x, x] });
    const { module, apply } = await prepare({ pdl: replaceWithCall, rewrites: { f } });
    apply();
    expect(bodyOf(module)).toEqual(["%0 = arith.muli %arg0, %arg0 : i32", "return %0 : i32"]);
  });

  test("an external rewrite gets the root and does the replacing", async () => {
    const pdl = onAddition("").replace(
      /rewrite %root \{.*?\}/s,
      `rewrite %root with "f"(%y : !pdl.value)`,
    );
    const f = (rewriter, root, y) => rewriter.replaceOp(root, [y]);
    const { module, apply } = await prepare({ pdl, rewrites: { f } });
    apply();
    expect(bodyOf(module)).toEqual(["return %arg1 : i32"]);
  });

  test.each([
    [true, "", "return %arg0 : i32"],
    [false, "", "return %0 : i32"],
    [true, "{isNegated = true}", "return %0 : i32"],
    [false, "{isNegated = true}", "return %arg0 : i32"],
  ])("a constraint that says %s %s", async (answer, negation, last) => {
    const pdl = constrained(`apply_native_constraint "c"(%x : !pdl.value) ${negation}`);
    const { module, apply } = await prepare({ pdl, constraints: { c: () => answer } });
    apply();
    expect(bodyOf(module).at(-1)).toBe(last);
  });

  test.each([
    ["yes", (x, y) => [[x], y], "return %arg1 : i32"],
    ["no", () => false, "return %0 : i32"],
  ])("a constraint with two results says %s", async (_, c, last) => {
    const pdl = onAddition(
      "replace %root with (%r#1 : !pdl.value)",
      `%r:2 = apply_native_constraint "c"(%x, %y : !pdl.value, !pdl.value) : !pdl.range<value>, !pdl.value`,
    );
    const { module, apply } = await prepare({ pdl, constraints: { c } });
    expect(apply().converged).toBe(true);
    expect(bodyOf(module).at(-1)).toBe(last);
  });

  test("false from a rewrite function drops the whole step, and the next pattern gets its turn", async () => {
    const dropped = onAddition(
      `%new = operation "t.leftover"(%x : !pdl.value)
       "pdl.replace"(%root, %x) <{operandSegmentSizes = array<i32: 1, 0, 1>}> : (!pdl.operation, !pdl.value) -> ()
       apply_native_rewrite "f"(%x : !pdl.value)`,
    );
    const second = onAddition("replace %root with (%y : !pdl.value)").replace(
      "@p : benefit(1)",
      "@q : benefit(0)",
    );
    const { module, apply } = await prepare({
      pdl: dropped + second,
      rewrites: { f: () => false },
    });
    const { steps } = apply({ trace: true });
    expect(bodyOf(module)).toEqual(["return %arg1 : i32"]);
    expect(steps.map(({ name, alsoMatched }) => [name, alsoMatched])).toEqual([["q", []]]);
  });

  test("two modules may each have their own function of one name", async () => {
    const { ctx, module } = await prepare({
      ir: addition.replace("return %r", "%s = arith.muli %r, %b : i32\n return %s"),
    });
    const first = PDLModule.parse(ctx, replaceWithCall).registerRewriteFunction("f", (_, x) => x);
    const second = PDLModule.parse(ctx, replaceWithCall.replace("addi", "muli"));
    second.registerRewriteFunction("f", (rewriter, x) =>
      rewriter.create("t.second", { operands: [x], results: ["i32"] }),
    );
    applyPatternsGreedily(module, new RewritePatternSet(ctx).addPDL(first).addPDL(second).freeze());
    expect(bodyOf(module)).toEqual([`%0 = "t.second"(%arg0) : (i32) -> i32`, "return %0 : i32"]);
  });
});

describe("a mistake in a callback is a located error, and the IR is as it was", () => {
  const foreign = (x) => findOp(Module.parse(x.context, addition), "arith.addi").result;
  const rootOf = (x) => x.users[0];

  test.each([
    ["returns nothing", () => {}, /returned undefined, but must return a Value/],
    ["returns null", () => null, /returned null/],
    ["returns an attribute", (_, x) => Attribute.parse(x.context, "1"), /returned an IntegerAttr/],
    ["returns too many", (_, x) => [x, x], /returned an array of 2/],
    ["returns a number", () => 5, /returned the number 5/],
    ["is async", async () => Promise.reject(new Error("late")), /cannot be async/],
    ["returns a value of another module", (_, x) => foreign(x), /another module/],
    [
      "uses a value of another module",
      (b, x) => b.create("t.a", { operands: [foreign(x)] }),
      /another module/,
    ],
    [
      "throws a string",
      () => {
        throw "oops";
      },
      /threw the string "oops"/,
    ],
    [
      "recurses for ever",
      function f() {
        return f();
      },
      /call stack/,
    ],
    [
      "erases what is used",
      (b, x) => b.eraseOp(rootOf(x)),
      /still used by 'func.return' on line 3/,
    ],
    ["disposes of the context", (_, x) => x.context.dispose(), /cannot dispose/],
    [
      "loads a dialect",
      (_, x) => x.context.loadIRDL("irdl.dialect @d {}"),
      /cannot load a dialect/,
    ],
    [
      "runs passes",
      (_, x) => PassManager.parse(x.context, "func.func(cse)").run(rootOf(x).parent),
      /cannot run passes/,
    ],
    [
      "applies patterns",
      (_, x) => applyPatternsGreedily(rootOf(x).parent, new RewritePatternSet(x.context).freeze()),
      /cannot apply/,
    ],
    [
      "changes another module",
      (_, x) => Builder.atEnd(Module.create(x.context).body).create("t.a"),
      /outside the 'builtin.module'/,
    ],
  ])("a rewrite function that %s", async (_, f, message) => {
    const { module, before, apply } = await prepare({ pdl: replaceWithCall, rewrites: { f } });
    const [error] = thrownBy(apply).diagnostics;
    expect(error.message).toMatch(/^rewrite function 'f' of pattern 'p'/);
    expect(error.message).toMatch(message);
    expect([error.line, error.notes[0].file, error.notes[0].line]).toEqual([8, "<input>", 2]);
    expect(module.toString()).toBe(before);
  });

  test.each([
    ["returns a number", () => 1, /must return true or false/],
    ["returns nothing", () => {}, /returned undefined/],
    ["erases an op", (x) => rootOf(x).next.erase(), /read-only in a constraint/],
    ["sets an operand", (x) => rootOf(x).setOperand(1, x), /read-only in a constraint/],
  ])("a constraint that %s", async (_, c, message) => {
    const { module, before, apply } = await prepare({ pdl: checksX, constraints: { c } });
    const [error] = thrownBy(apply).diagnostics;
    expect([error.message, error.line]).toEqual([expect.stringMatching(message), 6]);
    expect(module.toString()).toBe(before);
  });

  test("the exception is the cause, and the context goes on working", async () => {
    const boom = new Error("boom");
    let fails = true;
    const f = (_, x) => {
      if (fails) throw boom;
      return x;
    };
    const { module, apply } = await prepare({ pdl: replaceWithCall, rewrites: { f } });
    const error = thrownBy(apply);
    expect([error instanceof MLIRError, error.cause]).toEqual([true, boom]);
    fails = false;
    apply();
    expect(bodyOf(module)).toEqual(["return %arg0 : i32"]);
  });

  test("a result from another context is refused", async () => {
    using other = await Context.create();
    const pdl = onAddition(`%u = apply_native_rewrite "f"(%x : !pdl.value) : !pdl.type`);
    const { apply } = await prepare({
      pdl,
      rewrites: { f: () => IntegerType.getSignless(other, 32) },
    });
    expect(apply).toThrow(/belongs to another context/);
  });

  test("the module and the patterns cannot be disposed of under the driver", async () => {
    const refusals = [];
    const c = () => {
      refusals.push(
        thrownBy(() => module.dispose()).message,
        thrownBy(() => frozen.dispose()).message,
      );
      return true;
    };
    const { module, freeze } = await prepare({ pdl: checksX, constraints: { c } });
    const frozen = freeze();
    applyPatternsGreedily(module, frozen);
    expect(refusals).toEqual([
      expect.stringMatching(/cannot dispose/),
      expect.stringMatching(/cannot dispose/),
    ]);
  });

  test("a function that changes nothing does not converge", async () => {
    const pdl = onAddition(`apply_native_rewrite "f"(%x : !pdl.value)`);
    const { converged, diagnostics } = (await prepare({ pdl, rewrites: { f() {} } })).apply();
    expect([converged, diagnostics[0].message]).toEqual([
      false,
      expect.stringMatching(/10 scans.*pattern 'p'/),
    ]);
  });
});

describe("registration", () => {
  test("a misspelt name does not call another function", async () => {
    const { freeze } = await prepare({ pdl: replaceWithCall, rewrites: { g: () => false } });
    expect(freeze).toThrow(
      /8:10: error: pattern 'p' calls the rewrite function 'f', which is not registered/,
    );
  });

  test("a constraint registered as a rewrite function is named as such", async () => {
    const { freeze } = await prepare({ pdl: checksX, rewrites: { c: () => true } });
    expect(freeze).toThrow(/registered as the other kind.*registerConstraintFunction/);
  });

  test("a name cannot be registered twice", async () => {
    const pdl = PDLModule.parse((await prepare({})).ctx, "").registerRewriteFunction("f", () => {});
    expect(() => pdl.registerRewriteFunction("f", () => {})).toThrow(/'f' is already registered/);
  });
});
