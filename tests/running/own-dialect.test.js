// The user's ops get their meaning from hooks, or from a lowering.

import { checkRewrite, DialectRegistry, evaluate, Module, run } from "mlir-lab";
import { expect, test } from "vitest";
import { fullContext } from "./support.js";

const ods = `include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def D : Dialect { let name = "my"; let useDefaultTypePrinterParser = 1; }
def Pair : TypeDef<D, "Pair"> { let mnemonic = "pair"; }
class MyOp<string name, list<Trait> traits = []> : Op<D, name, traits>;
def Constant : MyOp<"constant", [Pure, ConstantLike]> { let arguments = (ins AnyAttr:$value); let results = (outs AnyType); }
def Twice : MyOp<"twice", [Pure]> { let arguments = (ins AnyType:$x); let results = (outs AnyType); }
def Add : MyOp<"add", [Pure]> { let arguments = (ins AnyType:$x, AnyType:$y); let results = (outs AnyType); }
def Any : MyOp<"any"> {
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$outputs);
  let regions = (region VariadicRegion<AnyRegion>:$bodies);
}
def Yield : MyOp<"yield", [Terminator]> { let arguments = (ins Variadic<AnyType>:$values); }`;

async function withHooks({ ops = {}, pair, dialect }) {
  const { ctx } = await fullContext();
  const registry = new DialectRegistry();
  registry.addODS(ods);
  for (const [name, evaluate] of Object.entries(ops))
    registry.addOpHooks(`my.${name}`, { evaluate });
  if (pair) registry.addTypeHooks("my.pair", { representation: pair });
  if (dialect) registry.addDialectHooks("my", dialect);
  ctx.appendDialectRegistry(registry);
  const parse = (text) => Module.parse(ctx, text);
  return { ctx, parse, execute: (text, ...args) => evaluate(parse(text), { arguments: args }) };
}

const applying = (input, output) => `func.func @f(%x: ${input}) -> ${output} {
  %r = "my.any"(%x) : (${input}) -> ${output}
  return %r : ${output}
}`;

test.each([
  ["i8", "-3", -3n],
  ["ui8", "200", 200n],
  ["i1", "true", true],
  ["f32", "-inf", Number.NEGATIVE_INFINITY],
  ["f64", "-0.0", -0],
  ["f64", "0.1", 0.1],
  ["complex<f32>", "(1.0, 2.0)", [1, 2]],
  ["vector<2xindex>", "dense<[1, 2]>", [1n, 2n]],
  ["tensor<?x2xi32>", "dense<[[1, undef]]>", [[1n, null]]],
  ["tensor<*xf32>", "dense<[[[1.5]]]>", [[[1.5]]]],
  ["!llvm.struct<(i1, f16)>", "[false, 0.5]", [false, 0.5]],
])("a hook gets and gives %s", async (type, literal, value) => {
  const seen = [];
  const { execute } = await withHooks({ ops: { any: (_, [x]) => seen.push(x) && x } });
  expect(execute(applying(type, type), literal).results).toEqual([literal]);
  expect(seen).toEqual([value]);
});

test("a result wraps to its width, and a hook may print and change a memref", async () => {
  const any = (op, [buffer], { print }) => {
    print(`${op.name} sees ${buffer}\n`);
    buffer[1] = 300;
    return 2n ** 70n + 5n;
  };
  const { execute } = await withHooks({ ops: { any } });
  expect(execute(applying("memref<2xi8>", "i32"), [1, 2])).toMatchObject({
    results: ["5"],
    printed: "my.any sees 1,2\n",
    memory: [{ value: "dense<[1, 44]>" }],
  });
});

test.each([
  [
    () => "three",
    /2:8: error: the evaluate hook of 'my.any' returned the string "three", but must return a bigint/,
  ],
  [() => undefined, /returned undefined/],
  [
    () => [1, 2, 3],
    /gave no tensor<2xi32> as result 0: dimension 0 has the size 2, but a row of it has 3/,
  ],
  [() => [1.5, 2], /it has '1.5' where an integer should be/],
  [async () => [1, 2], /cannot be async/],
  [(_, [x]) => x + 1, /threw TypeError/],
  [(op) => op.erase(), /the evaluate hook of 'my.any'/],
  [(_op, _operands, { runRegion }) => runRegion(0), /RangeError/],
  [
    (_op, _operands, { trap }) => trap("it is odd"),
    /2:8: error: 'my.any' is undefined here: it is odd/,
  ],
])("a hook that fails is blamed at its op: %s", async (any, message) => {
  const { execute } = await withHooks({ ops: { any } });
  expect(() => execute(applying("i32", "tensor<2xi32>"), 1)).toThrow(message);
});

test("a hook runs regions, which may use tensors and memory from outside", async () => {
  const any = (_, [count, start], { runRegion }) => {
    let state = start;
    for (let i = 0n; i < count; i++) [state] = runRegion(0, [i, state]);
    return state;
  };
  const { execute } = await withHooks({ ops: { any } });
  const text = `func.func @f(%n: index, %t: tensor<2xi32>, %log: memref<3xindex>) -> tensor<2xi32> {
    %r = "my.any"(%n, %t) ({
    ^body(%i: index, %sum: tensor<2xi32>):
      memref.store %i, %log[%i] : memref<3xindex>
      %inner = "my.any"(%i, %sum) ({
      ^body(%j: index, %part: tensor<2xi32>):
        %next = arith.addi %part, %t : tensor<2xi32>
        "my.yield"(%next) : (tensor<2xi32>) -> ()
      }) : (index, tensor<2xi32>) -> tensor<2xi32>
      "my.yield"(%inner) : (tensor<2xi32>) -> ()
    }) : (index, tensor<2xi32>) -> tensor<2xi32>
    return %r : tensor<2xi32>
  }`;
  expect(execute(text, 3, [1, 10], [9, 9, 9])).toMatchObject({
    results: ["dense<[4, 40]>"],
    memory: [{ value: "dense<[0, 1, 2]>" }],
  });
  expect(() => execute(text, 4, [1, 10], [9, 9, 9])).toThrow(
    /4:7: error: index 3 is out of bounds.*2:10: note: in @my.any#2, region 0/s,
  );
});

const doubling = (
  type,
  body = `"my.twice"(%x) : (${type})`,
) => `func.func @f(%x: ${type}) -> ${type} {
  %r = ${body} -> ${type}
  return %r : ${type}
}`;

const pairHooks = {
  pair: () => "tensor<2xi16>",
  ops: { twice: (_, [x]) => x.map((n) => 2n * n), add: (_, [x, y]) => x.map((n, at) => n + y[at]) },
};

test("a constant needs no hook, and a type's values are those of its representation", async () => {
  const { execute } = await withHooks(pairHooks);
  const text = `func.func @f(%x: !my.pair) -> !my.pair {
    %c = "my.constant"() {value = dense<[10, -20]> : tensor<2xi64>} : () -> !my.pair
    %r = "my.add"(%x, %c) : (!my.pair, !my.pair) -> !my.pair
    return %r : !my.pair
  }`;
  expect(execute(text, [1, 2]).results).toEqual(["dense<[11, -18]>"]);
});

test("what lacks a meaning says which hook would give it one", async () => {
  const { execute, parse } = await withHooks({});
  expect(() => execute(doubling("i8"), 1)).toThrow(
    /2:8: error: 'my.twice' cannot be run.*'evaluate' hook/,
  );
  expect(() => execute(doubling("!my.pair"), 1)).toThrow(/'representation' hook/);
  const check = checkRewrite(
    parse(doubling("i8")),
    parse(doubling("i8", '"my.add"(%x, %x) : (i8, i8)')),
  );
  expect(check).toMatchObject({
    verdict: "unknown",
    summary: expect.stringContaining("'evaluate' hook"),
  });
});

test("patterns on the dialect, and its lowering, are checked against the hooks", async () => {
  const { parse } = await withHooks(pairHooks);
  const verdictOn = (after) => checkRewrite(parse(doubling("!my.pair")), parse(after));
  const lowered = (op) => `func.func @f(%x: tensor<2xi16>) -> tensor<2xi16> {
    %r = arith.${op} %x, %x : tensor<2xi16>
    return %r : tensor<2xi16>
  }`;
  expect(verdictOn(doubling("!my.pair", '"my.add"(%x, %x) : (!my.pair, !my.pair)')).verdict).toBe(
    "agrees",
  );
  expect(verdictOn(lowered("addi")).verdict).toBe("agrees");
  expect(verdictOn(lowered("muli")).summary).toMatch(
    /the input gives 2 at \[\d\], your result gives 1/,
  );
});

const loweringScript = (
  hooks,
) => `import { applyPatternsGreedily, DialectRegistry, PDLModule, RewritePatternSet } from "mlir-lab";
export default ({ ctx }) => {
  const rules = \`Pattern => replace op<my.twice>(x: Value) with op<arith.addi>(x, x);
    Pattern => replace op<my.add>(x: Value, y: Value) with op<arith.addi>(x, y);\`;
  const patterns = new RewritePatternSet(ctx).addPDL(PDLModule.parsePDLL(ctx, rules)).freeze();
  const lower = (op) => { applyPatternsGreedily(op, patterns); };
  ctx.registerPass("lower-my", lower);
  const registry = new DialectRegistry();
  registry.addDialectHooks("my", ${hooks});
  ctx.appendDialectRegistry(registry);
};`;

const job = (hooks, more) =>
  run({
    dialects: [{ language: "ods", text: ods }],
    ir: doubling("i8"),
    script: loweringScript(hooks),
    ...more,
  });
const replacing = (replacement) => ({
  patterns: `Pattern Mine => replace op<my.twice>(x: Value) with ${replacement};`,
  patternLanguage: "pdll",
  check: true,
});

test.each([
  ["a pipeline as its hook", '{ lowering: "lower-my" }', {}],
  ["a function as its hook", "{ lowering: lower }", {}],
  ["the job's pipeline", "{}", { pipeline: "builtin.module(lower-my)" }],
])("patterns are checked through %s", async (_, hooks, more) => {
  expect(
    (await job(hooks, { ...replacing("op<my.add>(x, x)"), ...more })).check.verdict,
  ).not.toMatch(/differs|unchanged/);
  const { check } = await job(hooks, { ...replacing("x"), ...more });
  expect(check.functions[0]).toMatchObject({
    verdict: "differs",
    counterexample: { culprit: { name: "Mine" } },
  });
});

test("a lowering hook serves exec, but is no check of itself", async () => {
  const hooks = '{ lowering: "lower-my" }';
  expect((await job(hooks, { exec: { arguments: ["21"] } })).execution.results).toEqual(["42"]);
  const { check } = await job(hooks, {
    pipeline: "builtin.module(lower-my)",
    check: true,
    options: { pipelineOnly: true },
  });
  expect(check).toMatchObject({
    verdict: "unknown",
    summary: expect.stringContaining("this very lowering"),
  });
});
