import { readWorkspace, type Workspace } from "../work/workspace.ts";

export interface Example {
  /** The name of its folder, and what follows `#example=` in a link. */
  id: string;
  topic: string;
  title: string;
  summary: string;
  /** What its files cannot say. */
  settings?: object;
}

const byTopic: Record<string, Omit<Example, "topic">[]> = {
  "Patterns that call JavaScript": [
    {
      id: "fold-in-javascript",
      title: "Fold an addition in JavaScript",
      summary: "PDLL matches two constants, and a callback adds them.",
    },
    {
      id: "power-of-two",
      title: "Multiply by a power of two",
      summary: "A constraint decides, and a rewrite function computes.",
    },
    {
      id: "single-use",
      title: "Fuse only what is not shared",
      summary: "PDL asks a TypeScript constraint to count uses.",
    },
    {
      id: "javascript-pattern",
      title: "A pattern in JavaScript alone",
      summary: "It inspects operands, and says why it does not match.",
    },
  ],
  "From a dialect to a running program": [
    {
      id: "whole-compiler",
      title: "A whole compiler",
      summary: "Your dialect is rewritten, converted, lowered to llvm and run.",
      settings: {
        pipeline:
          "builtin.module(lower-pixel, convert-elementwise-to-linalg, one-shot-bufferize{bufferize-function-boundaries}, convert-linalg-to-loops, convert-scf-to-cf, convert-to-llvm, reconcile-unrealized-casts)",
        view: "run",
        exec: { arguments: ["dense<[[0, 50, 100], [150, 200, 250]]>", "dense<120>"] },
      },
    },
    {
      id: "own-meaning",
      title: "Check a rule on your own ops",
      summary: "Hooks say what the ops do, and a counterexample shows the rule wrong.",
      settings: { check: true },
    },
    {
      id: "run-matmul",
      title: "Run a matrix product",
      summary: "Type the arguments, and see the result.",
      settings: {
        view: "run",
        exec: { arguments: ["dense<[[1, 2], [3, 4]]>", "dense<[[0, 1], [1, 0]]>"] },
      },
    },
    {
      id: "out-of-bounds",
      title: "Read past the end",
      summary: "What is undefined natively is an error at your line.",
      settings: { view: "run", exec: { arguments: ["dense<[7, 8, 9]>"] } },
    },
  ],
  "PDLL and PDL": [
    {
      id: "first-pattern",
      title: "A first pattern",
      summary: "Subtracting a negation becomes an addition.",
    },
    {
      id: "pdl-by-hand",
      title: "PDL by hand",
      summary: "The dialect that PDLL compiles to, written directly.",
    },
    {
      id: "benefits",
      title: "Two patterns compete",
      summary: "The higher benefit wins, and the timeline names the loser.",
      settings: { view: "timeline", step: 1 },
    },
    {
      id: "ods-includes",
      title: "Include op definitions",
      summary: "Upstream's .td files give names to results.",
    },
  ],
  "When it goes wrong": [
    {
      id: "why-not",
      title: "Why does it not match?",
      summary: "See the check that fails, in the pattern and in the IR.",
      settings: { view: "why-not" },
    },
    {
      id: "endless",
      title: "A pattern that never rests",
      summary: "It matches its own result, until the limit is reached.",
      settings: { options: { maxRewrites: 20 } },
    },
    {
      id: "wrong-rewrite",
      title: "A rewrite that is wrong",
      summary: "The check finds an argument for which the result changes.",
      settings: { check: true },
    },
    {
      id: "passes",
      title: "Upstream's passes",
      summary: "No pattern at all: step through inline, cse and symbol-dce.",
      settings: { pipeline: "builtin.module(inline,cse,symbol-dce)" },
    },
  ],
  "Dialects in ODS": [
    {
      id: "ods-dialect",
      title: "A dialect from .td files",
      summary: "Custom syntax, and traits that let MLIR simplify your ops.",
      settings: { pipeline: "builtin.module(canonicalize,cse)" },
    },
    {
      id: "drr-rules",
      title: "Rules in DRR",
      summary: "TableGen's own patterns, one with a constraint in JavaScript.",
    },
    {
      id: "ods-hooks",
      title: "JavaScript in place of C++",
      summary: "A verifier, a folder and an inliner for your dialect.",
      settings: { pipeline: "builtin.module(inline,symbol-dce)", options: { pipelineOnly: true } },
    },
  ],
  "Dialects in IRDL, and interfaces": [
    {
      id: "own-dialect",
      title: "A dialect of your own",
      summary: "Define a type and two ops, then rewrite them.",
    },
    {
      id: "lowering",
      title: "Lower an op",
      summary: "One op of yours becomes four of arith and math.",
      settings: { view: "graph", step: 1 },
    },
    {
      id: "no-effects",
      title: "Ops without effects",
      summary: "An interface model lets MLIR remove and merge your ops.",
      settings: { pipeline: "builtin.module(cse)", options: { pipelineOnly: true } },
    },
    {
      id: "hoisting",
      title: "Hoist your op out of a loop",
      summary: "Two models convince loop-invariant code motion.",
      settings: {
        pipeline: "builtin.module(loop-invariant-code-motion)",
        options: { pipelineOnly: true },
      },
    },
  ],
  "Dialect conversion": [
    {
      id: "partial-conversion",
      title: "Convert a dialect",
      summary: "Say what is legal, and patterns chain until it is so. No script.",
      settings: {
        view: "conversion",
        options: { driver: "partial", legal: ["builtin", "func", "arith"], illegal: ["shade"] },
      },
    },
    {
      id: "failed-conversion",
      title: "Why does it not convert?",
      summary: "The tree leads from the op that fails to the check behind it.",
      settings: {
        view: "conversion",
        options: { driver: "full", legal: ["builtin", "func", "arith"], illegal: ["wave"] },
      },
    },
    {
      id: "type-conversion",
      title: "Convert types",
      summary: "A type of yours becomes i64, and one op still needs a cast.",
      settings: {
        view: "conversion",
        options: { driver: "partial", legal: ["builtin", "arith"], illegal: ["money.add"] },
      },
    },
  ],
  "Upstream's lowerings": [
    {
      id: "tensors-to-llvm",
      title: "From tensors to llvm",
      summary: "Bufferize, make loops, make branches, and convert what is left.",
      settings: {
        pipeline:
          "builtin.module(one-shot-bufferize{bufferize-function-boundaries}, convert-linalg-to-loops, convert-scf-to-cf, convert-to-llvm, canonicalize)",
      },
    },
    {
      id: "affine-tiling",
      title: "Tile a loop nest",
      summary: "Two affine loops become four, by a pass with an option.",
      settings: { pipeline: "builtin.module(func.func(affine-loop-tile{tile-sizes=16,16}))" },
    },
    {
      id: "transform-script",
      title: "A transform script",
      summary: "IR that says how to tile and vectorize other IR.",
      settings: { pipeline: "builtin.module(transform-interpreter,canonicalize)" },
    },
  ],
  Builders: [
    {
      id: "build-function",
      title: "Build a function",
      summary: "A matrix product, from typed builders alone.",
    },
    {
      id: "build-loop",
      title: "Build a loop in a pattern",
      summary: "An integer power becomes an scf.for.",
    },
    {
      id: "move-regions",
      title: "Turn a branch into a select",
      summary: "Move ops out of regions, then build their replacement.",
    },
    {
      id: "value-builders",
      title: "Value builders",
      summary: "Give values methods, and write a polynomial as a chain.",
    },
  ],
  Structs: [
    {
      id: "struct-size",
      title: "Fold sizeof",
      summary: "A pattern asks for the layout of a struct, packed or not.",
      settings: { struct: '!llvm.struct<"header", (i8, i32, i16)>' },
    },
    {
      id: "struct-to-scalars",
      title: "From a struct to scalars",
      summary: "sroa splits a struct in memory, and mem2reg removes it.",
      settings: { pipeline: "builtin.module(llvm.func(sroa,mem2reg,canonicalize))" },
    },
  ],
};

/** The first is what a new visitor sees. */
export const examples = Object.entries(byTopic).flatMap(([topic, list]) =>
  list.map((example) => ({ topic, ...example })),
) as [Example, ...Example[]];

const files = import.meta.glob<string>("./*/*", { query: "?raw", import: "default", eager: true });

export function workspaceOf({ id, title, settings }: Example): Workspace {
  const read = (name: string) => files[`./${id}/${name}`];
  const [pdl, drr] = [read("patterns.mlir"), read("patterns.td")];
  const dialects = Object.keys(files)
    .filter((path) => path.startsWith(`./${id}/`))
    .map((path) => path.slice(`./${id}/`.length))
    .filter((name) => name === "dialect.mlir" || (name.endsWith(".td") && name !== "patterns.td"))
    .map((name) => ({ name, text: read(name) }));
  return readWorkspace({
    title,
    ir: read("input.mlir"),
    patterns: pdl ?? drr ?? read("patterns.pdll"),
    patternLanguage: pdl ? "pdl" : drr ? "drr" : "pdll",
    script: read("script.js") ?? read("script.ts"),
    dialects,
    ...settings,
  });
}
