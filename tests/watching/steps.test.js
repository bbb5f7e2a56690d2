import { readFileSync } from "node:fs";
import {
  applyPatternsGreedily,
  Module,
  PassManager,
  RewritePatternSet,
  run,
  TraceReplay,
} from "mlir-lab";
import { describe, expect, test } from "vitest";
import { mlirLab } from "../support/command.js";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { bodyOf } from "../support/rewriting.js";
import { inModule, loop, names, opened, outline, twoAdditions } from "./support.js";

const natively = (ir, passes = "") =>
  runNative("mlir-opt", [`--pass-pipeline=${inModule(passes)}`, "--allow-unregistered-dialect"], ir)
    .stdout;

describe("the greedy driver in a pass", () => {
  test("its steps come before the pass's own, which counts them", async () => {
    const { steps } = await opened(twoAdditions, "canonicalize,cse");
    const inside = steps.filter(({ pass }) => pass === "canonicalize");
    expect(outline(steps.slice(inside.length))).toEqual(["pass canonicalize", "pass cse"]);
    expect(steps.slice(inside.length).map(({ innerSteps }) => innerSteps)).toEqual([
      inside.length,
      undefined,
    ]);
    // The rule leaves the inner addition and both constants dead.
    expect(
      inside
        .filter(({ kind }) => kind === "dce")
        .map(({ name }) => name)
        .sort(),
    ).toEqual(["arith.addi", "arith.constant", "arith.constant"]);
  });

  test("a pattern has its class's name, its root and its changes", async () => {
    const { steps, replay } = await opened(twoAdditions, "canonicalize");
    const index = steps.findIndex(({ kind }) => kind === "pattern");
    expect(steps[index]).toMatchObject({
      name: "AddIAddConstant",
      root: { name: "arith.addi", line: 5 },
      // DRR counts the two additions.
      benefit: 2,
      replaced: [{ op: { line: 5 }, with: ["%2"] }],
    });
    const { created, modified, erased } = steps[index];
    expect([created, modified, erased].map(names)).toEqual([
      ["arith.constant", "arith.addi"],
      ["func.return"],
      ["arith.addi"],
    ]);
    expect(bodyOf(replay.irAt(index + 1)).slice(-3)).toEqual([
      "%c3_i32 = arith.constant 3 : i32",
      "%2 = arith.addi %arg0, %c3_i32 : i32",
      "return %2 : i32",
    ]);
  });

  test("a fold in place, one that replaces, and a simplified region are steps", async () => {
    const { steps } = await opened(
      `func.func @f(%x: i32) -> i32 {
        %zero = arith.constant 0 : i32
        %y = arith.addi %zero, %x : i32
        return %y : i32
      ^dead:
        return %x : i32
      }`,
      "canonicalize",
    );
    expect(
      steps.map(({ kind, modified, erased }) => [
        kind,
        ...[modified, erased].map((ops) => `${names(ops)}`),
      ]),
    ).toEqual([
      ["fold", "arith.addi", ""],
      ["fold", "func.return", "arith.addi"],
      ["dce", "", "arith.constant"],
      ["region", "", "func.return"],
      ["pass", "", ""],
    ]);
  });

  test("without the option, and without a driver, a pass is one step", async () => {
    const closed = await opened(twoAdditions, "canonicalize", {
      options: { tracePasses: false, trace: true },
    });
    expect(outline(closed.steps)).toEqual(["pass canonicalize"]);
    const same = twoAdditions.replace("constant 2", "constant 1");
    const { steps } = await opened(same, "cse");
    expect(outline(steps)).toEqual(["pass cse"]);
    expect(names(steps[0].erased)).toEqual(["arith.constant"]);
  });

  test("a pass that runs passes has theirs among its steps, after what it did itself", async () => {
    const { steps } = await opened(
      `func.func private @id(%x: i32) -> i32 { return %x : i32 }
       func.func @f(%x: i32) -> i32 {
         %y = call @id(%x) : (i32) -> i32
         %z = arith.subi %x, %y : i32
         return %z : i32
       }`,
      "inline",
    );
    const told = outline(steps);
    const fold = told.indexOf("canonicalize: fold arith.subi");
    expect(told[fold - 1]).toBe("inline: direct inline");
    expect(names(steps[fold - 1].erased)).toContain("func.call");
    expect(told.slice(fold)).toContain("inline: pass canonicalize");
    expect(steps.at(-1)).toMatchObject({ name: "inline", innerSteps: steps.length - 1 });
  });

  test("a pattern of the user's dialect is a step with its own name and bindings", async () => {
    const { steps } = await opened(
      `func.func @f(%x: i32) -> i32 { %y = "my.id"(%x) : (i32) -> i32  return %y : i32 }`,
      "canonicalize",
      {
        dialects: [
          "irdl.dialect @my { irdl.operation @id { %t = irdl.any  irdl.operands(%t)  irdl.results(%t) } }",
        ],
        patterns: "Pattern DropId => replace op<my.id>(x: Value) with x;",
        patternLanguage: "pdll",
        script: `import { DialectRegistry } from "mlir-lab";
          export default ({ ctx, pdl }) =>
            ctx.appendDialectRegistry(new DialectRegistry().addOpHooks("my.id", { canonicalize: pdl }));`,
      },
    );
    expect(outline(steps)).toEqual(["canonicalize: pattern DropId", "pass canonicalize"]);
    expect(steps[0].bindings).toContainEqual(expect.objectContaining({ name: "x", text: "%arg0" }));
  });
});

describe("a conversion in a pass", () => {
  test("a replaced op stays until the commit", async () => {
    const { steps, replay, output } = await opened(loop, "convert-scf-to-cf");
    expect(outline(steps)).toEqual([
      "convert-scf-to-cf: pattern ForLowering",
      "convert-scf-to-cf: commit conversion",
      "pass convert-scf-to-cf",
    ]);
    expect(names(steps[0].created).sort()).toEqual([
      "arith.addi",
      "arith.cmpi",
      "cf.br",
      "cf.br",
      "cf.cond_br",
    ]);
    expect(replay.irAt(1)).toContain('"scf.for"');
    expect(names(steps[1].erased).sort()).toEqual(["scf.for", "scf.yield"]);
    expect(natively(replay.irAt(2))).toBe(natively(loop, "convert-scf-to-cf"));
    expect(output.trim()).toBe(natively(loop, "convert-scf-to-cf").trim());
  });

  test("a template has its arguments, and values keep their names in a new function", async () => {
    const { steps, replay } = await opened(twoAdditions, "convert-func-to-llvm");
    expect(steps[0].name).toBe("FuncOpConversion");
    expect(replay.irAt(1)).toContain("%1 = arith.addi %0, %c2_i32 : i32");
    expect(steps.map(({ name }) => name)).toContainEqual(
      expect.stringMatching(/^VectorConvertToLLVMPattern<arith::AddIOp, LLVM::AddOp/),
    );
  });

  test("until the commit, the old function's argument is told from the new one's", async () => {
    const { replay } = await opened(
      twoAdditions.replaceAll("i32", "index"),
      "convert-func-to-llvm",
    );
    expect(replay.irAt(1)).toMatch(/llvm.func @f\(%arg0: i64.*%0 = arith.addi %arg0_old/s);
    expect(replay.irAt(replay.steps.length - 1)).not.toContain("_old");
  });

  test("a function that a pattern declares beside its own is in that step", async () => {
    const ir =
      "func.func @a() { return }  func.func @b() { %m = memref.alloc() : memref<f32>  return }";
    const { steps } = await opened(ir, "finalize-memref-to-llvm");
    expect(steps[0].name).toBe("AllocOpLowering");
    expect(names(steps[0].created)).toContain("llvm.func");
  });
});

describe("a pass in JavaScript", () => {
  const ir = `"t.a"() : () -> ()  "t.b"() : () -> ()`;
  const rename = (to) => (op, rewriter) => {
    rewriter.replaceOp(op, rewriter.create(to));
    return true;
  };

  async function trace(pass, input = ir) {
    const { ctx } = await testContext({ allowUnregisteredDialects: true });
    const module = Module.parse(ctx, input);
    const apply = (target, root, pattern) =>
      applyPatternsGreedily(
        target,
        new RewritePatternSet(ctx).add(root, pattern, { name: "P" }).freeze(),
      );
    const pm = new PassManager(ctx).add((op) => void pass(op, apply, ctx), { name: "mine" });
    const result = pm.run(module, { tracePasses: true });
    const replay = new TraceReplay(result);
    expect(natively(replay.irAt(result.steps.length))).toBe(natively(String(module)));
    return { steps: result.steps, replay };
  }

  test("its drivers' steps stand between its own changes", async () => {
    const { steps } = await trace((op, apply) => {
      op.regions[0].blocks[0].operations[1].erase();
      apply(op, "t.a", rename("t.c"));
      op.regions[0].blocks[0].operations[0].erase();
    });
    expect(outline(steps)).toEqual([
      "mine: direct mine",
      "mine: pattern P",
      "mine: direct mine",
      "pass mine",
    ]);
    expect(steps.map(({ erased }) => names(erased))).toEqual([["t.b"], ["t.a"], ["t.c"], []]);
  });

  test("with no driver, or with one on other IR, it is one step", async () => {
    const { steps } = await trace((op, apply, ctx) => {
      op.regions[0].blocks[0].operations[1].erase();
      apply(Module.parse(ctx, ir), "t.a", rename("t.c"));
      PassManager.parse(ctx, inModule("canonicalize")).run(Module.parse(ctx, twoAdditions));
    });
    expect(outline(steps)).toEqual(["pass mine"]);
  });

  test("a pipeline that it runs is opened too", async () => {
    const { steps } = await trace(
      (op, _, ctx) => PassManager.parse(ctx, inModule("func.func(canonicalize)")).run(op),
      twoAdditions,
    );
    expect(outline(steps)).toContain("canonicalize: pattern AddIAddConstant");
    expect(outline(steps.slice(-2))).toEqual(["mine: pass canonicalize", "pass mine"]);
  });

  test("steps that are undone stay, if it catches the error and goes on", async () => {
    const breakIt = (op, rewriter) => {
      rewriter.replaceOp(op, rewriter.create("func.return"));
      return true;
    };
    const { steps, replay } = await trace((op, apply) => {
      expect(() => apply(op, "t.a", breakIt)).toThrow(/invalid IR/);
      apply(op, "t.b", rename("t.c"));
    });
    expect(steps.map(({ kind, rolledBack }) => [kind, rolledBack])).toEqual([
      ["pattern", true],
      ["rollback", undefined],
      ["pattern", undefined],
      ["pass", undefined],
    ]);
    expect(replay.irAt(2)).toBe(replay.irAt(0));
  });
});

test("past the limit the rest is one step, with a warning, and the result is the same", async () => {
  const count = 12_000;
  const sums = Array.from(
    { length: count },
    (_, i) => `%v${i + 1} = arith.addi %v${i}, %zero : i32`,
  );
  const ir = `func.func @f(%v0: i32) -> i32 { %zero = arith.constant 0 : i32
    ${sums.join("\n")}
    ${sums.map((_, i) => `"t.use"(%v0) {n = ${i}} : (i32) -> ()`).join("\n")}
    return %v${count} : i32 }`;
  const options = { allowUnregisteredDialects: true };
  const { status, steps, replay, output, diagnostics } = await opened(ir, "canonicalize,cse", {
    options,
  });
  expect(status).toBe("ok");
  expect(diagnostics).toMatchObject([
    { severity: "warning", code: "trace-abridged", data: { pass: "canonicalize" } },
  ]);
  expect(steps.length).toBeGreaterThan(1000);
  expect(steps.length).toBeLessThan(count);
  expect(replay.irAt(steps.length)).toBe(output);
  expect(output).not.toContain("arith");
}, 120_000);

test("a stored trace of version 2 replays as it did", () => {
  const { trace, frames } = JSON.parse(
    readFileSync(new URL("version-2/trace.json", import.meta.url)),
  );
  const replay = new TraceReplay(trace);
  expect(trace.traceStart.version).toBe(2);
  expect(frames.map((_, step) => replay.irAt(step))).toEqual(frames);
  expect(natively(frames.at(-1))).toBe(natively(loop, "convert-scf-to-cf,canonicalize"));
});

test("the command lists the steps inside a pass, with no other flag", async () => {
  const args = ["run", "-", "--pass-pipeline", inModule("canonicalize"), "--trace-passes"];
  const { code, stderr } = await mlirLab(args, { input: twoAdditions });
  expect(code).toBe(0);
  expect(stderr).toMatch(
    /pattern AddIAddConstant \(benefit 2\) at <stdin>:5:8, in pass canonicalize\n {2}- %1 = arith.addi/,
  );
  expect(stderr).toMatch(/: pass canonicalize at .*, made of the steps from 1\n$/);
});

test("the option must be a boolean", async () => {
  await expect(run({ ir: "", options: { tracePasses: "yes" } })).rejects.toThrow(/tracePasses/);
});
