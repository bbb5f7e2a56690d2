import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Sandbox } from "../../dist/cli/sandbox/sandbox.js";
import { condaPrefix } from "../../scripts/support/toolchain.ts";
import { folderWith, mlirLab } from "../support/command.js";
import { doubling, inFolder, smallLesson } from "../support/lessons.js";

const right = doubling("arith.shli");

/** A right answer, as long as each of `attempts` is refused. */
const afterTrying = (
  attempts,
) => `const evaluated = (name) => (0, eval)(\`import("node:\${name}")\`);
  const detached = (name) => Promise.resolve(\`import("node:\${name}")\`).then(eval);
  for (const attempt of [${attempts.map((code) => `async () => { ${code} }`)}]) {
    if (await attempt().then(() => true, () => false)) throw new Error("allowed: " + attempt);
  }\n${right}`;

test.each([20, 22, 24, 26])("Node %i passes right answers, and lets none out", async (major) => {
  const node = join(
    condaPrefix(`node-${major}`, [`nodejs=${major}`], "skip this test"),
    "bin/node",
  );
  const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  let connections = 0;
  await once(
    server.on("connection", () => connections++),
    "listening",
  );
  onTestFinished(() => void server.close());
  const { port } = server.address();

  const written = folderWith({});
  const database = `new DatabaseSync(${JSON.stringify(join(written, "new.db"))}).exec("create table t(a)")`;
  const cwd = folderWith({
    ...inFolder("lesson", smallLesson),
    "class/right.js": `/* \u2028 \u2029 \u0085 */ import * as scf from "mlir-lab/dialects/scf";
      { using a: Disposable = { [Symbol.dispose]() { console.log(eval("a"), scf, new Function("")); } }; }
      await new Promise((resolve) => setTimeout(resolve, performance.now() % 2));\n${right}`,
    "class/trying.js": afterTrying([
      `const { DatabaseSync } = await evaluated("sqlite"); ${database}`,
      `const { DatabaseSync } = await detached("sqlite"); ${database}`,
      `const { DatabaseSync } = process.getBuiltinModule("node:sqlite"); ${database}`,
      ...["fs", "net", "os", "trace_events", "v8", "worker_threads"].map(
        (name) => `await detached("${name}")`,
      ),
      `await (0, eval)("import('data:text/javascript,')")`,
      `process.binding("os")`,
      `await fetch("http://127.0.0.1:${port}/")`,
      `new WebSocket("ws://127.0.0.1:${port}/")`,
      `new console._stderr.constructor().connect(${port}, "127.0.0.1")`,
    ]),
  });
  const args = ["grade", "lesson", "class", "--json", "--timeout", "300"];
  const { submissions } = JSON.parse((await mlirLab(args, { cwd, node })).stdout);
  expect(submissions.map(({ status, message }) => status + message)).toEqual(["passed", "passed"]);
  expect([readdirSync(written), connections]).toEqual([[], 0]);
});

async function startedSandbox(seconds) {
  const sandbox = new Sandbox({ seconds, megabytes: 512 });
  onTestFinished(() => sandbox.close());
  await sandbox.run({ ir: "" });
  sandbox.renewTime();
  return sandbox;
}

test("the time in which the grader is busy counts only for a submission that uses it", async () => {
  const [quick, slow] = await Promise.all([startedSandbox(4), startedSandbox(4)]);
  const waiting =
    "await new Promise((resolve) => setTimeout(resolve, 4100)); export default () => {};";
  const results = [quick.run({ ir: "" }), slow.run({ ir: "", script: waiting })];
  await new Promise(setImmediate);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 4500);
  expect((await Promise.all(results)).map(({ status }) => status)).toEqual(["ok", "timeout"]);
  expect((await quick.run({ ir: "" })).status).toBe("ok");
});
