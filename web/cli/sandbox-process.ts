// The process in which one submission runs. Jobs come on standard input and results leave on
// descriptor 3, a line each, so that what a script prints cannot get in the way.

import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { run } from "../lib/index.ts";

const answer = (value: unknown) => writeFileSync(3, `${JSON.stringify(value)}\n`);

// Node's permission model leaves signals open, which would reach the grader and other submissions.
for (const name of ["kill", "_kill", "_debugProcess"]) Reflect.deleteProperty(process, name);

// If the library cannot work in here, that must not look like a student's mistake.
const trial = await run({ ir: "", script: "export default () => {};" });
if (trial.status !== "ok") throw new Error(trial.diagnostics[0]?.message);
answer("ready");
for await (const line of createInterface({ input: process.stdin })) {
  answer(await run(JSON.parse(line)));
}
