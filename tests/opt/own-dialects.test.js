import { expect, test } from "vitest";
import { opt } from "../support/opt.js";

const ods = `include "mlir/IR/OpBase.td"
def My : Dialect { let name = "my"; }
def TwiceOp : Op<My, "twice"> {
  let arguments = (ins I32:$x);
  let results = (outs I32:$y);
  let assemblyFormat = "$x attr-dict";
  let hasVerifier = 1;
}`;

const script = `import { DialectRegistry } from "mlir-lab";
export default ({ ctx }) => {
  const registry = new DialectRegistry();
  registry.addOpHooks("my.twice", {
    verify(op) {
      if (op.attributes.has("odd")) return "cannot be odd";
    },
  });
  ctx.appendDialectRegistry(registry);
  ctx.registerPass("complain", (root, { options }) => {
    root.walk((op) => {
      if (op.name === "my.twice") op.location[options.hard ? "emitError" : "emitWarning"]("twice!");
    });
  }, { options: { hard: { type: "boolean" } } });
};`;

const job = { dialects: [{ language: "ods", text: ods }], script };

const program = (comment, rest = "%x") => `func.func @f(%x: i32) -> i32 {
  %dead = arith.constant 0 : i32
  ${comment}
  %y = my.twice ${rest}
  return %y : i32
}`;

test.each([
  ["a hook's refusal", [], "error @+1 {{'my.twice' op cannot be odd}}", "%x {odd}"],
  ["a format's error", [], "error @+1 {{expected SSA operand}}", "7"],
  ["a pass's warning", ["--complain"], "warning @+1 {{twice!}}"],
  ["a pass's error", ["--complain=hard"], "error @+1 {{twice!}}"],
])("--verify-diagnostics holds %s to the comments", async (_, passes, expected, rest) => {
  const args = ["--verify-diagnostics", ...passes];
  const foretold = await opt(args, program(`// expected-${expected}`, rest), job);
  expect([foretold.code, foretold.stderr]).toEqual([0, ""]);
  const surprise = await opt(args, program("", rest), job);
  expect([surprise.code, surprise.stderr]).toEqual([
    1,
    expect.stringMatching(/:4:\d+: error: unexpected/),
  ]);
});

test("a script's pass is dumped like upstream's, and no driver runs unasked", async () => {
  const { code, stdout, stderr } = await opt(
    ["-complain", "-mlir-print-ir-after=complain"],
    program(""),
    job,
  );
  expect([code, stdout]).toEqual([0, expect.stringContaining("arith.constant 0")]);
  expect(stderr).toContain("// -----// IR Dump After complain (complain) //----- //\nmodule {");
  expect(stderr).toContain("<stdin>:4:8: warning: twice!");
});

test("patterns are applied to each chunk, before the passes", async () => {
  const patterns = "Pattern => replace op<my.twice>(x: Value) with op<arith.addi>(x, x);";
  const args = ["--split-input-file", "--convert-arith-to-llvm"];
  const input = `${program("")}\n// -----\n${program("")}`;
  const { code, stdout } = await opt(args, input, { ...job, patterns, patternLanguage: "pdll" });
  expect([code, stdout.match(/llvm.add %arg0, %arg0/g)?.length]).toEqual([0, 2]);
});

test("a mistake in the set-up is told once, and fails even a test that expects errors", async () => {
  const args = ["--split-input-file", "--verify-diagnostics"];
  const { code, stderr } = await opt(args, "\n// -----\n\n", {
    script: "export default () => nope;",
  });
  expect([code, stderr.match(/nope is not defined/g)?.length]).toEqual([1, 1]);
});

test("a dialect makes the round trip through text and bytecode", async () => {
  expect(await opt(["--verify-roundtrip"], program(""), job)).toEqual(
    await opt([], program(""), job),
  );
});
