import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { flagKinds, jobFlags } from "../../dist/lib/job/command/flags.js";
import { folderWith } from "../support/command.js";
import { firstMissingLine, nativeOpt, opt } from "../support/opt.js";

const program = `#map = affine_map<(d0) -> (d0 + 1)>
func.func @f(%m: memref<8xf32>, %x: i32) -> i32 {
  %table = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32> loc("größe")
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 7 {
    %j = affine.apply #map(%i)
    %v = affine.load %m[%j] : memref<8xf32>
    affine.store %v, %m[%i] : memref<8xf32>
  }
  %y = arith.addi %x, %zero : i32
  return %y : i32
}
func.func @g() -> tensor<1xi64> {
  %blob = arith.constant dense_resource<blob> : tensor<1xi64>
  return %blob : tensor<1xi64>
}
{-#
  dialect_resources: { builtin: { blob: "0x080000000100000000000000" } },
  external_resources: { mine: { answer: "42" } }
#-}
`;

const invalid = "func.func @f(%x: i32) {\n  return %x : i32\n}\n";
const expecting = (text) => invalid.replace("  return", `  // expected-${text}\n  return`);
const misordered = readFileSync(
  "tests/cases/lowering/11-branches-inside-a-single-block/input.mlir",
);
const printing = `module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.print %root {name = "größe"} : !transform.any_op
    transform.debug.emit_remark_at %root, "here" : !transform.any_op
    transform.yield
  }
}`;
const reproducer = `${program.split("{-#")[0].replace("dense_resource<blob>", "dense<1>")}{-#
  external_resources: { mlir_reproducer: {
    pipeline: "builtin.module(func.func(canonicalize))", disable_threading: false, verify_each: true
  } }
#-}`;

describe("both streams and the exit code are mlir-opt's", () => {
  test.each([
    [[]],
    [["-canonicalize", "--cse"]],
    [["--canonicalize=top-down=false max-iterations=2"]],
    [["--affine-loop-tile=tile-size=4", "-lower-affine", "--affine-loop-unroll"]],
    [["--buffer-deallocation-pipeline"]],
    [["--pass-pipeline", "builtin.module(func.func(canonicalize))"]],
    [["-p=any(cse)"]],
    [["--dump-pass-pipeline", "--affine-loop-normalize", "--affine-scalrep", "--cse"]],
    [["--mlir-print-op-generic", "--mlir-print-op-generic=false", "--mlir-print-debuginfo=1"]],
    [["--mlir-print-op-generic"]],
    [["--mlir-print-debuginfo", "--mlir-pretty-debuginfo"]],
    [["--mlir-print-local-scope"]],
    [["--mlir-print-skip-regions"]],
    [["--mlir-print-value-users", "--mlir-print-unique-ssa-ids"]],
    [["--mlir-elide-elementsattrs-if-larger", "2", "--mlir-elide-resource-strings-if-larger=4"]],
    [["--mlir-print-elementsattrs-with-hex-if-larger=1"]],
    [["--cse", "--affine-scalrep", "--mlir-print-ir-before-all", "--mlir-print-ir-after-all"]],
    [["--cse", "--sccp", "--canonicalize", "--mlir-print-ir-before=sccp,cse"]],
    [["--cse", "--sccp", "--mlir-print-ir-after=sccp", "--mlir-print-op-generic"]],
    [["--cse", "--cse", "--mlir-print-ir-after-all", "--mlir-print-ir-after-change"]],
    [["--affine-scalrep", "--mlir-print-ir-after-all", "--mlir-print-ir-module-scope"]],
    [["--cse", "--mlir-pass-statistics"]],
    [["--cse", "--mlir-pass-statistics", "--mlir-pass-statistics-display=list"]],
    [["--print-op-stats", "--print-ir=label=now"]],
    [["--print-op-stats=json"]],
    [["--emit-bytecode"]],
    [["--emit-bytecode", "--emit-bytecode-version=1", "--elide-resource-data-from-bytecode"]],
    [["--verify-roundtrip"]],
    [["--run-reproducer"], reproducer],
    [["--transform-interpreter"], printing],
    [["--no-implicit-module", "--canonicalize"], "func.func @f() { return }"],
    [["--no-implicit-module"], "arith.constant 1 : i32"],
    [["--no-implicit-module"], program],
    [["--allow-unregistered-dialect"], '"my.op"() : () -> !my.type'],
    [[], '"my.op"() : () -> ()'],
    [[], ""],
    [[], invalid],
    [["--mlir-print-op-on-diagnostic=false"], invalid],
    [["--split-input-file"], [program, invalid, "// --- -\n// ----\n", program].join("// -----\n")],
    [["--split-input-file=// cut", "--output-split-marker=// here"], "\n// cut\nmodule @m {}"],
    [["--verify-diagnostics"], expecting("error @+1 {{returns 0}}")],
    [["--verify-diagnostics"], expecting("error-re @below {{has {{[0-9]}} operands}}")],
    [["--verify-diagnostics"], expecting("error @+1 {{something else}}")],
    [["--verify-diagnostics"], expecting("warning @+1 {{returns 0}}")],
    [["--verify-diagnostics"], "// expected-remark {{never}}\n"],
    [["--convert-scf-to-cf", "--verify-each=0"], misordered],
  ])("%j", async (args, input = program) => {
    expect(await opt(args, input)).toEqual(nativeOpt(args, input));
  });
});

describe("mlir-lab's notes follow mlir-opt's errors", () => {
  test.each([
    [
      ["--convert-scf-to-cf"],
      misordered,
      /put 'lower-affine' before.*--mlir-print-ir-before=convert-scf/s,
    ],
    [["--convert-scf-to-cf", "--mlir-print-ir-after-failure"], misordered, /note: in pass/],
    [[], "%x = arith.constnt 1 : i32", /did you mean 'arith.constant'/],
    [[], "func.func @f() { scf.yield }", /func.return/],
  ])("%j on %s", async (args, input, note) => {
    const [actual, expected] = [await opt(args, input), nativeOpt(args, input)];
    expect([actual.code, actual.stdout]).toEqual([1, expected.stdout]);
    expect(firstMissingLine(actual.stderr, expected.stderr)).toBeUndefined();
    expect(actual.stderr).toMatch(note);
  });
});

test.each([
  [["--canonicalise"], /did you mean 'canonicalize'/],
  [["--split-input-files"], /did you mean 'split-input-file'/],
  [["--canonicalize=top-dwn"], /no such option top-dwn/],
  [["--mlir-print-ir-after=csee"], /no pass 'csee'/],
  [["--mlir-elide-elementsattrs-if-larger=x"], /cannot be 'x'/],
  [["--emit-bytecode-version=1"], /bytecode version while not emitting bytecode/],
  [["--emit-bytecode", "--emit-bytecode-version=99"], /version/],
  [["-p", "builtin.module(affine-loop-tile)"], /builtin.module\(func.func\(affine-loop-tile\)\)/],
  [["-p", "func.func(cse)"], /can't run 'func.func' pass manager on 'builtin.module' op/],
  [["-p", "cse"], /wrap the pipeline/],
])("%j fails in both, and here says why", async (args, message) => {
  expect(nativeOpt(args, program).code).toBe(1);
  expect(await opt(args, program)).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a flag that cannot take effect gets a warning, or an error if the result depends on it", async () => {
  const timed = await opt(["--mlir-timing"], program);
  expect([timed.code, timed.stderr]).toEqual([0, "warning: --mlir-timing has no effect here\n"]);
  const plugged = await opt(["--load-pass-plugin=x.so"], program);
  expect([plugged.code, plugged.stderr]).toEqual([1, expect.stringContaining("--script")]);
});

test("every flag of mlir-opt's that starts with mlir- is known, and no other is made up", () => {
  const help = nativeOpt(["--help-list-hidden"], "").stdout;
  const theirs = Array.from(help.matchAll(/^ {2}--?([\w-]+)/gm), ([, name]) => name);
  expect(theirs.filter((name) => name.startsWith("mlir-") && !(name in flagKinds))).toEqual([]);
  const madeUp = Object.keys(flagKinds).filter(
    (name) => !theirs.includes(name) && !(name in jobFlags),
  );
  // These two exist only in a build with assertions.
  expect(madeUp).toEqual(["debug", "debug-only"]);
});

test("bytecode is read with its external resources", async () => {
  const bytecode = Buffer.from(nativeOpt(["--emit-bytecode"], program).stdout, "latin1");
  expect(await opt(["--cse"], bytecode)).toEqual(nativeOpt(["--cse"], bytecode));
  expect((await opt([], bytecode.subarray(0, 60))).code).toBe(1);
});

test("CRLF, a byte order mark and no final newline change nothing", async () => {
  const clean = [program, expecting("error @+1 {{returns 0}}")].join("// -----\n");
  const saved = Buffer.from(`\ufeff${clean.trimEnd().replaceAll("\n", "\r\n")}`);
  const args = ["--split-input-file", "--verify-diagnostics", "--mlir-print-debuginfo"];
  expect(await opt(args, saved)).toEqual(nativeOpt(args, clean));
});

test("the tree of dumps has mlir-opt's files", async () => {
  const folder = folderWith({});
  const args = ["--cse", "--affine-scalrep", "--sccp", "--mlir-print-ir-after-all"];
  args.push("--mlir-print-ir-before=affine-scalrep", `--mlir-print-ir-tree-dir=${folder}`);
  const expected = nativeOpt(args, program);
  const dumps = readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith(".mlir"))
    .map((path) => [path, readFileSync(join(folder, path), "utf8")]);
  expect(dumps).toHaveLength(6);
  expect(await opt(args, program)).toEqual({ ...expected, dumps: Object.fromEntries(dumps) });
});

test("only a lowering that is meant to be whole tells what it leaves", async () => {
  const partial = ["--convert-arith-to-llvm"];
  expect(await opt(partial, program)).toEqual(nativeOpt(partial, program));
  const { code, stderr } = await opt([...partial, "--reconcile-unrealized-casts"], program);
  expect([code, stderr]).toEqual([
    0,
    expect.stringMatching(/warning: .*affine.for.*lower-affine/s),
  ]);
});
