// The same workloads here and in native MLIR: its Python bindings, and mlir-opt.

import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Builder, Context, F32Type, type Job, Module, type Operation, type Value } from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";
import * as func from "mlir-lab/dialects/func";
import { projectRoot } from "../support/paths.ts";
import { nativeTools } from "../support/toolchain.ts";
import { floatIR, integerIR, manyPatterns, opsPerFunction, subOfNeg, usualSize } from "./inputs.ts";
import { type Contender, printHeading, printRow, race, timed, timedJob } from "./timing.ts";

const ir = floatIR(usualSize);
const shape = { functions: usualSize / opsPerFunction, pairs: opsPerFunction / 2 - 1 };
const passes = { ir: integerIR(usualSize), pipeline: "builtin.module(canonicalize,cse)" };

function inContext(work: (ctx: Context) => ReturnType<Contender>): Contender {
  return async () => {
    using ctx = await Context.create();
    return await work(ctx);
  };
}

const parse = inContext((ctx) => timed(() => Module.parse(ctx, ir)));

const print = inContext((ctx) => {
  const module = Module.parse(ctx, ir);
  return timed(() => module.toString());
});

const walkWith = (measure: (op: Operation) => number) =>
  inContext((ctx) => {
    const { operation } = Module.parse(ctx, ir);
    return timed(() => {
      let total = 0;
      operation.walk((op) => {
        total += measure(op);
      });
      return total;
    });
  });

/** Python's lists are lazy, so it makes no object for a value here, and we make one for each. */
const walkCounting = walkWith((op) => op.name.length + op.operands.length + op.results.length);

const walkReading = walkWith(
  (op) => op.name.length + op.operands.filter(({ type }) => type instanceof F32Type).length,
);

const build = inContext((ctx) =>
  timed(() => {
    const module = Module.create(ctx);
    const outer = Builder.atEnd(module.body);
    for (let index = 0; index < shape.functions; index++) {
      func.fromFunction(outer, `f${index}`, ["f32", "f32"], (b, x: Value, first: Value) => {
        let value = first;
        for (let i = 0; i < shape.pairs; i++) value = arith.subf(b, x, arith.negf(b, value));
        return value;
      });
    }
    return module;
  }),
);

const mlirOpt: Contender = () => {
  const args = ["--mlir-disable-threading", `--pass-pipeline=${passes.pipeline}`];
  const options = { input: passes.ir, encoding: "utf8", maxBuffer: 2 ** 30 } as const;
  return timed(() => spawnSync(join(nativeTools(), "mlir-opt"), args, options).stdout);
};

export async function compareWithNative(): Promise<void> {
  const script = join(projectRoot, "scripts/bench/native.py");
  const child = spawn(join(nativeTools(), "python"), [script], { stdio: ["pipe", "pipe", 2] });
  const answers = createInterface(child.stdout as NodeJS.ReadableStream)[Symbol.asyncIterator]();
  const python = (workload: string, request: object) => async () => {
    child.stdin?.write(`${JSON.stringify({ workload, ...request })}\n`);
    return JSON.parse((await answers.next()).value);
  };
  const compare = async (name: string, ...contenders: Contender[]): Promise<number> => {
    const [ours = 0, native = 0] = await race(name, contenders);
    printRow(name, ours, native, ours / native);
    return ours / native;
  };
  const compareJob = (name: string, job: Job) =>
    compare(name, () => timedJob(job), python("job", job));

  try {
    printHeading("100,000 ops", "mlir-lab, ms", "native, ms", "ratio");
    const ratios = [
      await compare("parse", parse, python("parse", { ir })),
      await compare("print", print, python("print", { ir })),
      await compareJob("job: 1 PDL pattern", { ir, patterns: subOfNeg }),
      await compareJob("job: 200 PDL patterns", { ir, patterns: manyPatterns }),
      await compareJob("job: canonicalize, cse", passes),
    ];
    printRow("geometric mean", "", "", ratios.reduce((a, b) => a * b) ** (1 / ratios.length));
    await compare("canonicalize, cse, beside mlir-opt", () => timedJob(passes), mlirOpt);
    await compare("walk, reading each operand's type", walkReading, python("read", { ir }));
    await compare("walk, counting operands and results", walkCounting, python("count", { ir }));
    await compare("build, op by op", build, python("build", shape));
  } finally {
    child.stdin?.end();
  }
}
