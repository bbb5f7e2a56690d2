import { DialectRegistry, IntegerAttr, Module, PassManager, run, Type } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";
import { afterPasses, contextWith, dialect, errorOf } from "./support.js";

const arithmetic = `
  def Num : O<"num", [Pure, ConstantLike]> {
    let arguments = (ins I32Attr:$value); let results = (outs I32); let assemblyFormat = "$value attr-dict";
  }
  def Add : O<"add", [Pure]> {
    let arguments = (ins I32:$a, I32:$b); let results = (outs I32); let assemblyFormat = "$a \`,\` $b attr-dict";
  }`;
const sum =
  "func.func @f() -> i32 { %0 = d.num 2 %1 = d.num 3\n%2 = d.add %0, %1 return %2 : i32 }";
const fold = (_, [a, b]) => a && b && IntegerAttr.get(a.type, a.value + b.value);
const materializeConstant = (builder, value, type) =>
  builder.create("d.num", { attributes: { value }, results: [type] });
const withAdd = (hooks, ofDialect = { materializeConstant }) =>
  contextWith(arithmetic, (registry) =>
    registry.addOpHooks("d.add", hooks).addDialectHooks("d", ofDialect),
  );

test("a folder's constant is made by the dialect, and the step is traced", async () => {
  const { ctx } = await withAdd({ fold });
  const module = Module.parse(ctx, sum);
  const { steps } = PassManager.parse(ctx, "builtin.module(canonicalize)").run(module, {
    trace: true,
  });
  expect(module.toString().match(/d\..*/g)).toEqual(["d.num 5"]);
  expect(steps.length).toBeGreaterThan(0);
});

test("a constant that nothing can make is not dropped in silence", async () => {
  const { ctx, warnings } = await withAdd({ fold }, {});
  expect(afterPasses(ctx, sum, "canonicalize")).toContain("d.add");
  expect(warnings).toMatchObject([{ code: "hook-needed", data: { hook: "materializeConstant" } }]);
});

describe("a hook that misbehaves gives an error that names it, at the op", () => {
  const thrower = () => {
    throw new Error("no");
  };
  const canonicalizing = (work) => ({
    canonicalize: function tidy(op, rewriter) {
      return work(op, rewriter);
    },
  });
  test.each([
    [{ verify: thrower }, /verify hook of 'd.add' threw Error: no/],
    [{ verify: () => 1 }, /verify hook of 'd.add' returned the number 1/],
    [{ verify: async () => true }, /verify hook of 'd.add' returned a Promise/],
    [{ verify: (op) => op.erase() }, /verify hook of 'd.add' failed/],
    [{ fold: thrower }, /fold hook of 'd.add' threw/],
    [{ fold: () => 5 }, /fold hook of 'd.add' returned the number 5/],
    [{ fold: (op) => [op.a, op.b] }, /fold hook of 'd.add'/],
    [{ fold: (op) => op.a.definingOp.erase() }, /fold hook of 'd.add' failed/],
    [
      { fold: ({ context }) => IntegerAttr.get(Type.parse(context, "i8"), 1) },
      /hook of 'd(\.add)?'/,
    ],
    [canonicalizing(thrower), /'tidy', on this 'd.add', threw/],
    [canonicalizing(() => true), /'tidy'/],
    [
      canonicalizing((op, rewriter) =>
        Boolean(rewriter.modifyOpInPlace(op, () => op.result.setType("i8")) ?? true),
      ),
      /tidy/,
    ],
  ])("%#", async (hooks, message) => {
    const { ctx } = await withAdd(hooks);
    expect(errorOf(() => afterPasses(ctx, sum, "canonicalize"))).toMatchObject({
      message: expect.stringMatching(message),
    });
    expect(afterPasses(ctx, "%0 = d.num 1")).toContain("d.num 1");
  });

  test.each([
    [thrower, /materializeConstant hook of 'd' threw/],
    [
      (builder) =>
        builder.create("arith.constant", { attributes: { value: 1.5 }, results: ["f64"] }),
      /materializeConstant hook of 'd'/,
    ],
    [
      (builder, value, type) =>
        builder.create("d.add", {
          operands: Array(2).fill(materializeConstant(builder, value, type)),
          results: [type],
        }),
      /materializeConstant hook of 'd'/,
    ],
  ])("materializeConstant %#", async (hook, message) => {
    const { ctx } = await withAdd({ fold }, { materializeConstant: hook });
    expect(errorOf(() => afterPasses(ctx, sum, "canonicalize")).message).toMatch(message);
  });

  test.each([
    [{ parse: thrower, print() {} }, /parse hook of 'd.add' threw/],
    [{ parse: () => 1, print() {} }, /parse hook of 'd.add' returned the number 1/],
    [{ parse: () => ({ operands: ["%0"] }), print() {} }, /parse hook of 'd.add'/],
    [{ parse: (parser) => parser.parseLiteral("("), print() {} }, /expected '\('/],
    [
      {
        parse: (parser) => ({
          operands: parser.parseOperandList(),
          operandTypes: ["i32", "i32"],
          results: ["i32"],
        }),
        print: thrower,
      },
      /print hook of 'd.add' threw/,
    ],
  ])("parse and print %#", async (hooks, message) => {
    const { ctx } = await withAdd(hooks);
    expect(errorOf(() => afterPasses(ctx, sum))).toMatchObject({
      line: 2,
      message: expect.stringMatching(message),
    });
  });

  test("a parser that is kept is of no use later", async () => {
    let kept;
    const parse = (parser) => {
      kept = parser;
      return {
        operands: parser.parseOperandList(),
        operandTypes: ["i32", "i32"],
        results: ["i32"],
      };
    };
    const { ctx } = await withAdd({ parse, print() {} });
    Module.parse(ctx, sum);
    expect(errorOf(() => kept.parseType()).code).toBe("expired-object");
  });
});

describe("a hook that fits nothing is refused", () => {
  test.each([
    [(registry) => registry.addOpHooks("d.ad", {}), /no such op/],
    [(registry) => registry.addOpHooks("d.add", { verfy() {} }), /'verfy' is no hook/],
    [(registry) => registry.addOpHooks("d.add", { parse() {} }), /both parse and print/],
    [(registry) => registry.addOpHooks("d.add", { fold: 1 }), /fold of 'd.add' must be a function/],
    [
      (registry) => registry.addOpHooks("d.add", { fold }).addOpHooks("d.add", { fold() {} }),
      /already has the hook fold/,
    ],
    [(registry) => registry.addOpHooks("d.add", { traits: ["Puer"] }), /Puer/],
    [(registry) => registry.addOpHooks("arith.addi", { fold }), /MLIR's own/],
    [(registry) => registry.addTypeHooks("d.t", { verify() {} }), /no such type/],
    [(registry) => registry.addDialectHooks("d", { inline: true }), /inline/],
    [
      (registry) => registry.addDialectHooks("d", { custom: { X: { parse() {}, print() {} } } }),
      /no format of 'd' has that/,
    ],
  ])("%#", async (add, message) => {
    await expect(contextWith(arithmetic, add)).rejects.toThrow(message);
  });

  test("or warned of, where its dialect may yet come", async () => {
    const add = (registry) =>
      registry.addOpHooks("e.add", {}).addDialectHooks("d", { functions: { Odd: () => true } });
    const { ctx, warnings } = await contextWith(arithmetic, add);
    Module.parse(ctx, "");
    expect(warnings.map(({ code }) => code)).toEqual(["hook-unused", "hook-unused"]);
  });
});

test("custom directives read and write operands, attributes and parameters", async () => {
  const body = `def T : TypeDef<D, "T"> {
      let mnemonic = "t"; let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$inner);
      let assemblyFormat = "\`<\` custom<Shape>($shape) \`\` $inner \`>\`";
    }
    def A : O<"a"> {
      let arguments = (ins Variadic<I32>:$values, StrArrayAttr:$names);
      let assemblyFormat = "custom<Named>($values, $names) attr-dict";
    }`;
  const custom = {
    Shape: {
      parse: (parser) => [parser.parseDimensionList()],
      print: (printer, shape) => printer.print(shape.map((size) => `${size}x`).join("")),
    },
    Named: {
      parse(parser) {
        const [values, names] = [[], []];
        do {
          names.push(parser.parseKeyword());
          parser.parseLiteral("=");
          values.push(parser.parseOperand());
        } while (parser.parseOptionalLiteral(","));
        return [values, names];
      },
      print(printer, _op, values, names) {
        for (const [at, { value }] of [...names].entries())
          printer.print(at > 0 ? ", " : "", value, " = ", values[at]);
      },
    },
  };
  const { ctx, warnings } = await contextWith(body, (registry) =>
    registry.addDialectHooks("d", { custom }),
  );
  const ir =
    "module {\n  func.func @f(%arg0: i32, %arg1: !d.t<2x3xf32>) {\n    d.a x = %arg0, y = %arg0\n    return\n  }\n}\n";
  expect([afterPasses(ctx, ir), warnings]).toEqual([ir, []]);
});

test("functions stand for predicates and transformers", async () => {
  const body = `def Wide : Type<CPred<"isWide($_self)">, "a wide type">;
    def A : O<"a", [TypesMatchWith<"it is halved", "x", "y", "halve($_self)">]> {
      let arguments = (ins Wide:$x); let results = (outs AnyType:$y); let assemblyFormat = "$x attr-dict \`:\` type($x)";
    }`;
  const functions = {
    Wide: (type) => type.width > 8,
    "it is halved": (type) => `i${type.width / 2}`,
  };
  const { ctx, warnings } = await contextWith(body, (registry) =>
    registry.addDialectHooks("d", { functions }),
  );
  const ir = (type) => `%0 = arith.constant 1 : ${type} %1 = d.a %0 : ${type}`;
  expect(String(findOp(Module.parse(ctx, ir("i32")), "d.a").y.type)).toBe("i16");
  expect(errorOf(() => Module.parse(ctx, ir("i8"))).message).toContain(
    "must be a wide type, but got 'i8'",
  );
  expect(warnings).toEqual([]);
});

test("hooks define a type that ODS only names, and constraints then know it", async () => {
  const body = `def PairType : DialectType<D, CPred<"::llvm::isa<PairType>($_self)">, "a pair">;
    def A : O<"a"> { let results = (outs PairType); let assemblyFormat = "attr-dict \`:\` type(results)"; }`;
  const hooks = {
    parse(parser) {
      parser.parseLiteral("<");
      const first = parser.parseType();
      parser.parseLiteral(",");
      const second = parser.parseType();
      parser.parseLiteral(">");
      return [first, second];
    },
    print: ({ parameters }, printer) => printer.print("<", parameters, ">"),
    verify: ({ parameters: [first, second] }) => !first.equals(second) || "the two must differ",
  };
  const { ctx, warnings } = await contextWith(body, (registry) =>
    registry.addTypeHooks("d.pair", hooks),
  );
  expect(afterPasses(ctx, "d.a : !d.pair<i1,f32>")).toContain("!d.pair<i1, f32>");
  expect(errorOf(() => Module.parse(ctx, "d.a : i1")).message).toContain("must be a pair");
  expect(errorOf(() => Module.parse(ctx, "d.a : !d.pair<i1, i1>")).message).toBe(
    "the two must differ",
  );
  expect(warnings).toEqual([]);
});

describe("inlining", () => {
  const ir =
    "func.func private @g() -> i32 { %0 = d.num 1 return %0 : i32 }\nfunc.func @f() -> i32 { %0 = call @g() : () -> i32 return %0 : i32 }";
  test.each([
    [undefined, true, ["hook-needed"]],
    [true, false, []],
    [{ isLegalToInline: (op) => op.name !== "d.num" }, true, []],
  ])("with the inliner %j", async (inliner, keepsCall, codes) => {
    const { ctx, warnings } = await withAdd({}, { inliner });
    expect(afterPasses(ctx, ir, "inline").includes("call @g")).toBe(keepsCall);
    expect(warnings.map(({ code }) => code)).toEqual(codes);
  });
});

test("hooks give branches their operands, and results their names", async () => {
  const body = `def Go : O<"go", [Pure, Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
    let arguments = (ins Variadic<I32>:$values); let successors = (successor AnySuccessor:$to);
    let assemblyFormat = "$to \`(\` $values \`)\` attr-dict"; }`;
  const { ctx } = await contextWith(arithmetic + body, (registry) =>
    registry
      .addOpHooks("d.go", { getSuccessorOperands: () => "values" })
      .addOpHooks("d.num", {
        getAsmResultNames: (op, setName) => setName(op.result, `n${op.value.value}`),
      }),
  );
  const ir = (values) => `func.func @f() { %0 = d.num 7 d.go ^a(${values}) ^a(%x: i32): return }`;
  expect(afterPasses(ctx, ir("%0"))).toContain("d.go ^bb1(%n7)");
  expect(errorOf(() => Module.parse(ctx, ir(""))).message).toContain(
    "branch has 0 operands for successor #0",
  );
  expect(afterPasses(ctx, ir("%0"), "canonicalize")).toContain("d.go ^bb1()");
});

test("an ODS op gets more traits and another format", async () => {
  const { ctx } = await withAdd({
    traits: ["Commutative"],
    assemblyFormat: "$a `plus` $b attr-dict",
  });
  const ir = "func.func @f(%x: i32) -> i32 { %0 = d.num 2 %1 = d.add %0 plus %x return %1 : i32 }";
  expect(afterPasses(ctx, ir, "canonicalize")).toContain("d.add %arg0 plus %0");
});

describe("an IRDL dialect", () => {
  const irdl = `irdl.dialect @e {
    irdl.type @box { %t = irdl.any irdl.parameters(inner: %t) }
    irdl.operation @neg { %t = irdl.any irdl.operands(x: %t) irdl.results(y: %t) }
    irdl.operation @scope { %r = irdl.region irdl.regions(body: %r) }
    irdl.operation @end {}
  }`;
  const registry = new DialectRegistry()
    .addIRDL(irdl)
    .addOpHooks("e.neg", {
      traits: ["Pure", "Involution", "SameOperandsAndResultType"],
      assemblyFormat: "$x attr-dict `:` type($x)",
      verify: ({ x }) => String(x.type) !== "i1" || "cannot negate a bit",
    })
    .addOpHooks("e.scope", {
      traits: ['SingleBlockImplicitTerminator<"e.end">'],
      assemblyFormat: "$body attr-dict",
    })
    .addOpHooks("e.end", { traits: ["Terminator", 'HasParent<"e.scope">'] })
    .addTypeHooks("e.box", {
      verify: ({ inner }) => String(inner) !== "none" || "a box cannot be empty",
    });

  test("gets traits, formats and verifiers in the same way", async () => {
    const { ctx, warnings } = await testContext({ registry });
    const ir = (type) =>
      `func.func @f(%x: ${type}) -> ${type} { e.scope {} %0 = e.neg %x : ${type} %1 = e.neg %0 : ${type} return %1 : ${type} }`;
    expect(afterPasses(ctx, ir("!e.box<i8>"), "canonicalize")).toMatch(
      /e\.scope \{\n *\}\n *return %arg0/,
    );
    expect(errorOf(() => Module.parse(ctx, ir("i1"))).message).toBe(
      "'e.neg' op cannot negate a bit",
    );
    expect(errorOf(() => Module.parse(ctx, ir("!e.box<none>"))).message).toBe(
      "a box cannot be empty",
    );
    expect(errorOf(() => Module.parse(ctx, '"e.end"() : () -> ()')).message).toContain(
      "expects parent op 'e.scope'",
    );
    expect(warnings).toEqual([]);
  });
});

test("a job's script gives hooks, and its patterns may be the canonicalizations", async () => {
  const script = `import { DialectRegistry } from "mlir-lab";
    export default ({ ctx, pdl }) => ctx.appendDialectRegistry(new DialectRegistry().addDialectHooks("d", { canonicalize: pdl }));`;
  const patterns = dialect(`${arithmetic}\ndef First : Pat<(Add $a, $b), (replaceWithValue $a)>;`);
  const job = {
    ir: sum,
    script,
    patterns,
    patternLanguage: "drr",
    pipeline: "builtin.module(canonicalize)",
  };
  const { output, diagnostics } = await run({ ...job, options: { pipelineOnly: true } });
  expect([output.match(/d\..*/g), diagnostics]).toEqual([["d.num 2"], []]);
});
