// Every way for a model to go wrong, in every place from which MLIR calls one.

import {
  applyPatternsGreedily,
  Builder,
  ConditionallySpeculatable,
  DataLayoutTypeInterface,
  DialectRegistry,
  InferTypeOpInterface,
  MemoryEffectOpInterface,
  Module,
  PassManager,
  PDLModule,
  RewritePatternSet,
  Type,
  VerifiableTensorEncoding,
} from "mlir-lab";
import { StructType } from "mlir-lab/dialects/llvm";
import { expect, test } from "vitest";
import { findOp } from "../support/contexts.js";
import {
  afterPasses,
  deadNeg,
  expectUsable,
  failureOf,
  negInLoop,
  opNames,
  pure,
  toyContext,
} from "./toy.js";

const effects = (getEffects) => (registry) =>
  registry.addOpInterface("toy.neg", MemoryEffectOpInterface, { getEffects });
const speculation = (getSpeculatability) => (registry) =>
  effects(pure.getEffects)(registry).addOpInterface("toy.neg", ConditionallySpeculatable, {
    getSpeculatability,
  });
const inference = (inferReturnTypes) => (registry) =>
  registry.addOpInterface("toy.wrap", InferTypeOpInterface, { inferReturnTypes });
const layout =
  (getTypeSizeInBits, getABIAlignment = () => 1) =>
  (registry) =>
    registry.addTypeInterface("toy.token", DataLayoutTypeInterface, {
      getTypeSizeInBits,
      getABIAlignment,
    });
const encoding = (verifyEncoding) => (registry) =>
  registry.addAttrInterface("toy.rank", VerifiableTensorEncoding, { verifyEncoding });

const noPatterns = (ctx) => new RewritePatternSet(ctx).freeze();
const encoded = "tensor<f32, #toy.rank<0>>";
const negToWrap = 'Pattern => replace op<toy.neg>(x: Value) with op<toy.wrap>(x) -> (type<"i32">);';
const wrapBesideNeg = `Pattern { let neg = op<toy.neg>(x: Value);
  rewrite neg with { op<toy.wrap>(x); erase neg; }; }`;
const rewrite = (pdll) => (ctx, module) =>
  applyPatternsGreedily(module, PDLModule.parsePDLL(ctx, pdll).freeze());
const runPass = (pass) => (ctx, module) => new PassManager(ctx).add(pass).run(module);
const tokenLayout = (ctx) => StructType.getLiteral(ctx, ["i8", "!toy.token"]).layout();

const callers = [
  ["the driver", effects, (ctx, module) => applyPatternsGreedily(module, noPatterns(ctx))],
  ["canonicalize", effects, runPass("canonicalize")],
  ["cse", effects, runPass("func.func(cse),symbol-dce")],
  ["hoisting", speculation, (ctx) => afterPasses(ctx, negInLoop, "loop-invariant-code-motion")],
  ["the verifier", inference, (ctx) => Module.parse(ctx, deadNeg.replace("neg", "wrap"))],
  ["the verifier of a step", inference, rewrite(negToWrap)],
  ["PDL", inference, rewrite(wrapBesideNeg)],
  [
    "a builder",
    inference,
    (_, module) => {
      const neg = findOp(module, "toy.neg");
      Builder.before(neg).create("toy.wrap", { operands: neg.operands });
    },
  ],
  ["a struct's layout", layout, tokenLayout],
  ["the parser", encoding, (ctx) => Module.parse(ctx, `func.func private @f(${encoded})`)],
  ["the type parser", encoding, (ctx) => Type.parse(ctx, encoded)],
];

const boom = new Error("boom");
const faults = [
  [
    "throws",
    () => {
      throw boom;
    },
    /threw Error: boom/,
  ],
  ["returns nonsense", () => ({}), /returned an Object, but must return/],
  ["returns nothing", () => {}, /returned undefined/],
  ["is async", async () => Promise.reject(boom), /cannot be async/],
  ["erases an op", (_, module) => findOp(module, "func.return").erase(), /read-only/],
  ["creates an op", (_, module) => Builder.atEnd(module.body).create("toy.neg"), /read-only/],
  [
    "sets an attribute",
    (_, module) => findOp(module, "func.func").attributes.delete("sym_name"),
    /read-only/,
  ],
  ["disposes of the module", (_, module) => module.dispose(), /read-only/],
  ["disposes of the context", (ctx) => ctx.dispose(), /cannot dispose of a context/],
  ["loads a dialect", (ctx) => ctx.loadDialect("math"), /cannot load a dialect/],
  ["loads IRDL", (ctx) => ctx.loadIRDL("irdl.dialect @d {}"), /cannot load a dialect/],
  [
    "appends a registry",
    (ctx) => ctx.appendDialectRegistry(new DialectRegistry()),
    /cannot append/,
  ],
  ["starts a driver", (ctx, module) => applyPatternsGreedily(module, noPatterns(ctx)), /read-only/],
  ["runs passes", runPass("cse"), /read-only/],
];

test.each(callers)("a faulty model that %s calls", async (_, register, call) => {
  let answer;
  const { ctx } = await toyContext(register(() => answer()));
  for (const [name, fault, message] of faults) {
    const module = Module.parse(ctx, deadNeg);
    answer = () => fault(ctx, module);
    const error = failureOf(() => call(ctx, module));
    expect(error.message, name).toMatch(message);
    expect(error.message.match(/of the \w+ model for 'toy\.\w+'/g), name).toHaveLength(1);
    if (name === "throws") expect(error.cause).toBe(boom);

    answer = () => ["i32"];
    module.operation.verify();
    expect(opNames(module), name).toContain("func.return");
    expectUsable(ctx);
  }
});

test("a model that never stops leading to itself is told so, once", async () => {
  const { ctx } = await toyContext(encoding(() => Type.parse(ctx, encoded) !== null));
  const { message } = failureOf(() => Type.parse(ctx, encoded));
  expect(message.match(/model for|nested too deeply/g)).toEqual(["model for", "nested too deeply"]);
  expectUsable(ctx);
});

test("an op whose model fails is kept, and the error stands at it", async () => {
  const { ctx } = await toyContext(effects(faults[0][1]));
  const module = Module.parse(ctx, deadNeg);
  const [diagnostic] = failureOf(() => runPass("canonicalize")(ctx, module)).diagnostics;
  expect(diagnostic).toMatchObject({ line: 2, notes: [{ message: "in pass 'canonicalize'" }] });
  expect(opNames(module)).toContain("toy.neg");
});

test("a model may catch an error of its own call, and the outer call goes on", async () => {
  const verifyEncoding = ({ context }) => failureOf(() => Type.parse(context, "nope")) !== null;
  const { ctx } = await toyContext(encoding(verifyEncoding));
  expect(`${Type.parse(ctx, encoded)}`).toBe("tensor<f32, #toy.rank<0 : i64>>");
});

test("a pattern's exception stays the cause while models are called to clean up", async () => {
  const { ctx } = await toyContext(inference(() => ["i32"]));
  const module = Module.parse(ctx, deadNeg);
  const patterns = new RewritePatternSet(ctx).addPDL(PDLModule.parsePDLL(ctx, negToWrap));
  patterns.add("toy.wrap", faults[0][1]);
  expect(failureOf(() => applyPatternsGreedily(module, patterns.freeze())).cause).toBe(boom);
});

test.each([
  ["an unknown effect", effects(() => [{ kind: "print" }]), runPass("cse"), /one of "allocate"/],
  [
    "an effect on another op's value",
    effects((op) => [{ kind: "read", value: op.parent.regions[0].blocks[0].arguments[1] }]),
    (ctx) => afterPasses(ctx, negInLoop.replace("%sum, %0", "%sum, %sum"), "cse"),
    /of the op itself/,
  ],
  ["a type that does not parse", inference(() => ["i"]), rewrite(wrapBesideNeg), /invalid type/],
  ["a null type", inference(() => [null]), rewrite(wrapBesideNeg), /an array of Types/],
  ["a negative size", layout(() => -8), tokenLayout, /whole number of bits/],
  [
    "an alignment of 0",
    layout(
      () => 8,
      () => 0,
    ),
    tokenLayout,
    /power of two/,
  ],
  [
    "an alignment of 3",
    layout(
      () => 8,
      () => 3,
    ),
    tokenLayout,
    /power of two/,
  ],
])("%s is refused", async (_, register, call, message) => {
  const { ctx } = await toyContext(register);
  expect(() => call(ctx, Module.parse(ctx, deadNeg))).toThrow(message);
  expectUsable(ctx);
});

test("a data layout cannot be kept past its call", async () => {
  let kept;
  const { ctx } = await toyContext(
    layout((_, dataLayout) => {
      kept = dataLayout;
      return 8;
    }),
  );
  expect(tokenLayout(ctx).size).toBe(2);
  expect(() => kept.getTypeSize("i8")).toThrow(/only the call/);
});
