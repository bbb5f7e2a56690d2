import * as lab from "mlir-lab";
import { expect, test } from "vitest";
import { findOp } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { bodyOf } from "../support/rewriting.js";
import { both, cast, castWith, into, lowerBoth, setUp } from "./flags.js";

const lowered = ["%0 = arith.andi %arg0, %arg1 : i1", "return %0 : i1"];
const chain = `func.func @f(%x: i32) -> i32 {
  %a = "t.a"(%x) : (i32) -> i32
  %b = "t.b"(%a) : (i32) -> i32
  return %b : i32
}`;

test("the adaptor gives converted operands by their declared names", async () => {
  const { module, add, full } = await setUp();
  add("flag.both", "Lower", (op, adaptor, rewriter) => {
    expect(() => adaptor.lsh).toThrow("the adaptor of 'flag.both' has no 'lsh'");
    return lowerBoth(op, { operands: [adaptor.rhs, adaptor.lhs] }, rewriter);
  });
  full();
  expect(bodyOf(module)).toEqual(["%0 = arith.andi %arg1, %arg0 : i1", "return %0 : i1"]);
});

test("PDLL converts values and types with upstream's functions", async () => {
  const { module, addPDLL, full } = await setUp();
  addPDLL(`#include "mlir/Transforms/DialectConversion.pdll"
    Pattern => replace op<flag.both>(all: ValueRange) -> (t: Type)
      with op<arith.andi>(convertValues(all)) -> (convertType(t));`);
  full();
  expect(bodyOf(module)).toEqual(lowered);
});

test("a partial conversion leaves unknown ops and lists them, and a full one refuses them", async () => {
  const { module, add, target, partial, full, failure } = await setUp(chain);
  add("t.a", "A", into("u.a"));
  target.addLegalDialect("u");
  expect(failure(full)).toMatchObject({ code: "no-pattern", data: { op: "t.b" }, line: 3 });
  expect(partial().unlegalizedOps).toEqual([findOp(module, "t.b")]);
  expect(bodyOf(module)[0]).toBe('%0 = "u.a"(%arg0) : (i32) -> i32');
});

test("an analysis lists what can be legalized, and undoes even a fold in place", async () => {
  const { module, before, add, target, patterns } = await setUp(`func.func @f(%x: i32) {
    %c = arith.constant 2 : i32
    %y = arith.muli %c, %x : i32
    "t.a"(%y) : (i32) -> ()
    return
  }`);
  add("t.a", "A", into("u.a"));
  const product = findOp(module, "arith.muli");
  target.addLegalDialect("u").addIllegalOp("arith.muli");
  const { legalizableOps } = lab.applyAnalysisConversion(module, target, patterns.freeze());
  const names = legalizableOps.map(({ name }) => name);
  expect(names).toEqual(["builtin.module", "func.func", "arith.constant", "t.a", "func.return"]);
  expect([module.toString(), product.isValid]).toEqual([before, true]);
});

test("each kind of rule decides as in MLIR, and the report says which did", async () => {
  const { target, partial } = await setUp(`"t.box"() ({ "w.in"() : () -> () }) : () -> ()
    "t.a"() : () -> ()
    "t.b"() : () -> ()
    "u.a"() : () -> ()
    "v.a"() : () -> ()`);
  target.addIllegalDialect("w").addLegalOp("t.box").markOpRecursivelyLegal("t.box");
  target.addDynamicallyLegalDialect("t", (op) => (op.name === "t.a" ? true : null));
  target.addIllegalOp("u.a").addDynamicallyLegalOp("u.a", () => true);
  target.markUnknownOpDynamicallyLegal(() => true);
  const { operations } = partial({ fullReport: true }).conversion;
  expect(
    operations.slice(1).map((op) => `${op.span.line} ${op.name} ${op.legality}: ${op.reason}`),
  ).toEqual([
    "1 t.box legal: it is marked legal",
    "1 w.in legal: it is inside a recursively legal op",
    "2 t.a legal: the callback for 't' calls it legal",
    "3 t.b unknown: the callback for 't' has no opinion",
    "4 u.a legal: the callback for 'u.a' calls it legal",
    "5 v.a legal: the callback for unknown ops calls it legal",
  ]);
});

test("a target refuses what cannot be a rule, and warns of names that do not exist", async () => {
  const { ctx, target, warnings, add, partial } = await setUp();
  expect(() => target.addLegalOp("arith")).toThrow("not the name of an op");
  expect(() => target.addLegalDialect("arith.addi")).toThrow("not the name of a dialect");
  expect(() => target.markOpRecursivelyLegal("scf.for")).toThrow("must be legal before");
  ctx.allowUnregisteredDialects = false;
  target.addLegalDialect("arth").addIllegalOp("arith.adi");
  add("flag.both", "Lower", lowerBoth);
  partial();
  expect(warnings.map(({ data }) => data.name)).toEqual(["arth", "arith.adi"]);
  expect(warnings[1].message).toContain("arith.addi");
});

const structure = (type, parts = [""]) => {
  const [values, types] = [
    (name) => parts.map((part) => name + part).join(", "),
    parts.map(() => type).join(", "),
  ];
  const typed = (name) => parts.map((part) => `${name}${part}: ${type}`).join(", ");
  const bound = (name, to) => parts.map((part) => `${name}${part} = ${to}${part}`).join(", ");
  return `func.func private @g(${types}) -> (${types})
  func.func @f(${typed("%a")}, %c: i1, %n: index) -> (${types}) {
    ${values("%b")} = call @g(${values("%a")}) : (${types}) -> (${types})
    cf.cond_br %c, ^next(${values("%b")} : ${types}), ^next(${values("%a")} : ${types})
  ^next(${typed("%d")}):
    ${values("%e")} = scf.for %i = %n to %n step %n iter_args(${bound("%x", "%d")}) -> (${types}) {
      scf.yield ${values("%x")} : ${types}
    }
    return ${values("%e")} : ${types}
  }`;
};

test.each([
  ["one type", "!flag.bit", [""]],
  ["two", "!flag.pair", ["0", "1"]],
])(
  "structural conversions carry a type that becomes %s through func, cf and scf",
  async (_, type, parts) => {
    const { ctx, module, target, typeConverter, full } = await setUp(structure(type));
    typeConverter.addSourceMaterialization(cast);
    target.addLegalDialect("scf", "cf");
    full();
    lab.PassManager.parse(ctx, "builtin.module(reconcile-unrealized-casts)").run(module);
    expect(module.toString().trim()).toBe(
      runNative("mlir-opt", [], structure("i1", parts)).stdout.trim(),
    );
  },
);

test("a pattern takes and gives several values for one", async () => {
  const { module, add, full } = await setUp(`func.func @f(%p: !flag.pair) -> !flag.pair {
    %q = "t.swap"(%p) : (!flag.pair) -> !flag.pair
    return %q : !flag.pair
  }`);
  add("t.swap", "Swap", (op, { unpacked: [[first, second]] }, rewriter) => {
    rewriter.replaceOpWithMultiple(op, [[second, first]]);
    return true;
  });
  full();
  expect(bodyOf(module)).toEqual(["return %arg1, %arg0 : i1, i1"]);
});

test("source, target and argument materializations bridge to what is not converted", async () => {
  const alone = await setUp(both, { structural: false });
  alone.typeConverter
    .addSourceMaterialization(castWith("t.source"))
    .addTargetMaterialization(castWith("t.target"));
  alone.typeConverter.addSourceMaterialization(() => null);
  alone.add("flag.both", "Lower", lowerBoth);
  alone.partial();
  expect(bodyOf(alone.module).map((line) => /[a-z]+\.[a-z]+|return/.exec(line)[0])).toEqual([
    "t.target",
    "t.target",
    "arith.andi",
    "t.source",
    "return",
  ]);

  const kept = await setUp(
    'func.func @f(%p: !flag.pair) { "t.use"(%p) : (!flag.pair) -> () return }',
  );
  kept.typeConverter.addArgumentMaterialization(castWith("t.argument"));
  kept.partial();
  expect(bodyOf(kept.module)[0]).toBe('%0 = "t.argument"(%arg0, %arg1) : (i1, i1) -> !flag.pair');
});

test("the report lists each cast that is left, with the ops that disagree", async () => {
  const { add, typeConverter, partial } = await setUp(both, { structural: false });
  typeConverter.addSourceMaterialization(cast).addTargetMaterialization(cast);
  add("flag.both", "Lower", lowerBoth);
  const casts = partial().conversion.casts.map(
    ({ from, to, producer, consumer }) =>
      `${producer.name}:${producer.span.line} ${from} -> ${to} ${consumer.name}:${consumer.span.line}`,
  );
  const argument = "func.func:1 !flag.bit -> i1 arith.andi:2";
  expect(casts).toEqual([argument, argument, "arith.andi:2 i1 -> !flag.bit func.return:3"]);
});

test("a pattern moves a region and converts its arguments", async () => {
  const { module, add, target, typeConverter, full } = await setUp(`"t.box"() ({
  ^entry(%a: !flag.bit, %b: i8, %c: i8):
    "t.end"(%a, %b) : (!flag.bit, i8) -> ()
  }) : () -> ()`);
  target.addLegalDialect("u");
  add("t.end", "End", into("u.end"));
  add("t.box", "Box", (op, _, rewriter) => {
    const seven = rewriter.create("u.seven", { results: ["i8"] });
    const [region] = rewriter.create("u.box", { regions: 1 }).regions;
    rewriter.inlineRegionBefore(op.regions[0], region);
    rewriter.applySignatureConversion(region.blocks[0], ["i1", seven, [], "f32"], typeConverter);
    rewriter.eraseOp(op);
    return true;
  });
  full();
  expect(module.toString()).toContain(
    '^bb0(%arg0: i1, %arg1: f32):\n    "u.end"(%arg0, %0) : (i1, i8) -> ()',
  );
});

test("a pattern converts the types of a region in place, or finds that it cannot", async () => {
  const box = (type) =>
    `"t.box"() ({ ^a(%a: i8): "u.br"()[^b] : () -> () ^b(%b: ${type}): "u.end"() : () -> () }) : () -> ()`;
  const { module, add, target, typeConverter, partial } = await setUp(
    box("!flag.pair") + box("f16"),
  );
  typeConverter.addConversion((type) => (`${type}` === "f16" ? false : null));
  target
    .addLegalDialect("u")
    .addDynamicallyLegalOp("t.box", (op) => typeConverter.isLegal(op.regions[0]) || null);
  add("t.box", "Box", (op, _, rewriter) => {
    if (!rewriter.convertRegionTypes(op.regions[0], typeConverter)) return false;
    rewriter.modifyOpInPlace(op, () => {});
    return true;
  });
  expect(partial().unlegalizedOps).toEqual([module.body.operations[1]]);
  expect(module.toString()).toMatch(/\^bb1\(%\d: i1, %\d: i1\).*\^bb1\(%\d: f16\)/s);
});

test("a pattern with bounded recursion is applied to its own result", async () => {
  const { module, add, full } = await setUp('"t.count"() {n = 3} : () -> ()');
  const countDown = (op, _, rewriter) => {
    const n = op.attributes.get("n").value - 1n;
    if (n > 0n) rewriter.create("t.count", { attributes: { n } });
    rewriter.eraseOp(op);
    return true;
  };
  add("t.count", "CountDown", countDown, { hasBoundedRewriteRecursion: true });
  full();
  expect(module.body.operations).toEqual([]);
});

test("a conversion is a pass, also on each function", async () => {
  const { ctx, module, add, target, patterns } = await setUp();
  add("flag.both", "Lower", lowerBoth);
  const frozen = patterns.freeze();
  ctx.registerPass("lower", (op) => lab.applyFullConversion(op, target, frozen));
  lab.PassManager.parse(ctx, "builtin.module(func.func(lower),cse)").run(module);
  expect(bodyOf(module)).toEqual(lowered);
});

test("frozen patterns see a conversion that is added later", async () => {
  const { ctx, typeConverter, target, patterns } = await setUp();
  const frozen = patterns.freeze();
  const convert = () => {
    const module = lab.Module.parse(ctx, "func.func private @f(!flag.bit)");
    lab.applyFullConversion(module, target, frozen);
    return module.toString();
  };
  expect(convert()).toContain("@f(i1)");
  typeConverter.addConversion((type) => (`${type}` === "!flag.bit" ? "i8" : null));
  expect(convert()).toContain("@f(i8)");
});

test("a trace marks the attempts that are rolled back, and replays through them", async () => {
  const { module, add, target, full } = await setUp(chain);
  target.addLegalDialect("u").addLegalOp("t.b");
  add("t.a", "DeadEnd", into("t.nowhere"), { benefit: 2 });
  add("t.a", "Good", into("u.a"));
  const result = full({ trace: true });
  expect(result.steps.map(({ kind, name, rolledBack }) => [kind, name, rolledBack])).toEqual([
    ["pattern", "DeadEnd", true],
    ["rollback", "DeadEnd", undefined],
    ["pattern", "Good", undefined],
    ["commit", "conversion", undefined],
  ]);
  expect(result.steps.map(({ erased }) => erased.map(({ name }) => name))).toEqual([
    [],
    ["t.nowhere"],
    [],
    ["t.a"],
  ]);
  const replay = new lab.TraceReplay(JSON.parse(JSON.stringify(result)));
  expect(replay.irAt(1)).toMatch(/"t.nowhere".*\n.*"t.a"/);
  expect(replay.irAt(2)).toBe(replay.irAt(0));
  expect(replay.irAt(4).replace(/%\d+/g, "%")).toBe(module.toString().replace(/%\d+/g, "%"));
  expect(lab.formatLegalizationTree(result.conversion.tree).split("\n")).toEqual([
    "'t.a' on line 2: unknown, as it is not marked legal",
    "  pattern 'DeadEnd': applied, and rolled back",
    "    creates 't.nowhere': unknown, as it is not marked legal",
    "      nothing to try",
    "  pattern 'Good': applied",
    "    creates 'u.a': legal, as its dialect 'u' is marked legal",
  ]);
});

test("the other drivers refuse conversion patterns, and explain says what they are", async () => {
  const { module, add, patterns } = await setUp(both, { structural: false });
  add("flag.both", "Lower", lowerBoth);
  for (const apply of [lab.applyPatternsGreedily, lab.walkAndApplyPatterns]) {
    expect(() => apply(module, patterns.freeze())).toThrow("'Lower' is a conversion pattern");
  }
  expect(lab.explain(module, patterns.freeze())[0].reason).toContain("runs only in a conversion");
});

test("reconcile-unrealized-casts ends on casts in a cycle", async () => {
  const { ctx, module } = await setUp(`%a = builtin.unrealized_conversion_cast %b : i1 to i2
    %b = builtin.unrealized_conversion_cast %a : i2 to i1
    %c = builtin.unrealized_conversion_cast %b : i1 to i3
    "t.use"(%c) : (i3) -> ()`);
  lab.PassManager.parse(ctx, "builtin.module(reconcile-unrealized-casts)").run(module);
  expect(findOp(module, "t.use").operands[0].type.toString()).toBe("i3");
});
