import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catalog } from "../../dist/lib/engine/catalog.generated.js";
import { distFolder } from "../../scripts/support/paths.ts";
import { nativeTools } from "../../scripts/support/toolchain.ts";
import { slotAtEndOf } from "../../web/playground/editor/pipeline-slots.ts";

const pass = (...anchors) => ({ kind: "pass", anchors });
const flag = (dashes) => ({ kind: "flag", dashes });
const option = (pass, ...given) => ({ kind: "option", pass, given });
const value = (pass, option) => ({ kind: "value", pass, option });
const top = "builtin.module";

// ‸ marks where the word that is being written starts.
test.each([
  ["‸", pass()],
  ["‸can", pass()],
  ["‸builtin.mo", pass()],
  ["builtin.module(‸", pass(top)],
  ["builtin.module (cse,\n  ‸convert-to", pass(top)],
  ["builtin.module(func.func(cse, ‸a", pass(top, "func.func")],
  ["builtin.module(func.func(cse),inline{max-iterations=2},‸sym", pass(top)],
  ["builtin.module(canonicalize{‸", option("canonicalize")],
  [
    "builtin.module(canonicalize{top-down=false test-convergence ‸max-",
    option("canonicalize", "top-down", "test-convergence"),
  ],
  ["builtin.module(canonicalize{region-simplify=‸ag", value("canonicalize", "region-simplify")],
  ["builtin.module(affine-loop-tile{tile-sizes=4,‸", value("affine-loop-tile", "tile-sizes")],
  ['builtin.module(inline{default-pipeline="cse, sccp" ‸', option("inline", "default-pipeline")],
  [
    "builtin.module(inline{default-pipeline=canonicalize{top-down} ‸m",
    option("inline", "default-pipeline"),
  ],
  ["‸-", flag("-")],
  ["‸--conv", flag("--")],
  ["--cse ‸", flag("--")],
  ["mlir-opt ‸", flag("--")],
  ["// RUN: mlir-opt %s -cse \\\n// RUN:   ‸-lower-a", flag("-")],
  ["mlir-opt %s --cse | mlir-opt ‸--sc", flag("--")],
  ['--canonicalize="top-down max-iterations=1" ‸--c', flag("--")],
  ['--pass-pipeline="builtin.module(cse)" ‸--', flag("--")],
  ["--affine-loop-tile=‸ti", option("affine-loop-tile")],
  ['-affine-loop-tile="separate ‸ti', option("affine-loop-tile", "separate")],
  ["mlir-opt '--affine-loop-tile=separate ‸", option("affine-loop-tile", "separate")],
  ["--canonicalize=top-down=‸f", value("canonicalize", "top-down")],
  ['mlir-opt --pass-pipeline="‸', pass()],
  ["mlir-opt -pass-pipeline='builtin.module(cse, ‸s", pass(top)],
  ['mlir-opt --pass-pipeline "builtin.module(‸s', pass(top)],
  ["--pass-pipeline='builtin.module(canonicalize{‸t", option("canonicalize")],
])("what can follow %j", (marked, slot) => {
  expect(slotAtEndOf(marked.replace("‸", ""))).toEqual({ ...slot, from: marked.indexOf("‸") });
});

test.each([
  "mlir-opt input.ml",
  "// RUN: mlir-opt %s",
  "// RUN: mlir-o",
  "mlir-opt some/my-",
  "mlir-opt %s --cse | FileCheck %s --check",
  'builtin.module(inline{default-pipeline="c',
])("nothing is offered after %j", (text) => {
  expect(slotAtEndOf(text)).toBeUndefined();
});

const docs = JSON.parse(readFileSync(join(distFolder, "lib/pass-docs.json"), "utf8"));

test("every pass of each engine is described", () => {
  for (const [engine, { passes }] of Object.entries(catalog)) {
    const described = docs.filter((pass) => pass.engine === engine).map(({ name }) => name);
    expect(described.sort()).toEqual(passes.toSorted());
  }
});

test("summaries, options and their choices are those of mlir-opt --help", () => {
  const help = execFileSync(join(nativeTools(), "mlir-opt"), ["--help"], { encoding: "utf8" });
  const entries = help.slice(help.indexOf("Passes:")).split(/^ {6}--/m);
  const squeezed = (text) => text.replace(/\s+/g, " ");
  const found = (text, pattern) => Array.from(text.matchAll(pattern), ([, it]) => it).sort();
  for (const { name, summary, options } of docs) {
    const entry = entries.find((text) => text.startsWith(`${name} `)).split(/^ {2}-/m)[0];
    expect(squeezed(entry), name).toContain(summary);
    expect(options.map(({ name }) => name).sort(), name).toEqual(found(entry, /^ {8}--([\w-]+)/gm));
    expect(options.flatMap(({ choices }) => choices).sort(), name).toEqual(
      found(entry, /^ +=(\S+)/gm),
    );
    const switches = options.filter(({ kind }) => kind === "boolean").map(({ name }) => name);
    expect(switches.sort(), name).toEqual(found(entry, /^ {8}--([\w-]+) /gm));
  }
});
