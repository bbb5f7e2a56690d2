import { readFileSync } from "node:fs";
import { caseJob, cases } from "../support/cases.js";

const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
const [, readmeJob] = /await run\((\{\n.*?\n\})\);/s.exec(readme);

const caseNamed = (name) => cases.find(({ title }) => title.startsWith(name));
const ods = caseNamed("dialects/03");
const lowering = caseNamed("lowering/01");
const passes = lowering.spec.args.map((flag) => flag.replace(/^-+/, "").replace(/=(.*)/, "{$1}"));
const loweringJob = { ir: lowering.job.ir, pipeline: `builtin.module(${passes})` };

/**
 * A module whose `result` is the main job's status and last constant: 2 + 3 + 3, folded in JavaScript.
 * Its dialect comes once as MLIR 19 spells it, and once with names. The outputs of the README's job, of
 * one with an ODS dialect and of a lowering follow.
 */
export const mainJobModule = `import { run } from "mlir-lab";

const job = ${JSON.stringify(caseJob("callbacks/01"))};
const named = ${JSON.stringify(caseJob("syntax/01"))};
// PDLL's includes, and a dialect's entry point, are each loaded on demand.
const second = {
  ir: "func.func @f(%x: f32) -> f32 { %y = math.absf %x : f32  return %y : f32 }",
  patterns: '#include "mlir/Dialect/Math/IR/MathOps.td"\\nPattern => replace op<math.absf>(x: Value) with x;',
  patternLanguage: "pdll",
  script: 'import { addi } from "mlir-lab/dialects/arith"; export default () => addi.name;',
};

const summary = ({ status, output, diagnostics }) =>
  [status, output.match(/value = \\d+|return %\\w+/g)?.at(-1) ?? diagnostics[0]?.message];
const whole = ({ output, diagnostics }) => diagnostics[0]?.message ?? output.trim();
const others = [${readmeJob}, ${JSON.stringify(ods.job)}, ${JSON.stringify(loweringJob)}];

export const result = Promise.all([
  ...[job, named, second].map((each) => run(each).then(summary)),
  ...others.map((each) => run(each).then(whole)),
]).then(JSON.stringify, String);
`;

export const expectedResult = JSON.stringify([
  ["ok", "value = 8"],
  ["ok", "value = 8"],
  ["ok", "return %arg0"],
  `module {
  func.func @f(%arg0: f32, %arg1: f32) -> f32 {
    %0 = arith.addf %arg0, %arg1 : f32
    return %0 : f32
  }
}`,
  ods.expected.trim(),
  lowering.expected.trim(),
]);

export const printingModule = `${mainJobModule}\nconsole.log(await result);`;
