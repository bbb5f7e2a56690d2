import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findLayerViolations } from "../../scripts/lint/layers.ts";

function violationsIn(files, ...table) {
  const project = mkdtempSync(join(tmpdir(), "layers-"));
  onTestFinished(() => rmSync(project, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  }
  return findLayerViolations(project, table);
}

const core = { folder: "wasm/core", layers: ["low", "high"] };
const web = { folder: "web", layers: ["low", "high"] };

test("a file may use its own layer, lower ones, and what lies outside the project", () => {
  const files = {
    "wasm/core/low/a.h": '#include <stdlib.h>\n#include "mlir-c/IR.h"',
    "wasm/core/high/b.c": '#include "core/low/a.h"\n#include "core/high/b.h"',
    "web/low/a.ts": 'import "vite";\n// import "../high/b.ts";\nconst s = `import "../high/b.ts"`;',
    "web/high/b.ts": 'import "../low/a.ts";\nimport "./c.ts";',
  };
  expect(violationsIn(files, core, web)).toEqual([]);
});

test.each(['#include "core/high/b.h"', "#  include <core/high/b.h>", '#include "../high/b.h"'])(
  "%s in a lower layer is found",
  (line) => {
    const files = { "wasm/core/low/a.c": `\n${line}`, "wasm/core/high/b.h": "" };
    expect(violationsIn(files, core)).toEqual([
      "wasm/core/low/a.c:2: uses wasm/core/high/b.h, but wasm/core/high is above wasm/core/low",
    ]);
  },
);

test.each([
  'import { b } from "../high/b.ts";',
  'import type { B } from "../high/b.ts";',
  'import "../high/b.ts?raw";',
  'export * from "../high/b.ts";',
  'export { b } from "../high/b.ts";',
  'const load = () => <p onClick={() => import("../high/b.ts")} />;',
  'type B = import("../high/b.ts").B;',
])("%s in a lower layer is found", (line) => {
  const files = { "web/low/a.tsx": `// é\n${line}`, "web/high/b.ts": "" };
  expect(violationsIn(files, web)).toEqual([
    "web/low/a.tsx:2: uses web/high/b.ts, but web/high is above web/low",
  ]);
});

test("a root is below the roots after it", () => {
  const files = { "lib/a.ts": 'import "../cli/b.ts";', "cli/b.ts": 'import "../lib/a.ts";' };
  const table = ["lib", "cli"].map((folder) => ({ folder, layers: ["."] }));
  expect(violationsIn(files, ...table)).toEqual([
    "lib/a.ts:1: uses cli/b.ts, but cli is above lib",
  ]);
});

test("a file or a subfolder that is named is a layer of its own", () => {
  const files = {
    "web/tree/deep/a.ts": 'import "../b.ts";\nimport "../top.ts";\nimport "../sub/c.ts";',
    "web/tree/top.ts": "",
    "web/tree/sub/c.ts": "",
  };
  const layers = ["tree/**", "tree/sub", "tree/top.ts"];
  expect(violationsIn(files, { folder: "web", layers })).toEqual([
    "web/tree/deep/a.ts:2: uses web/tree/top.ts, but web/tree/top.ts is above web/tree/**",
    "web/tree/deep/a.ts:3: uses web/tree/sub/c.ts, but web/tree/sub is above web/tree/**",
  ]);
});

test("the table must name every file, and nothing that is gone", () => {
  const files = { "web/low/a.ts": "", "web/low/inner/b.ts": "", "web/stray.ts": "" };
  expect(violationsIn(files, web)).toEqual([
    "web/low/inner/b.ts: no layer names this file or its folder",
    "web/stray.ts: no layer names this file or its folder",
    "web/high: this layer has no source file",
  ]);
});

test("a file that does not parse is an error, not a file without imports", () => {
  expect(() => violationsIn({ "web/low/a.ts": "import {" }, web)).toThrow(
    "web/low/a.ts does not parse",
  );
});
