// Upstream's test dialect uses every feature of ODS, and its tests say what generated code does.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  applyPatternsGreedily,
  Context,
  DialectRegistry,
  IntegerAttr,
  MLIRError,
  Module,
  PDLModule,
  run,
} from "mlir-lab";
import { afterAll, expect, test } from "vitest";
import { runNative } from "../support/native.js";
import { Tally } from "../support/tally.js";
import { chunksOf } from "../upstream/chunks.js";
import { includesFrom } from "./support.js";

const includes = (path) =>
  includesFrom("test/lib/Dialect/Test")(path) ?? includesFrom("include")(path);
const texts = ["TestOps", "TestOpsSyntax"].map((name) => `include "${name}.td"`);

const folder = mkdtempSync(join(tmpdir(), "mlir-lab-"));
const ctx = await Context.create({ allowUnregisteredDialects: true });
ctx.attachDiagnosticHandler(() => {});
for (const text of texts) ctx.loadODS(text, { includes });
afterAll(() => {
  ctx.dispose();
  rmSync(folder, { recursive: true });
});

const job = {
  ir: "",
  dialects: texts.map((text) => ({ language: "ods", text })),
  describeDialects: true,
};
const { dialects } = await run(job, { readFile: includes });
const missing = dialects.flatMap((dialect) => dialect.missing);

function needsCpp(ir, hooks) {
  const lacking = missing.filter(({ hook }) => hooks.test(hook ?? "none"));
  const isMentioned = (name) =>
    new RegExp(`${name.replace(/^([!#]test)\./, "$1[.<]")}(?![\\w.])`).test(ir);
  return lacking.some(({ declaredBy }) => isMentioned(declaredBy));
}

function fileCheck(checks, output) {
  if (!/\/\/ *CHECK(-\w+)?:/.test(checks)) return "";
  writeFileSync(
    join(folder, "checks"),
    checks.replace(/CHECK-(NEXT|SAME):/, (all, _kind, at) =>
      /CHECK(-LABEL)?:/.test(checks.slice(0, at)) ? all : "CHECK:",
    ),
  );
  return runNative(
    "../libexec/llvm/FileCheck",
    [join(folder, "checks"), "-DI64=0", "-DI32=1", "-DMEMREF=2"],
    output,
  ).stderr;
}

/** Returns what is different from what the piece expects, or nothing. */
function differenceIn(piece) {
  const [, expected] = /expected-error *(?:@\S+ *)?\{\{(.*)\}\}/.exec(piece) ?? [];
  try {
    const printed = Module.parse(ctx, piece).toString();
    return expected
      ? `accepted:\n${printed}`
      : fileCheck(piece, Module.parse(ctx, printed).toString());
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    const said = error.diagnostics.map(({ message }) => message).join("\n");
    return expected && said.includes(expected.replace(/\\(.)/g, "$1")) ? "" : said;
  }
}

/** A file of one chunk is cut before each check that follows an empty line. */
function piecesOf(file) {
  const chunks = chunksOf(file);
  if (chunks.length > 1) return chunks;
  const pieces = chunks[0].split(/\n\n(?=\/\/ CHECK|func\.func)/);
  const values = pieces
    .filter((piece) => /^%\w+ = "foo.op"/m.test(piece))
    .flatMap((piece) => piece.match(/^%\w+ = "foo.op".*/gm));
  return pieces.map(
    (piece) => `${values.filter((line) => !piece.includes(line)).join("\n")}\n${piece}`,
  );
}

const files = [
  ...[
    "op-format",
    "types",
    "attr-or-type-format",
    "attr-or-type-format-roundtrip",
    "testdialect-attrdefs",
    "testdialect-typedefs",
  ].map((name) => `mlir-tblgen/${name}`),
  ...[
    "traits",
    "attribute",
    "operand",
    "result",
    "region",
    "enum-attr-invalid",
    "array-of-attr",
  ].map((name) => `IR/${name}`),
];

test("the test dialect parses, prints and refuses as upstream's tests expect", () => {
  const tally = new Tally();
  const unexplained = [];
  for (const piece of files.flatMap((file) => piecesOf(`${file}.mlir`))) {
    const code = piece.replace(/\/\/.*/g, "");
    if (!/test[.<]/.test(code)) continue;
    const difference = differenceIn(piece);
    const hooks = piece.includes("expected-error")
      ? /./
      : /^(parse|custom|functions|infer|getAsm|getDefault)/;
    if (difference === "") tally.count("as expected");
    // Its C++ allows unknown ops, and overrides a builder.
    else if (/unregistered operation|override_builder/.test(difference) || needsCpp(code, hooks))
      tally.count("needs C++");
    else unexplained.push(`${piece.trim()}\n=> ${difference.slice(0, 400)}`);
  }
  tally.show("Upstream's test dialect");
  expect(unexplained).toEqual([]);
  tally.expectAtLeast({ "as expected": 278 });
}, 120_000);

function rulesWithTheirFunctions() {
  const i32 = (count) => Array(count).fill("i32");
  const inferReturnTypes = ({ attributes }) => i32(1 + 2 * Number(attributes.get("count").value));
  ctx.appendDialectRegistry(
    new DialectRegistry().addOpHooks("test.mixed_variadic_out3", { inferReturnTypes }),
  );
  const rules = PDLModule.parseDRR(ctx, texts[0], { includes });
  const functions = {
    OpMVal: (_, value) => IntegerAttr.get(value.type, 314159265),
    CreateOperand: (_, first, second, choice) => (choice.value ? first : second),
    BindNativeCodeCallResult: (_, value) => value,
    BindMultipleNativeCodeCallResult: (_, first, second) => [second, first],
    createOpI: (rewriter, input) => void rewriter.create("test.op_i", { operands: [input] }),
    handleNoResultOp: (rewriter, { operands }) =>
      void rewriter.create("test.symbol_binding_b", { operands, results: i32(1) }),
  };
  for (const [name, rewrite] of Object.entries(functions))
    rules.registerRewriteFunction(name, rewrite);
  const firstResult = ({ definingOp }) =>
    String(definingOp?.results[0].type) === "i32" && definingOp.results[0];
  return rules.registerConstraintFunction("GetFirstI32Result", firstResult).freeze();
}

test("the test dialect's rules rewrite as upstream's tests expect", () => {
  const rules = rulesWithTheirFunctions();
  const pieces = ["mlir-tblgen/pattern", "IR/enum-attr-roundtrip"]
    .flatMap((file) => chunksOf(`${file}.mlir`)[0].split(/\n\n(?=(?:\/\/.*\n)*func\.func)/))
    .filter((piece) => /^func/m.test(piece) && !piece.includes('"test.op"'));
  const differences = pieces.map((piece) => {
    const module = Module.parse(ctx, piece);
    applyPatternsGreedily(module, rules);
    return fileCheck(piece, module.toString({ debugInfo: true, localScope: true }));
  });
  expect(differences.filter(Boolean)).toEqual([]);
  expect(pieces.length).toBeGreaterThan(60);
}, 120_000);
