// The process in which one submission runs. Jobs come on standard input and results leave on
// descriptor 3, a line each, so that what a script prints cannot get in the way.

import { writeFileSync } from "node:fs";
import { stdin } from "node:process";
import { loadEngineModule } from "../../lib/engine/assets.ts";
import { run } from "../../lib/index.ts";
import { confine } from "./confinement.ts";
import type { Answer } from "./sandbox.ts";

const answer = (value: Answer | "ready") => writeFileSync(3, `${JSON.stringify(value)}\n`);
const now = performance.now.bind(performance);

/** Node 24's `readline` also ends a line at U+2028 and U+2029, which JSON leaves as they are. */
async function* lines(): AsyncGenerator<string> {
  let line = "";
  // No job is sent before the last is answered, so a line ends where a chunk does.
  for await (const chunk of stdin.setEncoding("utf8")) {
    line += chunk;
    if (!chunk.endsWith("\n")) continue;
    yield line;
    line = "";
  }
}

// The library needs Node's modules to load an engine, and none after that.
await loadEngineModule("small");
confine();
// If the library cannot work in here, that must not look like a student's mistake.
const trial = await run({ ir: "", script: "export default () => {};" });
if (trial.status !== "ok") throw new Error(trial.diagnostics[0]?.message);
answer("ready");
for await (const line of lines()) {
  const start = now();
  const result = await run(JSON.parse(line));
  answer({ result, milliseconds: now() - start });
}
