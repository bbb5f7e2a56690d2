import {
  Attribute,
  applyPatternsGreedily,
  Builder,
  Module,
  PassManager,
  PDLModule,
  RewritePatternSet,
  run,
  TraceReplay,
} from "mlir-lab";
import { describe, expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { expectUsable, failureOf, opNames } from "./toy.js";

const input = `func.func @f(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  %1 = arith.addi %x, %x : i32
  %2 = arith.subi %0, %1 : i32
  return %2 : i32
}
func.func @g(%x: i32) -> i32 {
  %0 = call @f(%x) : (i32) -> i32
  return %0 : i32
}`;

async function setUp() {
  const { ctx, warnings } = await testContext();
  return {
    ctx,
    warnings,
    module: Module.parse(ctx, input),
    pm: new PassManager(ctx, "builtin.module"),
  };
}

const symbolOf = (op) => op.attributes.get("sym_name")?.value;

function mulToAdd(root) {
  root.walk((op) => {
    if (op.name !== "arith.muli") return;
    const add = Builder.before(op).create("arith.addi", { operands: op.operands });
    op.results[0].replaceAllUsesWith(add.results[0]);
    op.erase();
  });
}

const mulToAddPatterns = (ctx) =>
  PDLModule.parsePDLL(
    ctx,
    "Pattern => replace op<arith.muli>(a: Value, b: Value) with op<arith.addi>(a, b);",
  ).freeze();

describe("a pass in JavaScript", () => {
  test("runs between upstream's passes", async () => {
    const { pm, module } = await setUp();
    pm.add("canonicalize").add(mulToAdd).add("cse,canonicalize").run(module);
    // Now both operands of the subtraction are x + x.
    expect(findOp(module, "arith.constant").attributes.get("value").value).toBe(0n);
    expect(opNames(module)).not.toContain("arith.subi");
  });

  test("nested, runs the whole pipeline on each op in turn, and may set its attributes", async () => {
    const { ctx, pm, module } = await setUp();
    const calls = [];
    const note = (op, pass) => {
      calls.push(`${pass.name} ${symbolOf(op)}`);
      op.attributes.set("seen", Attribute.parse(ctx, "unit"));
    };
    pm.nest("func.func").add(note, { name: "one" }).add(note, { name: "two" });
    pm.run(module);
    expect(calls).toEqual(["one f", "two f", "one g", "two g"]);
    expect(module.toString().match(/attributes \{seen\}/g)).toHaveLength(2);
  });

  test("is known by name in pipeline text once registered, in that context alone", async () => {
    const { ctx, module } = await setUp();
    const text = "builtin.module(func.func(mul-to-add),cse)";
    expect(() => PassManager.parse(ctx, text)).toThrow(/'mul-to-add' does not refer/);
    ctx.registerPass("mul-to-add", mulToAdd);
    const pm = PassManager.parse(ctx, text);
    pm.run(module);
    expect(pm.toString()).toBe(text);
    expect(opNames(module).filter((name) => name.startsWith("arith"))).toEqual([
      "arith.addi",
      "arith.subi",
    ]);
    expect(() => PassManager.parse(ctx, "any(mul-to-ad)")).toThrow(/did you mean 'mul-to-add'/);
    expect(() => PassManager.parse(ctx, "any(mul-to-add{fast})")).toThrow(/takes no options/);
    const other = await testContext();
    expect(() => PassManager.parse(other.ctx, text)).toThrow(/does not refer/);
  });

  test("runs in the pipelines of other passes", async () => {
    const { ctx, module } = await setUp();
    ctx.registerPass("mul-to-add", mulToAdd);
    PassManager.parse(ctx, "builtin.module(inline{default-pipeline=mul-to-add})").run(module);
    expect(opNames(module)).not.toContain("arith.muli");
    expect(opNames(module)).not.toContain("func.call");
  });

  test("gets a name that is free, and only in its own pipeline", async () => {
    const { ctx, pm } = await setUp();
    const cse = () => {};
    pm.add(() => {})
      .add(() => {})
      .add(cse)
      .add(mulToAdd)
      .add(mulToAdd);
    expect(pm.toString()).toBe("builtin.module(anonymous,anonymous-2,cse-2,mulToAdd,mulToAdd)");
    expect(() => PassManager.parse(ctx, "any(mulToAdd)")).toThrow(/does not refer/);
    expect(() => pm.add(cse, { name: "mulToAdd" })).toThrow(/already is a pass/);
    expect(() => ctx.registerPass("cse", cse)).toThrow(/already is a pass/);
    expect(() => ctx.registerPass("a,b", cse)).toThrow(RangeError);
    ctx.registerPass("mine", cse);
    expect(() => ctx.registerPass("mine", mulToAdd)).toThrow(/already is a pass/);
  });

  test("may compile and apply patterns, and run a pipeline of its own", async () => {
    const { ctx, pm, module } = await setUp();
    pm.nest("func.func").add((op) => {
      applyPatternsGreedily(op, mulToAddPatterns(ctx));
      new PassManager(ctx).add("cse").add(mulToAdd).add("canonicalize").run(op);
      Module.parse(ctx, input).dispose();
    });
    expect(pm.run(module).converged).toBe(true);
    expect(opNames(module).filter((name) => name.startsWith("arith"))).toEqual(["arith.constant"]);
  });

  test("whose driver must be stopped does not stop the passes after it", async () => {
    const { ctx, pm, module, warnings } = await setUp();
    const patterns = mulToAddPatterns(ctx);
    pm.add((op) => applyPatternsGreedily(op, patterns, { maxRewrites: 0 }));
    expect(pm.add(mulToAdd).add("cse,canonicalize").run(module).converged).toBe(false);
    expect(opNames(module)).not.toContain("arith.subi");
    expect(warnings).toHaveLength(1);
  });

  test("is one step of a trace, with all that it does", async () => {
    const { ctx, pm, module } = await setUp();
    const patterns = mulToAddPatterns(ctx);
    const rewrite = (op) => {
      findOp({ operation: op }, "func.call").attributes.set("seen", Attribute.parse(ctx, "unit"));
      applyPatternsGreedily(op, patterns);
    };
    const result = pm.add(rewrite).add("cse").run(module, { trace: true });
    expect(result.steps).toMatchObject([
      {
        kind: "pass",
        name: "rewrite",
        created: [{ name: "arith.addi" }],
        erased: [{ name: "arith.muli" }],
      },
      { kind: "pass", name: "cse", erased: [{ name: "arith.addi" }] },
    ]);
    const replayed = new TraceReplay(result).irAt(2);
    expect(Module.parse(ctx, replayed).toString()).toBe(module.toString());
  });

  test("can be registered by a job's script for the job's pipeline", async () => {
    const script = `export default ({ ctx }) => ctx.registerPass("drop-g", (op) => {
      op.regions[0].blocks[0].operations[1].erase();
    });`;
    const pipeline = "builtin.module(drop-g,cse)";
    const { status, output, steps } = await run({
      ir: input,
      script,
      pipeline,
      options: { trace: true },
    });
    expect([status, output.includes("@f"), output.includes("@g")]).toEqual(["ok", true, false]);
    expect(steps.map(({ name }) => name)).toEqual(["drop-g", "cse"]);
  });
});

describe("a pass that goes wrong", () => {
  const boom = new Error("boom");
  const raise = () => {
    throw boom;
  };
  const noPatterns = ({ context }) => new RewritePatternSet(context).freeze();
  const setAttribute = (name, text) => (op) =>
    op.attributes.set(name, Attribute.parse(op.context, text));

  test.each([
    ["throws", raise, /pass 'bad' threw Error: boom/],
    ["returns false", () => false, /pass 'bad' failed/],
    [
      "signals failure",
      (_, pass) => pass.signalPassFailure("no luck"),
      /pass 'bad' failed: no luck/,
    ],
    ["is async", async () => raise(), /cannot be async/],
    [
      "drops a terminator",
      (op) => op.regions[0].blocks[0].operations.at(-1).erase(),
      /pass 'bad' leaves invalid IR/,
    ],
    ["mistypes its op", setAttribute("function_type", "() -> ()"), /pass 'bad' leaves invalid IR/],
    [
      "renames what is called",
      (op) => symbolOf(op) !== "f" || setAttribute("sym_name", `"h"`)(op),
      /'f' does not reference/,
    ],
    ["erases its own op", (op) => op.erase(), /outside the 'func.func'/],
    [
      "erases a sibling",
      (op) => op.parent.regions[0].blocks[0].operations[1].erase(),
      /outside the/,
    ],
    [
      "rewrites its parent",
      (op) => applyPatternsGreedily(op.parent, noPatterns(op)),
      /outside the/,
    ],
    [
      "runs passes on its parent",
      (op) => new PassManager(op.context).run(op.parent),
      /outside the/,
    ],
    ["disposes of the module", (_op, _pass, module) => module.dispose(), /while a pass is running/],
    ["disposes of the context", (op) => op.context.dispose(), /cannot dispose of a context/],
    ["loads IRDL", (op) => op.context.loadIRDL("irdl.dialect @d {}"), /while a pass is running/],
    [
      "traces inside a trace",
      (op) => applyPatternsGreedily(op, noPatterns(op), { trace: true }),
      /being traced/,
    ],
  ])("%s: the pipeline fails, and the IR is as it was", async (name, bad, message) => {
    const { ctx, pm, module } = await setUp();
    const before = module.toString();
    let wentOn = false;
    pm.nest("func.func").add((op, pass) => bad(op, pass, module), { name: "bad" });
    pm.add(() => {
      wentOn = true;
    });
    const error = failureOf(() => pm.run(module, { trace: true }));
    expect(error.message).toMatch(message);
    if (name === "throws") expect(error.cause).toBe(boom);
    expect([wentOn, module.toString()]).toEqual([false, before]);
    expectUsable(ctx);
  });

  test("has the attributes of the target itself put back", async () => {
    const { ctx, module } = await setUp();
    const before = module.toString();
    const pm = new PassManager(ctx).add(setAttribute("function_type", "() -> ()"));
    expect(() => pm.run(findOp(module, "func.func"))).toThrow(/leaves invalid IR/);
    expect(module.toString()).toBe(before);
  });

  test("keeps its valid changes, and a job's trace has them", async () => {
    const script = `export default ({ ctx }) => ctx.registerPass("half", (op) => {
      op.regions[0].blocks[0].operations[1].erase();
      throw new Error("boom");
    });`;
    const job = { ir: input, script, pipeline: "builtin.module(half)", options: { trace: true } };
    const result = await run(job);
    expect([result.status, result.output.includes("@g")]).toEqual(["error", false]);
    expect(new TraceReplay(result).irAt(result.steps.length)).not.toContain("@g");
  });
});

describe("a pass manager", () => {
  test("builds the pipeline that its text would give", async () => {
    const { ctx, pm } = await setUp();
    pm.add("cse").nest("func.func").add("canonicalize{top-down=false}").add("");
    pm.add("symbol-dce");
    const text = "builtin.module(cse,func.func(canonicalize{top-down=false}),symbol-dce)";
    expect(pm.toString()).toBe(PassManager.parse(ctx, text).toString());
  });

  test("refuses bad text at once, and stays as it was", async () => {
    const { ctx, pm, module } = await setUp();
    expect(failureOf(() => pm.add("cse,nope")).diagnostics[0].column).toBe(5);
    expect(() => pm.add("cse),func.func(cse")).toThrow(/parenthes/);
    expect(() => pm.nest("a(b)")).toThrow(RangeError);
    expect(() => pm.add(7)).toThrow(TypeError);
    expect(pm.toString()).toBe("builtin.module()");
    pm.nest("func.func");
    expect(pm.run(module).converged).toBe(true);
    expect(() => new PassManager(ctx, "func.func").run(module)).toThrow(/can't run 'func.func'/);
  });
});

describe("IR printing", () => {
  const pipeline = "builtin.module(func.func(cse),inline{default-pipeline=cse},symbol-dce)";

  test.each([
    [{}, ["--mlir-print-ir-after-all"]],
    [{ printBeforeAll: true, printAfterAll: false }, ["--mlir-print-ir-before-all"]],
    [{ printAfterChange: true }, ["--mlir-print-ir-after-all", "--mlir-print-ir-after-change"]],
    [{ printModuleScope: true }, ["--mlir-print-ir-after-all", "--mlir-print-ir-module-scope"]],
    [{ flags: { generic: true } }, ["--mlir-print-ir-after-all", "--mlir-print-op-generic"]],
  ])("with %j gives the dumps of mlir-opt %j", async (options, flags) => {
    const { ctx, module } = await setUp();
    const dumps = [];
    const onDump = ({ when, pass, ir }) => dumps.push([when, pass, ir.trim()]);
    PassManager.parse(ctx, pipeline).enableIRPrinting(onDump, options).run(module);

    const args = [`--pass-pipeline=${pipeline}`, "--mlir-disable-threading", ...flags];
    const native = runNative("mlir-opt", args, input).stderr.split("// -----// IR Dump ").slice(1);
    const expected = native.map((dump) => {
      const [, when, pass, ir] = /^(\w+) \w+ \(([\w-]+)\)[^\n]*\n(.*)$/s.exec(dump);
      return [when.toLowerCase(), pass, ir.trim()];
    });
    expect(expected.length).toBeGreaterThan(0);
    expect(dumps).toEqual(expected);
  });

  test("shows the invalid IR of a pass that fails", async () => {
    const { pm, module } = await setUp();
    const dumps = [];
    const drop = (op) => findOp({ operation: op }, "func.return").erase();
    pm.add("cse")
      .add(drop)
      .enableIRPrinting((dump) => dumps.push(dump), { printAfterFailure: true });
    expect(() => pm.run(module)).toThrow(/leaves invalid IR/);
    expect(dumps).toMatchObject([{ pass: "drop", when: "failed" }]);
    expect(dumps[0].ir.match(/func.return/g)).toHaveLength(1);
  });

  test("cannot change the IR", async () => {
    const { ctx, pm, module } = await setUp();
    pm.add("func.func(cse)").enableIRPrinting(({ op }) => op.erase());
    expect(() => pm.run(module)).toThrow(/callback of IR printing.*read-only/);
    expect(opNames(module).filter((name) => name === "func.func")).toHaveLength(2);
    expectUsable(ctx);
  });
});
