// Each of MLIR's interfaces, by what MLIR does once it has a model, and does not do without one.

import {
  Attribute,
  applyPatternsGreedily,
  Builder,
  ConditionallySpeculatable,
  DataLayoutTypeInterface,
  InferTypeOpInterface,
  MemoryEffectOpInterface,
  Module,
  PDLModule,
  RankedTensorType,
  RewritePatternSet,
  run,
  ShapedType,
  Type,
  VerifiableTensorEncoding,
} from "mlir-lab";
import { StructType } from "mlir-lab/dialects/llvm";
import { describe, expect, test } from "vitest";
import { findOp } from "../support/contexts.js";
import {
  afterPasses,
  boxing,
  deadNeg,
  failureOf,
  negInLoop,
  opNames,
  pure,
  toy,
  toyContext,
} from "./toy.js";

const countNegs = (module) => opNames(module).filter((name) => name === "toy.neg").length;

/** With `undefined`, the op gets no model. */
async function withEffects(getEffects, speculatability) {
  const { ctx } = await toyContext((registry) => {
    if (getEffects) registry.addOpInterface("toy.neg", MemoryEffectOpInterface, { getEffects });
    if (!speculatability) return;
    registry.addOpInterface("toy.neg", ConditionallySpeculatable, {
      getSpeculatability: () => speculatability,
    });
  });
  return ctx;
}

describe("MemoryEffectOpInterface", () => {
  test.each([
    ["no model", undefined, 1],
    ["no effects", () => [], 0],
    ["a read", (op) => [{ kind: "read", value: op.operands[0] }], 0],
    ["a write", (op) => [{ kind: "write", value: op.operands[0] }], 1],
    ["the allocation of its result", (op) => [{ kind: "allocate", value: op.results[0] }], 0],
    ["some other allocation", () => [{ kind: "allocate" }], 1],
    ["a read and a free", () => [{ kind: "read" }, { kind: "free" }], 1],
  ])("an unused op with %s", async (_, getEffects, left) => {
    const ctx = await withEffects(getEffects);
    expect(countNegs(afterPasses(ctx, deadNeg, "canonicalize"))).toBe(left);
    expect(countNegs(afterPasses(ctx, deadNeg, "cse"))).toBe(left);
    const module = Module.parse(ctx, deadNeg);
    applyPatternsGreedily(module, new RewritePatternSet(ctx).freeze());
    expect(countNegs(module)).toBe(left);
  });

  test("remove-dead-values removes a chain of ops whose model looks at their operands", async () => {
    const ctx = await withEffects((op) =>
      `${op.operands[0].type}` === "i32" ? [] : [{ kind: "write" }],
    );
    const text = deadNeg.replace("return", `%1 = "toy.neg"(%0) : (i32) -> i32\n return`);
    expect(countNegs(afterPasses(ctx, text, "remove-dead-values"))).toBe(0);
  });

  test("is asked about each op", async () => {
    const ctx = await withEffects((op) => (op.attributes.has("loud") ? [{ kind: "write" }] : []));
    const text = deadNeg.replace("return", `%1 = "toy.neg"(%x) {loud} : (i32) -> i32\n return`);
    const module = afterPasses(ctx, text, "canonicalize");
    expect(countNegs(module)).toBe(1);
    expect(module.toString()).toContain("{loud}");
  });

  const negs = (between) => `func.func @f(%x: i32, %m: memref<i32>) -> (i32, i32, i32) {
    %0 = "toy.neg"(%x) : (i32) -> i32
    ${between}
    %1 = "toy.neg"(%x) : (i32) -> i32
    %2 = "toy.neg"(%x) {other} : (i32) -> i32
    return %0, %1, %2 : i32, i32, i32
  }`;
  const store = "memref.store %x, %m[] : memref<i32>";

  test.each([
    ["no model", undefined, "", 3],
    ["no effects", () => [], store, 2],
    ["reads", () => [{ kind: "read" }], "", 2],
    ["reads around a store", () => [{ kind: "read" }], store, 3],
    ["writes", () => [{ kind: "write" }], "", 3],
  ])("CSE on equal ops with %s", async (_, getEffects, between, left) => {
    expect(countNegs(afterPasses(await withEffects(getEffects), negs(between), "cse"))).toBe(left);
  });

  test("`of` answers for models and for MLIR's own ops", async () => {
    const ctx = await withEffects(pure.getEffects);
    const module = Module.parse(ctx, negs(store));
    const effectsOf = (name) => MemoryEffectOpInterface.of(findOp(module, name))?.getEffects();
    const memref = findOp(module, "memref.store").operands[1];
    expect(effectsOf("toy.neg")).toEqual([]);
    expect(effectsOf("memref.store")).toEqual([{ kind: "write", value: memref }]);
    expect(effectsOf("func.func")).toBeUndefined();
    const broken = Builder.atEnd(module.body).create("memref.store");
    expect(() => MemoryEffectOpInterface.of(broken).getEffects()).toThrow(/does not verify/);
  });

  test("a bundled op that lacks the interface can be given it", async () => {
    const text = `func.func private @g()\n func.func @f() { call @g() : () -> ()\n return }`;
    const plain = await toyContext();
    const { ctx } = await toyContext((r) =>
      r.addOpInterface("func.call", MemoryEffectOpInterface, pure),
    );
    expect(opNames(afterPasses(plain.ctx, text, "canonicalize"))).toContain("func.call");
    expect(opNames(afterPasses(ctx, text, "canonicalize"))).not.toContain("func.call");
  });
});

describe("ConditionallySpeculatable", () => {
  test.each([
    ["both models", pure.getEffects, "speculatable", "func.func"],
    ["nothing inside to forbid it", pure.getEffects, "recursively-speculatable", "func.func"],
    ["a model that says no", pure.getEffects, "not-speculatable", "scf.for"],
    ["only effects", pure.getEffects, undefined, "scf.for"],
    ["only speculatability", undefined, "speculatable", "scf.for"],
    ["no model", undefined, undefined, "scf.for"],
  ])("an invariant op with %s", async (_, getEffects, speculatability, parent) => {
    const ctx = await withEffects(getEffects, speculatability);
    const module = afterPasses(ctx, negInLoop, "loop-invariant-code-motion");
    expect(findOp(module, "toy.neg").parent.name).toBe(parent);
  });

  test("`of` answers for MLIR's own ops", async () => {
    const text = `func.func @f(%x: i32) { %0 = arith.divui %x, %x : i32
      %1 = arith.addi %x, %x : i32\n return }`;
    const module = Module.parse(await withEffects(), text);
    const ask = (name) => ConditionallySpeculatable.of(findOp(module, name)).getSpeculatability();
    expect([ask("arith.divui"), ask("arith.addi")]).toEqual(["not-speculatable", "speculatable"]);
  });
});

describe("InferTypeOpInterface", () => {
  const inferring = async (model) =>
    (await toyContext((r) => r.addOpInterface("toy.wrap", InferTypeOpInterface, model))).ctx;
  const wrapAs = (type) => deadNeg.replace("neg", "wrap").replace(") -> i32\n", `) -> ${type}\n`);
  const pdl = `pdl.pattern : benefit(1) {
    %x = operand
    %t = type
    %neg = operation "toy.neg"(%x : !pdl.value) -> (%t : !pdl.type)
    rewrite %neg {
      %wrap = operation "toy.wrap"(%x : !pdl.value)
      %box = result 0 of %wrap
      %again = operation "toy.wrap"(%box : !pdl.value)
      erase %neg
    }
  }`;

  test("PDL infers result types", async () => {
    const ctx = await inferring(boxing);
    const module = Module.parse(ctx, deadNeg);
    applyPatternsGreedily(module, PDLModule.parse(ctx, pdl).freeze());
    expect(module.toString()).toContain("(!toy.box<i32>) -> !toy.box<!toy.box<i32>>");
  });

  test("without a model, PDL cannot", async () => {
    const { ctx } = await toyContext();
    expect(() => PDLModule.parse(ctx, pdl).freeze()).toThrow(/InferTypeOpInterface/);
  });

  test("a builder infers from operands and attributes; without a model there is no result", async () => {
    const ctx = await inferring({
      inferReturnTypes: ({ operands, attributes }) => [
        attributes.get("to")?.value ?? operands[0].type,
      ],
    });
    const neg = findOp(Module.parse(ctx, deadNeg), "toy.neg");
    const types = (name, attributes) =>
      Builder.before(neg)
        .create(name, { operands: neg.operands, attributes })
        .results.map((result) => `${result.type}`);
    expect(types("toy.wrap", {})).toEqual(["i32"]);
    expect(types("toy.wrap", { to: Attribute.parse(ctx, "f16") })).toEqual(["f16"]);
    expect(types("toy.neg", {})).toEqual([]);
  });

  test("written result types must agree with the model", async () => {
    const ctx = await inferring(boxing);
    const wrap = findOp(Module.parse(ctx, wrapAs("!toy.box<i32>")), "toy.wrap");
    expect(InferTypeOpInterface.of(wrap).inferReturnTypes()).toEqual(["!toy.box<i32>"]);
    const [diagnostic] = failureOf(() => Module.parse(ctx, wrapAs("i64"))).diagnostics;
    expect(diagnostic.line).toBe(2);
    expect(diagnostic.message).toMatch(/\(i64\).*infers \(!toy.box<i32>\)/);
    wrap.results[0].setType(Type.parse(ctx, "i1"));
    expect(wrap.parent.toString()).toContain(`"func.func"`);
    expect(Module.parse((await toyContext()).ctx, wrapAs("i64")).toString()).toContain("-> i64");
  });

  test("isCompatibleReturnTypes widens what agrees", async () => {
    const isCompatibleReturnTypes = (_, [actual]) => `${actual}` === "!toy.token";
    const ctx = await inferring({ ...boxing, isCompatibleReturnTypes });
    expect(Module.parse(ctx, wrapAs("!toy.token")).toString()).toContain("-> !toy.token");
    expect(() => Module.parse(ctx, wrapAs("i64"))).toThrow(/infers/);
  });

  test("a model's refusal is shown with its reason", async () => {
    const ctx = await inferring({ inferReturnTypes: () => "only floats fit" });
    expect(() => Module.parse(ctx, wrapAs("i32"))).toThrow(/only floats fit/);
    const neg = findOp(Module.parse(ctx, deadNeg), "toy.neg");
    const create = () => Builder.before(neg).create("toy.wrap", { operands: neg.operands });
    expect(create).toThrow(/only floats fit/);
  });

  test("a model may print, even while the module is being printed", async () => {
    const printed = [];
    const ctx = await inferring({
      inferReturnTypes(op) {
        printed.push(op.operands[0].owner.toString());
        return boxing.inferReturnTypes(op);
      },
    });
    const module = Module.parse(ctx, wrapAs("!toy.box<i32>"));
    const text = module.toString();
    // Only a module that has been edited is verified when it is printed.
    const { result } = findOp(module, "toy.wrap");
    for (const type of ["i1", result.type]) result.setType(type);
    printed.length = 0;
    expect(module.toString()).toBe(text);
    expect(printed[0]).toContain("toy.wrap");
  });
});

describe("DataLayoutTypeInterface", () => {
  const laidOut = async (model) =>
    (await toyContext((r) => r.addTypeInterface("toy.box", DataLayoutTypeInterface, model))).ctx;
  const layoutOf = (ctx, ...fields) => StructType.getLiteral(ctx, fields).layout();
  const tagged = {
    getTypeSizeInBits: (box, layout) => 2 * layout.getTypeSizeInBits(box.parameters[0].value),
    getABIAlignment: (box, layout) => layout.getTypeABIAlignment(box.parameters[0].value),
  };

  test("an IRDL type has a size in a struct", async () => {
    const ctx = await laidOut({ getTypeSizeInBits: () => 90, getABIAlignment: () => 8 });
    expect(layoutOf(ctx, "i8", "!toy.box<i1>", "i16")).toEqual({
      size: 24,
      alignment: 8,
      fields: [
        { offset: 0, size: 1 },
        { offset: 8, size: 12 },
        { offset: 20, size: 2 },
      ],
    });
    expect(() => layoutOf(ctx, "!toy.token")).toThrow(/has no size/);
  });

  test("a model may ask about its parameters", async () => {
    const ctx = await laidOut(tagged);
    expect(layoutOf(ctx, "i8", "!toy.box<!toy.box<i16>>").fields[1]).toEqual({
      offset: 2,
      size: 8,
    });
    expect(() => layoutOf(ctx, "!toy.box<tensor<f32>>")).toThrow(/tensor<f32> has no size/);
  });

  test("a type that contains itself through a model is refused", async () => {
    const ctx = await laidOut(tagged);
    const loop = Type.parse(ctx, `!llvm.struct<"loop", (!toy.box<!llvm.struct<"loop">>)>`);
    expect(() => loop.layout()).toThrow(/contains itself/);
  });
});

describe("VerifiableTensorEncoding", () => {
  const ranked = {
    verifyEncoding: ({ parameters: [rank] }, shape) =>
      shape.length === Number(rank.value) || `this encoding needs rank ${rank.value}`,
  };
  const checking = async (model, name = "toy.rank") =>
    (await toyContext((r) => r.addAttrInterface(name, VerifiableTensorEncoding, model))).ctx;
  const declaration = "\nfunc.func private @f(tensor<4xf32, #toy.rank<2>>)";

  test("a bad encoding is refused, at its place; without a model it passes", async () => {
    const ctx = await checking(ranked);
    expect(`${Type.parse(ctx, "tensor<4x4xf32, #toy.rank<2>>")}`).toContain("4x4");
    expect(failureOf(() => Module.parse(ctx, declaration)).diagnostics).toMatchObject([
      { line: 2, message: "this encoding needs rank 2" },
    ]);
    const encoding = Attribute.parse(ctx, "#toy.rank<2>");
    expect(() => RankedTensorType.get(ctx, [4], "f32", { encoding })).toThrow(/needs rank 2/);
    expect(Module.parse((await toyContext()).ctx, declaration).toString()).toContain("#toy.rank");
  });

  test("a builtin attribute can check too, and sees the shape and the element type", async () => {
    const seen = [];
    const verifyEncoding = (name, shape, element) => {
      seen.push([name.value, shape, `${element}`]);
      return false;
    };
    const ctx = await checking({ verifyEncoding }, "builtin.string");
    expect(() => Type.parse(ctx, `tensor<?x3xi8, "csr">`)).toThrow(/"csr" is not a valid encoding/);
    expect(() => Type.parse(ctx, `tensor<3xnope, "csr">`)).toThrow(/invalid type/);
    expect(seen).toEqual([["csr", [ShapedType.dynamic, 3], "i8"]]);
  });
});

describe("a job's script", () => {
  const script = `import { DialectRegistry, InferTypeOpInterface, MemoryEffectOpInterface } from "mlir-lab";
    export default ({ ctx }) => ctx.appendDialectRegistry(new DialectRegistry()
      .addOpInterface("toy.neg", MemoryEffectOpInterface, { getEffects: () => [] })
      .addOpInterface("toy.wrap", InferTypeOpInterface, { inferReturnTypes: () => ["i7"] }));`;

  test("attaches models to the job's dialects", async () => {
    const job = { ir: deadNeg, dialects: [toy], options: { trace: true } };
    expect((await run(job)).output).toContain("toy.neg");
    const { output, steps } = await run({ ...job, script });
    expect(output).not.toContain("toy.neg");
    expect(steps).toMatchObject([{ kind: "dce", name: "toy.neg" }]);
  });

  test("lets PDLL leave out result types", async () => {
    const patterns = `Pattern { let neg = op<toy.neg>(x: Value); rewrite neg with { op<toy.wrap>(x); erase neg; }; }`;
    const job = { ir: deadNeg, dialects: [toy], patterns, patternLanguage: "pdll", script };
    const { output, status } = await run({ ...job, options: { dce: false } });
    expect([status, output]).toEqual(["ok", expect.stringContaining("(i32) -> i7")]);
  });

  test("is named, with the line, when its model throws", async () => {
    const throwing = script.replace("() => [] }", "() => [].missing.length }");
    const { status, diagnostics, output } = await run({
      ir: deadNeg,
      dialects: [toy],
      script: throwing,
    });
    expect([status, output]).toEqual(["error", expect.stringContaining("toy.neg")]);
    expect(diagnostics).toHaveLength(1);
    expect([diagnostics[0], ...diagnostics[0].notes]).toContainEqual(
      expect.objectContaining({ file: "<script>", line: 3 }),
    );
  });
});
