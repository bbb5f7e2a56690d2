import { Module, PDLModule, run } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { addition, bodyOf, onAddition, prepare, thrownBy } from "../support/rewriting.js";

const keepX = "replace %root with (%x : !pdl.value)";

describe("patterns on which upstream would crash are refused where they stand", () => {
  test.each([
    [
      "an op tied only by a constraint",
      onAddition(
        keepX,
        `%o = operation "t.a" apply_native_constraint "c"(%o, %root : !pdl.operation, !pdl.operation)`,
      ),
      /not connected/,
      6,
    ],
    [
      "a value that only a constraint uses",
      onAddition(keepX, `%v = operand apply_native_constraint "c"(%v : !pdl.value)`),
      /no matched op binds/,
      6,
    ],
    [
      "a type that only a constraint uses",
      onAddition(keepX, `%u = types apply_native_constraint "c"(%u : !pdl.range<type>)`),
      /nothing binds/,
      6,
    ],
    [
      "the result of a negated constraint",
      onAddition(
        "replace %root with (%v : !pdl.value)",
        `%v = apply_native_constraint "c"(%x : !pdl.value) : !pdl.value {isNegated = true}`,
      ),
      /negated constraint/,
      6,
    ],
    [
      "a type that cannot be inferred",
      onAddition(`%u = type %n = operation "t.a" -> (%u : !pdl.type)`),
      /cannot be inferred/,
      8,
    ],
    ["an empty op name", onAddition(`%n = operation ""`), /empty string/, 8],
    [
      "a range of ops",
      onAddition(
        keepX,
        `%v = apply_native_constraint "c"(%x : !pdl.value) : !pdl.range<operation>`,
      ),
      /range of ops/,
      6,
    ],
    [
      "hand-written pdl_interp",
      "pdl_interp.func @matcher(%op: !pdl.operation) { pdl_interp.finalize }",
      /write the pattern in PDL/,
      1,
    ],
  ])("%s", async (_, text, message, line) => {
    const { ctx } = await testContext({ allowUnregisteredDialects: true });
    const freeze = () =>
      PDLModule.parse(ctx, text)
        .registerConstraintFunction("c", () => true)
        .freeze();
    const [error] = thrownBy(freeze).diagnostics;
    expect([error.message, error.line]).toEqual([expect.stringMatching(message), line]);
  });

  test("the type of an attribute that has none", async () => {
    const pdll = "Pattern { let t: Type; replace op<t.a> {k = _: Attr<t>} with op<t.b> -> (t); }";
    const { apply } = await prepare({ ir: `"t.a"() {k} : () -> ()`, pdll });
    expect(apply).toThrow(/type of an attribute that has none/);
  });
});

describe("invalid IR is never a success", () => {
  const chain = (length) => `func.func @f(%v0: i32) -> i32 {
    ${Array.from({ length }, (_, i) => `%v${i + 1} = "t.${i === 7 ? "bad" : "good"}"(%v${i}) : (i32) -> i32`).join("\n")}
    %r = arith.addi %v${length}, %v8 : i32
    return %r : i32
  }`;
  const pdll = `Pattern Good => replace op<t.good>(x: Value) with op<t.done>(x);
                Pattern Bad => replace op<t.bad>(x: Value) with op<t.done>(x) -> (type<"i64">);`;

  test.each([20, 3000])(
    "among %i steps the guilty one is found, and those before it are kept",
    async (length) => {
      const { module, apply } = await prepare({ ir: chain(length), pdll });
      const [error] = thrownBy(() => apply({ topDown: true })).diagnostics;
      expect([error.message, error.line]).toEqual([
        expect.stringMatching(/^pattern 'Bad' leaves invalid IR/),
        2,
      ]);
      expect(error.notes[0].message).toBe("it replaces a value of type i32 with one of type i64");
      module.operation.verify();
      expect(module.toString().match(/t\.done/g)).toHaveLength(7);
    },
  );

  test("a lowering may pass through invalid IR, as in native MLIR", async () => {
    const { module, apply } = await prepare({
      ir: `func.func @f() {
        %a = "toy.two"() : () -> !toy.num
        %s = "toy.add"(%a, %a) : (!toy.num, !toy.num) -> !toy.num
        "toy.print"(%s) : (!toy.num) -> ()
        return
      }`,
      pdll: `Pattern => replace op<toy.two> with op<arith.constant> {value = attr<"2 : i32">};
             Pattern => replace op<toy.add>(a: Value, b: Value) with op<arith.addi>(a, b) -> (type<"i32">);`,
    });
    expect(apply().converged).toBe(true);
    expect(bodyOf(module)).toEqual([
      "%c4_i32 = arith.constant 4 : i32",
      `"toy.print"(%c4_i32) : (i32) -> ()`,
      "return",
    ]);
  });

  test("erasing a function that is still called", async () => {
    const ir = "func.func private @g()\nfunc.func @f() { call @g() : () -> ()\n return }";
    const pdll = `Pattern Drop => erase op<func.func> {sym_name = attr<"\\"g\\"">};`;
    const { module, before, apply } = await prepare({ ir, pdll });
    expect(apply).toThrow(
      /pattern 'Drop' leaves invalid IR: .*'g' does not reference a valid function/,
    );
    expect(module.toString()).toBe(before);
  });

  test("a multi-root replacement that comes too late for a user", async () => {
    const ir = `func.func @f(%a: i32) -> i32 {
      %p = "t.first"(%a) : (i32) -> i32
      %u = arith.muli %p, %p : i32
      %q = "t.second"(%a) : (i32) -> i32
      return %u : i32
    }`;
    const pdll = `Pattern Fuse { let p = op<t.first>(a: Value); let q = op<t.second>(a);
      rewrite q with { let both = op<t.both>(a) -> (type<"i32">); replace p with both; replace q with both; }; }`;
    expect((await prepare({ ir, pdll })).apply).toThrow(
      /pattern 'Fuse' leaves invalid IR: operand #\d does not dominate/,
    );
  });

  test("the trace of a failed job ends at its output", async () => {
    const options = { trace: true, topDown: true, allowUnregisteredDialects: true };
    const result = await run({ ir: chain(20), patterns: pdll, patternLanguage: "pdll", options });
    expect([result.status, result.steps.map(({ name }) => name)]).toEqual([
      "error",
      Array(7).fill("Good"),
    ]);
  });
});

describe("loops end, and name who is in them", () => {
  const loop = (patterns, options) =>
    run({
      ir: addition,
      patterns,
      patternLanguage: "pdll",
      options: { allowUnregisteredDialects: true, ...options },
    });

  test("two patterns that undo each other", async () => {
    const result = await loop(
      `Pattern There => replace op<arith.addi>(x: Value, y: Value) with op<arith.muli>(x, y);
       Pattern Back => replace op<arith.muli>(x: Value, y: Value) with op<arith.addi>(x, y);`,
      { trace: true },
    );
    expect(result.status).toBe("not-converged");
    expect(result.diagnostics[0].message).toMatch(
      /'There' and pattern 'Back'|'Back' and pattern 'There'/,
    );
    // The default budget: 20,000, and 50 for each of the 4 ops.
    expect(result.steps).toHaveLength(20_200);
  });

  test.each([
    [
      "the IR",
      "Pattern Grow => replace op<arith.addi>(x: Value, y: Value) with op<arith.addi>(op<arith.addi>(x, y).0, y);",
    ],
    [
      "a list of operands, twofold in each step",
      `Pattern => replace op<arith.addi>(x: Value, y: Value) with op<t.a>(x);
      Pattern Grow => replace op<t.a>(xs: ValueRange) with op<t.a>(xs, xs);`,
    ],
  ])("a pattern that grows %s", async (_, patterns) => {
    const result = await loop(patterns);
    expect([result.status, result.diagnostics.at(-1).message]).toEqual([
      "not-converged",
      expect.stringContaining("'Grow'"),
    ]);
  });

  test.each([
    [0, "not-converged"],
    [1, "not-converged"],
    [2, "ok"],
  ])("maxRewrites %i for a job of two steps gives %s", async (maxRewrites, status) => {
    const result = await loop(
      `Pattern => replace op<arith.addi>(x: Value, y: Value) with op<t.a>(x, y);
       Pattern => replace op<t.a>(x: Value, y: Value) with y;`,
      { maxRewrites, trace: true },
    );
    expect([result.status, result.steps.length]).toEqual([status, maxRewrites]);
  });

  test("the default budget lets a job of a million ops finish", async () => {
    const ops = Array.from(
      { length: 1_000_000 },
      (_, i) => `%${i + 1} = arith.subi %${i}, %b : i32`,
    );
    const result = await run({
      ir: `func.func @f(%0: i32, %b: i32) -> i32 {\n${ops.join("\n")}\nreturn %1000000 : i32 }`,
      patterns: "Pattern => replace op<arith.subi>(x: Value, y: Value) with op<arith.ori>(x, y);",
      patternLanguage: "pdll",
    });
    expect([result.status, result.output.includes("subi")]).toEqual(["ok", false]);
  });
});

describe("warnings", () => {
  const matching = (
    op,
  ) => `pdl.pattern @p : benefit(1) { %t = type %x = operand %root = operation ${op}
    apply_native_constraint "c"(%t : !pdl.type) rewrite %root { erase %root } }`;
  const dialect =
    "irdl.dialect @toy { irdl.operation @id { %t = irdl.any irdl.operands(%t) irdl.results(%t) } }";

  test.each([
    ["a misspelt op", { pdll: "Pattern => erase op<arith.muil>;" }, /did you mean .*'arith.muli'/],
    [
      "a misspelt IRDL op",
      { dialect, pdll: "Pattern => erase op<toy.idd>;" },
      /did you mean 'toy.id'/,
    ],
    ["a misspelt JavaScript root", { patterns: [["arith.mull", () => false]] }, /did you mean/],
    [
      "omitted result types",
      {
        dialect,
        pdl: `pdl.pattern : benefit(1) { %x = operand %r = operation "toy.id"(%x : !pdl.value) rewrite %r { erase %r } }`,
      },
      /no result types/,
    ],
    [
      "a wrong number of operands",
      {
        pdl: matching(`"arith.addi"(%x : !pdl.value) -> (%t : !pdl.type)`),
        constraints: { c: () => true },
      },
      /asks for 1 operand, but 'arith.addi' has 2/,
    ],
    [
      "a nested op that became a range",
      { pdll: "Pattern => erase op<arith.muli>(op<arith.addi>, y: Value);" },
      /add `.0`/,
    ],
    [
      "a result whose second use is not checked",
      { pdll: "Pattern { let v = op<t.a>.0; erase op<t.b>(v, v); }" },
      /checks only the first use/,
    ],
    ["IR in place of patterns", { pdl: addition }, /is this the right file/],
  ])("%s", async (_, setup, message) => {
    const { warnings, freeze } = await prepare(setup);
    freeze();
    expect(warnings.map((warning) => warning.message)).toEqual([expect.stringMatching(message)]);
  });

  test("a sound pattern gets none", async () => {
    const { warnings, apply } = await prepare({ pdl: onAddition(keepX) });
    apply();
    expect(warnings).toEqual([]);
  });

  const withZero = (operands) =>
    `func.func @f(%x: i32) -> i32 {\n%k = arith.constant ${operands.startsWith("%k") ? 5 : 0} : i32\n%r = arith.addi ${operands} : i32\nreturn %r : i32 }`;

  test.each([
    ["replaced", "%x, %k", "x: Value, op<arith.constant>.0"],
    ["changed", "%k, %x", "op<arith.constant>.0, x: Value"],
  ])("a fold that %s an op which a pattern matches", async (verb, operands, match) => {
    const setup = {
      ir: withZero(operands),
      pdll: `Pattern Mine => replace op<arith.addi>(${match}) with x;`,
    };
    const { diagnostics } = (await prepare(setup)).apply();
    expect(diagnostics.map(({ message, line }) => [message, line])).toEqual([
      [expect.stringContaining(`folder ${verb} this 'arith.addi' before pattern 'Mine'`), 3],
    ]);
    expect((await prepare(setup)).apply({ fold: false }).diagnostics).toEqual([]);
  });
});

describe("switches", () => {
  const ir = `func.func @f(%x: i32) -> (i32, i32) {
    %dead = arith.muli %x, %x : i32
    %zero = arith.constant 0 : i32
    %same = arith.constant 0 : i32
    %sum = arith.addi %x, %zero : i32
    return %sum, %same : i32, i32
  }`;

  test.each([
    [{}, "constant return"],
    [{ fold: false }, "constant addi return"],
    [{ dce: false }, "constant muli return"],
    [{ fold: false, cseConstants: false }, "constant constant addi return"],
    [{ fold: false, dce: false, cseConstants: false }, "muli constant constant addi return"],
  ])("%o leaves %s", async (options, names) => {
    const { module, apply } = await prepare({ ir });
    apply(options);
    const { operations } = module.body.operations[0].regions[0].blocks[0];
    expect(operations.map(({ name }) => name.split(".")[1]).join(" ")).toBe(names);
  });

  test("a misspelt or ill-typed option is refused", async () => {
    const { apply } = await prepare({});
    expect(() => apply({ folding: false })).toThrow(/no option 'folding'/);
    expect(() => apply({ fold: "no" })).toThrow(TypeError);
    expect(() => apply({ maxRewrites: -1 })).toThrow(RangeError);
  });
});

describe("IRDL", () => {
  const toy = "irdl.dialect @toy { irdl.type @box irdl.operation @nop }";

  test("a dialect cannot be loaded twice, or under a bundled name", async () => {
    const { ctx } = await testContext();
    ctx.loadIRDL(toy);
    expect(() => ctx.loadIRDL(toy)).toThrow(/'toy' already exists/);
    expect(() => ctx.loadIRDL(toy.replace("toy", "scf"))).toThrow(/'scf' already exists/);
    expect(Module.parse(ctx, `"toy.nop"() : () -> ()`).body.operations).toHaveLength(1);
  });

  test("a failed load leaves nothing behind", async () => {
    const { ctx } = await testContext();
    const broken = toy.replace(
      "@nop",
      `@nop irdl.operation @bad { %t = irdl.base "!builtin.nope" }`,
    );
    expect(() => ctx.loadIRDL(broken)).toThrow(/no registered type with name !builtin.nope/);
    expect(ctx.dialectNames).not.toContain("toy");
    ctx.loadIRDL(toy);
  });

  test("a dialect waits until nothing holds its names as unregistered ones", async () => {
    const { ctx } = await testContext({ allowUnregisteredDialects: true });
    const module = Module.parse(ctx, `"toy.nop"() : () -> ()`);
    const frozen = PDLModule.parsePDLL(ctx, "Pattern => erase op<toy.nop>;").freeze();
    expect(() => ctx.loadIRDL(toy)).toThrow(/a module holds its ops/);
    module.dispose();
    expect(() => ctx.loadIRDL(toy)).toThrow(/frozen patterns name its ops/);
    frozen.dispose();
    ctx.loadIRDL(toy);
    expect(ctx.operationNames).toContain("toy.nop");
  });
});
