import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, mlirLab } from "../support/command.js";

const program = `func.func @scale(%m: memref<?xf32>, %by: f32) -> (f32, index) {
  %c0 = arith.constant 0 : index
  vector.print str "größer"
  %v = memref.load %m[%c0] : memref<?xf32>
  %r = arith.mulf %v, %by : f32
  memref.store %r, %m[%c0] : memref<?xf32>
  return %r, %c0 : f32, index
}
func.func @half() -> f32 {
  %c = arith.constant -0.5 : f32
  return %c : f32
}
llvm.func @exit(i32)
llvm.func @leave() {
  %c = llvm.mlir.constant(3 : i32) : i32
  llvm.call @exit(%c) : (i32) -> ()
  llvm.unreachable
}
`;

const exec = (args, options) => mlirLab(["exec", "-", ...args], { input: program, ...options });
const scale = ["--entry", "scale", "--arg", "dense<[3, 4]>", "--arg", "-0.5"];
const scaled = "größer\n-1.5\n0\n%m = dense<[-1.5, 4.0]>\n";

test("it writes what was printed, the results and the memory, also for a file saved on Windows", async () => {
  const input = `\uFEFF${program.trimEnd().replaceAll("\n", "\r\n")}`;
  expect(await exec(scale, { input })).toEqual({ code: 0, stdout: scaled, stderr: "" });
});

test("it rewrites first, and takes run's flags", async () => {
  const cwd = folderWith({
    "p.pdll": "Pattern => replace op<arith.mulf>(a: Value, b: Value) with op<arith.addf>(a, b);",
  });
  expect(await exec([...scale, "--patterns", "p.pdll", "-o", "out.txt"], { cwd })).toMatchObject({
    code: 0,
    stdout: "",
  });
  expect(readFileSync(join(cwd, "out.txt"), "utf8")).toBe(scaled.replaceAll("-1.5", "2.5"));
  const { stdout } = await exec([
    ...scale,
    "--pass-pipeline",
    "builtin.module(convert-vector-to-llvm,convert-to-llvm)",
    "--json",
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    output: expect.stringContaining("llvm.func @scale"),
    execution: { results: ["-1.5", "0"] },
  });
});

test("a lone f32 is written as mlir-cpu-runner writes it, and exit gives the exit code", async () => {
  expect(await exec(["-e", "half"])).toMatchObject({ code: 0, stdout: "-5.000000e-01\n" });
  expect(await exec(["-e", "leave"])).toEqual({ code: 3, stdout: "", stderr: "" });
});

test("after an error, what was printed stays", async () => {
  expect(await exec(["-e", "scale", "--arg", "[]", "--arg", "1"])).toEqual({
    code: 1,
    stdout: "größer",
    stderr: expect.stringMatching(/:4:8: error: index 0 is out of bounds.*in @scale/s),
  });
  expect((await exec([...scale, "--max-steps", "3"])).stderr).toContain(
    "still running after 3 steps",
  );
});

test.each([
  [["--max-memory", "9999"], "--max-memory must be a whole number from 1 to 768"],
  [["--max-steps", "0"], "--max-steps must be"],
  [["--step", "1"], "exec has no option --step"],
])("%s is wrong usage", async (args, message) => {
  expect(await exec(args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
