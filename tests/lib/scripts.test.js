// A script is an ES module. Where Node can run the same files, it says what must happen.

import { run } from "mlir-lab";
import { describe, expect, onTestFinished, test } from "vitest";
import { folderWith, mlirLab } from "../support/command.js";
import { outputOf } from "../support/packed.js";
import { scriptErrors } from "../support/script-errors.js";

const main = "\nexport default () => {};";

/** Runs main.js, or else main.ts. `log` in a script adds to `logged`. */
async function runFiles(files) {
  const name = "main.js" in files ? "main.js" : "main.ts";
  const logged = [];
  globalThis.log = (...values) => logged.push(values.map(String).join(" "));
  const job = { ir: "", script: files[name], includes: files, fileNames: { script: name } };
  const { status, diagnostics } = await run(job);
  const said = diagnostics.map(
    (d) => `${d.file}:${d.line}:${d.column}: ${d.severity}: ${d.message}`,
  );
  return { status, said, logged };
}

const ok = (...logged) => ({ status: "ok", said: [], logged });

describe("runs as in Node", () => {
  test.each(
    Object.entries({
      "unused imports, in order, and before the code above them": {
        "main.js": `log("main"); import { a } from "./a.js"; import b from "./b.js"; import * as c from "./c.js"; import {} from "./d.js";`,
        "a.js": `import "./d.js"; log("a"); export const a = 1;`,
        "b.js": `log("b"); export default 1;`,
        "c.js": `log("c");`,
        "d.js": `log("d");`,
      },
      "comments and strings import nothing": {
        "main.js": `// require("./a.js")\n/* import "./a.js" */ log('require("./a.js")', /import(".a.js")/, \`import "./a.js"\`);`,
        "a.js": `log("a");`,
      },
      "comparisons that look like type arguments": {
        "main.js": `import { LIMIT } from "./a.js"; const [a, b, c] = [1, 2, 3]; log(a < b > (c), a < LIMIT, c > (a), a < Infinity > (0));`,
        "a.js": "export const LIMIT = 5;",
      },
      "live bindings": {
        "main.js": `import { n, up, self, Box, tag } from "./a.js"
          import * as all from "./b.js"
          up()
          log(n, all.m, all.a.n, JSON.stringify({ n }), self(), new Box().n, tag\`\`, ((n) => n)(7), Object.keys(all))
          try { n = 5 } catch (error) { log(error.name) }
          try { all.other = 5 } catch (error) { log(error.name) }`,
        "a.js": `export let n = 0; export function up() { [n] = [n + 1]; }
          export function self() { return this; } export const tag = self; export class Box { n = n; } export default 1;`,
        "b.js": `import { n } from "./a.js"; export { n as m }; export * as a from "./a.js"; export * from "./a.js"; export { up as "go up" } from "./a.js";`,
      },
      "a cycle, with hoisted functions and a variable that is not there yet": {
        "main.js": `import "./a.js"; export function f() { return "f"; } export const late = 1; log("main");`,
        "a.js": `import { f, late } from "./main.js"; import g from "./b.js"; log(f(), g.name); try { late; } catch (error) { log(error.name); }`,
        "b.js": `import self from "./b.js"; log(self(2)); export default function (x) { return x; }`,
      },
      "stars that export each other": {
        "main.js": `import * as a from "./a.js"; import { b } from "./a.js"; log(Object.keys(a), b);`,
        "a.js": `export * from "./b.js"; export const a = 1;`,
        "b.js": `export * from "./a.js"; export const { b, c: [c] } = { b: 2, c: [3] };`,
      },
      "top-level await lets a sibling go on": {
        "main.js": `import "./waits.js"; import "./opens.js"; log("main");`,
        "gate.js":
          "export let open; export const gate = new Promise((resolve) => { open = resolve; });",
        "waits.js": `import { gate } from "./gate.js"; log("waiting"); await gate; log("through");`,
        "opens.js": `import { open } from "./gate.js"; log("opening"); open();`,
      },
      "dynamic imports, computed and at once": {
        "main.js": `log("first"); if (!log) await import("./never.js");
          const [a, b] = await Promise.all(["a", "b"].map((name) => import(\`./sub/\${name}.js\`)));
          log(a.default, b.default.name, a === await import(new URL("sub/a.js", import.meta.url)));
          const errors = [await import("./bad.js").catch((e) => e), await import("./bad.js").catch((e) => e)];
          log(errors[0], errors[0] === errors[1], await import("./none.js").catch(() => "none"));`,
        "never.js": `log("never");`,
        "bad.js": `log("bad"); throw new RangeError("bad");`,
        "c.js": "export const c = await 3;",
        "sub/a.js": `import { c } from "../c.js"; export default c + import.meta.url.split("/").slice(-2);`,
        "sub/b.js": `import { c } from "../c.js"; export default class { static c = c; }`,
      },
      "JSON and CommonJS": {
        "main.js": `import data from "./data.json" with { type: "json" }; import f from "./f.cjs";
          log(data.a, data === (await import("./data.json", { with: { type: "json" } })).default, f(), typeof module);`,
        "data.json": `\ufeff{ "a": [1, 2] }`,
        "f.cjs": `module.exports = () => require("./data.json").a.length;`,
      },
      "statements of every shape": {
        "main.js": `#!/usr/bin/env node
          const $lab = 1, error = 2
          function twice(a) { var g; function g() {} function g() { return a + $lab + error } return g() }
          outer: for (const a of [1, 2]) for (let b = 0; ; b++) if (b) continue outer; else if (a) log(a, b); else;
          do log("do"); while (false) log(twice(1))
          switch (1) { case 1: default: log("case") }
          class A extends Array { static { log("static") } constructor() { super(
            1, ...[2],
          ) } }
          log(new A(), (() => ({ a: 1 }))().a, (() => () => (1, 2))()(), this)
          function* counting() { try { yield 1 } finally { log("closed") } }
          for (const n of counting()) break`,
      },
    }),
  )("%s", async (_, parts) => {
    const files = { ...parts, "main.js": parts["main.js"] + main };
    const cwd = folderWith({
      ...files,
      "package.json": `{ "type": "module" }`,
      "start.js": `globalThis.log = (...values) => console.log(values.map(String).join(" ")); await import("./main.js");`,
    });
    const native = await outputOf(process.execPath, ["start.js"], { cwd });
    expect(await runFiles(files)).toEqual(ok(...native.trimEnd().split("\n")));
  });
});

describe("using", () => {
  const resources = `const sync = (name) => ({ [Symbol.dispose]() { log(name); } });
    const slow = (name) => ({ async [Symbol.asyncDispose]() { await new Promise((r) => setTimeout(r)); log(name); } });
    const failing = (name) => ({ [Symbol.dispose]() { throw name; } });`;

  test.each([
    [`{ using a = sync("a"), none = null, b = sync("b"); log("in") } log("out")`, "in,b,a,out"],
    [`function f() { using a = sync("a"); return log("in"); } f(); log("out")`, "in,a,out"],
    [`{ await using a = slow("a"), b = sync("b"); using c = sync("c") } log("out")`, "c,b,a,out"],
    [`for (using a of [sync("a"), sync("b")]) log("in")`, "in,a,in,b"],
    [`for await (await using a of [slow("a"), slow("b")]) break; log("out")`, "a,out"],
    [`let i = 0; l: for (using a = sync("a"); i < 2; i++) { log(i); continue l; }`, "0,1,a"],
    [`await using a = slow("a"); export const b = 1; log("end")`, "end,a"],
    [`class A { static { using a = sync("a"); log("in"); } }`, "in,a"],
    [`try { using a = sync("a"), b = {}; } catch (error) { log(error.name); }`, "a,TypeError"],
    [
      `try { using a = failing("a"); throw "b"; } catch (e) { log(e.name, e.error, e.suppressed); }`,
      "SuppressedError a b",
    ],
    [`{ using a: Disposable = sync("a"); const using = [1]; log(using[0]); }`, "1,a"],
  ])("%s", async (code, logged) => {
    expect(await runFiles({ "main.js": resources + code + main })).toEqual(
      ok(...logged.split(",")),
    );
  });
});

describe("beyond JavaScript's modules", () => {
  test.each([
    ["types in a .js file", `const a: number = 1; enum E { A = 4 } log(a, E.A);`, "1 4"],
    ["a type in a namespace", `import * as m from "mlir-lab"; log(Array.of<m.Type>(1));`, "1"],
    ["type arguments alone", `log(new Set<string>(["a"]).size);`, "1"],
    ["a class as a type argument", `import { Type } from "mlir-lab"; log(Array.of<Type>(1));`, "1"],
    [
      "a type imported as a value",
      `import { Script } from "mlir-lab"; let a: Script; log(a);`,
      "undefined",
    ],
    [
      "require",
      `const { Type } = require("mlir-lab"); log(typeof Type, require("./a.js").a);`,
      "function 1",
    ],
    ["require of a file that waits", `log(require("./waits.js").a);`, "1"],
    [
      "require that is not reached",
      `if (!log) require("./loud.js"); try { require("./no.js"); } catch { log("no"); }`,
      "no",
    ],
    ["a require of the script's own", `const require = log; require("./loud.js");`, "./loud.js"],
    ["import = require", `import a = require("./a.js"); log(a.a);`, "1"],
    ["assignments to exports", `import { b } from "./assigns.js"; log(b);`, "2"],
    ["JSON with no attribute", `import b from "./b.json"; log(b);`, "3"],
  ])("%s", async (_, code, logged) => {
    const files = {
      "main.js": code + main,
      "a.js": "export const a = 1;",
      "waits.js": "export const a = await 1;",
      "loud.js": `log("loud");`,
      "assigns.js": "exports.b = 2;",
      "b.json": "3",
    };
    expect(await runFiles(files)).toEqual(ok(logged));
  });

  test("TypeScript may pass types on, and only 'import type' runs nothing", async () => {
    const files = {
      "main.ts": `import { A, B, c } from "./all.ts"; import type { D } from "./d.ts"; let a: A | B | D; log(c);${main}`,
      "all.ts": `import { B } from "./a.ts"; export { A } from "./a.ts"; interface C {} const c = 1; export { B, C, c };`,
      "a.ts": `export interface A {} export type B = 1; log("a");`,
      "d.ts": `export type D = 1; log("d");`,
    };
    expect(await runFiles(files)).toEqual(ok("a", "1"));
  });

  test("the default export may be assigned", async () => {
    expect(await runFiles({ "main.js": `exports.default = () => log("a");` })).toEqual(ok("a"));
    expect(await runFiles({ "main.js": `module.exports = () => log("b");` })).toEqual(ok("b"));
  });

  test.each([
    [`import { Nope } from "mlir-lab";`, /1:10: warning: 'mlir-lab' has no export 'Nope'/],
    [`import fs from "node:fs";`, /1:1: warning: cannot import 'node:fs'/],
    [
      `import { Type } from "mlir-lab";\nimport { Type } from "mlir-lab"; Type.name;`,
      /2:10: warning: .*already/,
    ],
    ["function f() { throw 1; }\nfunction f() {} f();", /2:10: warning: .*already/],
    ["export default () => { throw 1; };", /2:8: warning: Duplicate export/],
  ])("%j does no harm, and is only warned of", async (code, warning) => {
    expect(await runFiles({ "main.js": code + main })).toEqual({
      ...ok(),
      said: [expect.stringMatching(warning)],
    });
  });
});

describe("a mistake stands at its place", () => {
  const check = async (_, script, place, message) => {
    const { status, said } = await runFiles({ "main.js": script });
    expect([status, said]).toEqual(["error", [expect.stringContaining(`main.js:${place}: error`)]]);
    expect(said[0]).toMatch(message);
  };

  test.each(scriptErrors)("%s", check);

  test.each(scriptErrors)("%s, with no lines in the stack, as in WebKit", async (...mistake) => {
    const { stackTraceLimit } = Error;
    onTestFinished(() => {
      Error.stackTraceLimit = stackTraceLimit;
    });
    Error.stackTraceLimit = 0;
    await check(...mistake);
  });

  test.each([
    [{ "a.js": "\nlet a, a;" }, /^a.js:2:8: error: syntax error/],
    [{ "a.js": "await 1;\nthrow 1;" }, /^a.js:2:1: error: the script threw the number 1/],
    [
      { "a.js": `\n  import "./b.js";` },
      /^a.js:2:3: error: cannot import '.\/b.js': there is no such file/,
    ],
    [{ "a.js": `\nawait import("./b.js");` }, /^a.js:2:1: error: cannot import '.\/b.js'/],
    [
      { "a.js": `import "./b.json";`, "b.json": "{" },
      /^a.js:1:1: error: cannot import '.\/b.json': .*JSON/,
    ],
    [
      { "a.js": `import "./b.css" with { type: "css" };` },
      /^a.js:1:1: error: .*the only type is "json"/,
    ],
  ])("in the imported %j", async (files, said) => {
    const result = await runFiles({ ...files, "main.js": `import "./a.js";${main}` });
    expect(result).toEqual({ status: "error", said: [expect.stringMatching(said)], logged: [] });
  });
});

test("the command gives a script its packages, of either kind, and its own address", async () => {
  const manifest = (exports) => JSON.stringify({ type: "module", exports });
  const cwd = folderWith({
    "input.mlir": "",
    "a #1/script.js": `import "./first.js";
      import only from "only-esm"; import { kind } from "both"; import both from "both"; import old from "old/part";
      import data from "old/data.json" with { type: "json" }; import { near } from "./sub/near.js";
      import { readFileSync } from "node:fs"; import { createRequire } from "node:module";
      const require = createRequire(import.meta.url);
      console.log(only, kind, both.kind, old, data, near, require("both").kind,
        readFileSync(new URL("note.txt", import.meta.url), "utf8"), import.meta.dirname.slice(-4),
        (await import(import.meta.resolve("only-esm"))).default);${main}`,
    "a #1/first.js": `globalThis.first = "first";`,
    "a #1/note.txt": "note",
    "a #1/sub/near.js": `export { near } from "near";`,
    "a #1/sub/node_modules/near/index.js": `exports.near = "near";`,
    "node_modules/only-esm/package.json": manifest({ import: "./index.js" }),
    "node_modules/only-esm/index.js": "export default await globalThis.first;",
    "node_modules/both/package.json": manifest({ import: "./index.js", require: "./index.cjs" }),
    "node_modules/both/index.js": `export const kind = "esm";`,
    "node_modules/both/index.cjs": `exports.kind = "cjs";`,
    "node_modules/old/part.js": `module.exports = "old";`,
    "node_modules/old/data.json": `"data"`,
  });
  const { code, stderr } = await mlirLab(["run", "input.mlir", "--script", "a #1/script.js"], {
    cwd,
  });
  expect([code, stderr]).toEqual([
    0,
    expect.stringContaining("first esm cjs old data near cjs note a #1 first\n"),
  ]);
});
