// A full conversion with PDL patterns, here and in the native driver of the tests.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { applyFullConversion, Context, ConversionTarget, Module, PDLModule } from "mlir-lab";
import { type NativeConversionJob, nativeConversionDriver } from "../support/native-conversion.ts";
import { floatIR, floatTarget, lowerFloats, usualSize } from "./inputs.ts";
import { printHeading, printRow, race, timed } from "./timing.ts";

const { legal, illegal } = floatTarget;

/** Text in to text out, as the native driver times itself. */
const convertHere = (ir: string) => () =>
  timed(async () => {
    using ctx = await Context.create();
    const module = Module.parse(ctx, ir);
    const target = new ConversionTarget(ctx).addLegalDialect(...legal).addIllegalOp(...illegal);
    applyFullConversion(module, target, PDLModule.parse(ctx, lowerFloats).freeze());
    return module.toString();
  });

function nativeJob(ir: string): NativeConversionJob {
  const rules: NativeConversionJob["rules"] = [];
  for (const name of legal) rules.push(["legal", name]);
  for (const name of illegal) rules.push(["illegal", name]);
  return {
    ir,
    patterns: lowerFloats,
    mode: "full",
    rules,
    types: {},
    materializations: [],
    structural: false,
  };
}

export async function measureConversion(): Promise<void> {
  const child = spawn(nativeConversionDriver(), [], { stdio: ["pipe", "pipe", 2] });
  const answers = createInterface(child.stdout as NodeJS.ReadableStream)[Symbol.asyncIterator]();
  const convertNatively = (ir: string) => async () => {
    child.stdin?.write(`${JSON.stringify(nativeJob(ir))}\n`);
    return JSON.parse((await answers.next()).value);
  };
  try {
    printHeading("a full conversion", "mlir-lab, ms", "native, ms", "ratio");
    const measure = async (name: string, ops: number, rounds?: number) => {
      const ir = floatIR(ops);
      const [ours = 0, native = 0] = await race(
        name,
        [convertHere(ir), convertNatively(ir)],
        rounds,
      );
      printRow(name, ours, native, ours / native);
      return { ours, native };
    };
    const small = await measure("100,000 ops", usualSize);
    const large = await measure("a million ops", 10 * usualSize, 3);
    printRow("growth", large.ours / small.ours, large.native / small.native, "");
  } finally {
    child.stdin?.end();
  }
}
