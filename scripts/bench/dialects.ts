import { Context } from "mlir-lab";
import { capture } from "../support/commands.ts";
import { median, printHeading, printRow, timed } from "./timing.ts";

function dialectOf(numOps: number): string {
  const includes = [
    "IR/OpBase",
    "IR/EnumAttr",
    "Interfaces/InferTypeOpInterface",
    "Interfaces/SideEffectInterfaces",
    "Interfaces/FunctionInterfaces",
    "Interfaces/ControlFlowInterfaces",
  ];
  const op = (
    index: number,
  ) => `def Op${index} : Op<D, "op${index}", [Pure, SameOperandsAndResultType]> {
    let arguments = (ins SignlessIntegerLike:$lhs, SignlessIntegerLike:$rhs, DefaultValuedAttr<I64Attr, "${index}">:$step);
    let results = (outs SignlessIntegerLike:$result);
    let assemblyFormat = "$lhs \`,\` $rhs (\`step\` $step^)? attr-dict \`:\` type($result)";
  }`;
  return [
    ...includes.map((path) => `include "mlir/${path}.td"`),
    'def D : Dialect { let name = "d"; }',
    ...Array.from({ length: numOps }, (_, index) => op(index)),
  ].join("\n");
}

function firstLoad(text: string): number {
  const program = `const ctx = await (await import("mlir-lab")).Context.create();
    const start = performance.now();
    ctx.loadODS(${JSON.stringify(text)});
    console.log(performance.now() - start);`;
  const args = ["--input-type=module", "--eval", program];
  return median(Array.from({ length: 15 }, () => Number(capture(process.execPath, args))));
}

async function laterLoad(textOf: (round: number) => string): Promise<number> {
  const times: number[] = [];
  for (let round = 0; round < 15; round++) {
    const ctx = await Context.create();
    times.push((await timed(() => ctx.loadODS(textOf(round)))).ms);
    ctx.dispose();
  }
  return median(times);
}

export async function measureDialects(): Promise<void> {
  const text = dialectOf(30);
  printHeading("loading 30 ops from ODS", "ms");
  printRow("first in a process", firstLoad(text));
  printRow("after an edit of the file", await laterLoad((round) => `${text}\n// ${round}`));
  printRow("unchanged, in a new context", await laterLoad(() => text));
}
