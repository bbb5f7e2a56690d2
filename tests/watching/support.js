import { run, TraceReplay } from "mlir-lab";

export const twoAdditions = `func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %y = arith.addi %x, %one : i32
  %z = arith.addi %y, %two : i32
  return %z : i32
}`;

export const loop = `func.func @sum(%n: index, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> f32 {
    %b = arith.addf %a, %x : f32
    scf.yield %b : f32
  }
  return %s : f32
}`;

export const inModule = (passes) => `builtin.module(${passes})`;

/** Runs a job with the steps inside its passes. */
export async function opened(ir, passes, { options, ...job } = {}) {
  const result = await run({
    ir,
    pipeline: inModule(passes),
    ...job,
    options: { pipelineOnly: true, tracePasses: true, ...options },
  });
  return { ...result, replay: new TraceReplay(result) };
}

export const outline = (steps) =>
  steps.map(({ pass, kind, name }) => `${pass ? `${pass}: ` : ""}${kind} ${name}`);

export const names = (ops) => ops.map(({ name }) => name);
