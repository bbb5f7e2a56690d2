import { caseJob } from "../support/cases.js";

/**
 * A module whose `result` is the main job's status and last constant: 2 + 3 + 3, folded in JavaScript.
 * Its dialect comes once as MLIR 19 spells it, and once with names.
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

export const result = Promise.all([job, named, second].map((each) => run(each))).then((results) =>
  JSON.stringify(results.map(({ status, output, diagnostics }) =>
    [status, output.match(/value = \\d+|return %\\w+/g)?.at(-1) ?? diagnostics[0]?.message])),
  String);
`;

export const expectedResult = JSON.stringify([
  ["ok", "value = 8"],
  ["ok", "value = 8"],
  ["ok", "return %arg0"],
]);

export const printingModule = `${mainJobModule}\nconsole.log(await result);`;
