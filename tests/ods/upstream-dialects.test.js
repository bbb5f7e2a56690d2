// Upstream's own `.td` files, under other names, against the dialects that were compiled from them.

import { readdirSync } from "node:fs";
import { MLIRError, Module, run } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { Tally } from "../support/tally.js";
import {
  chunksOf,
  firstError,
  firstNativeError,
  lackingDialects,
  listFiles,
  optimizeNatively,
} from "../upstream/chunks.js";
import { includesFrom, upstream } from "./support.js";

const folders = {
  arith: "Arith",
  math: "Math",
  complex: "Complex",
  index: "Index",
  cf: "ControlFlow",
  ub: "UB",
};
const names = Object.keys(folders).join("|");

// As long as the old names, so that columns stay the same.
const renamed = (name) => `Q${name.slice(1)}`;
const renameIR = (text) =>
  text.replace(
    new RegExp(`(?<![\\w%@.^$-])(${names})(?=\\.[a-z])|(?<=#)(${names})(?=<)`, "g"),
    renamed,
  );
const renameODS = (text) =>
  text?.replace(new RegExp(`(?<=let name = ")(${names})(?=";)`, "g"), renamed);

const includes = (path) =>
  Object.values(folders).some((folder) => path.startsWith(`mlir/Dialect/${folder}/`))
    ? renameODS(includesFrom("include")(path))
    : undefined;
const paths = Object.values(folders).map((folder) => `mlir/Dialect/${folder}/IR/${folder}Ops.td`);
const text = [...paths, "mlir/Dialect/Complex/IR/ComplexAttributes.td"]
  .map((path) => `include "${path}"`)
  .join("\n");

function outcomeOf(ctx, ir) {
  try {
    const module = Module.parse(ctx, ir);
    const output = module.toString().trim();
    module.dispose();
    return { output };
  } catch (error) {
    if (!(error instanceof MLIRError)) throw error;
    return { error: firstError(error.diagnostics) };
  }
}

function nativeOutcomes(pieces) {
  const flags = ["--allow-unregistered-dialect"];
  return optimizeNatively(pieces, flags).map((output, index) =>
    output.trim()
      ? { output: renameIR(output.trim()) }
      : { error: renameIR(firstNativeError(runNative("mlir-opt", flags, pieces[index]).stderr)) },
  );
}

function withoutNames(printed) {
  return printed?.replace(/func\.func.*?(?=func\.func|$)/gs, (func) => {
    const seen = [];
    return func.replace(
      /%[\w.$-]+/g,
      (name) => `%${seen.includes(name) ? seen.indexOf(name) : seen.push(name) - 1}`,
    );
  });
}

/** Each function on its own, so that one op with a syntax in C++ does not hide the others. */
function piecesOf(file) {
  return chunksOf(file).flatMap((chunk) => {
    const isPlain = !/^(#|!|module|memref\.global)|\bcall @|\.constant @/m.test(chunk);
    return isPlain
      ? chunk.split(/^(?=func\.func )/m).filter((piece) => piece.startsWith("func"))
      : [chunk];
  });
}

test("upstream's dialects, loaded from their files, do what the built-in ones do", async () => {
  const { ctx } = await testContext({ allowUnregisteredDialects: true, engine: "full" });
  ctx.loadODS(text, { includes });
  const files = Object.fromEntries(
    Object.values(folders).flatMap((folder) =>
      readdirSync(upstream(`include/mlir/Dialect/${folder}/IR`))
        .map((file) => `mlir/Dialect/${folder}/IR/${file}`)
        .map((path) => [path, includes(path)]),
    ),
  );
  const job = {
    ir: "",
    dialects: [{ language: "ods", text }],
    includes: files,
    describeDialects: true,
  };
  const missing = (await run(job)).dialects.flatMap((dialect) => dialect.missing);
  const lacking = (...hooks) =>
    missing.filter(({ hook }) => hooks.some((one) => hook?.startsWith(one)));
  const mentions = (ir, all) =>
    all.some(({ declaredBy }) => new RegExp(`${declaredBy}\\b`).test(ir));

  const tally = new Tally();
  const unexplained = [];
  const pieces = Object.values(folders)
    .flatMap((folder) => listFiles(`Dialect/${folder}`, /\.mlir$/).flatMap(piecesOf))
    .filter((piece) => renameIR(piece) !== piece && lackingDialects(renameIR(piece)).length === 0);
  for (const [index, { output, error }] of nativeOutcomes(pieces).entries()) {
    const ir = renameIR(pieces[index]);
    const own = outcomeOf(ctx, ir);
    const isNamed = output && mentions(ir, lacking("getAsmResultNames"));
    if (output && own.output === output) tally.count("same: printed");
    else if (isNamed && withoutNames(own.output) === withoutNames(output))
      tally.count("same: printed, but for the names that C++ gives");
    else if (error && own.error === error) tally.count("same: refused");
    else if (mentions(ir, lacking("parse", "custom"))) tally.count("C++: a syntax");
    else if (mentions(ir, lacking("functions"))) tally.count("C++: a function on types");
    else if (error && mentions(ir, lacking("verify", "areCastCompatible")))
      tally.count("C++: a verifier");
    else unexplained.push({ ir: ir.replace(/\/\/.*/g, ""), expected: output ?? error, ...own });
  }
  tally.show("Upstream's dialects from their .td files");
  expect(unexplained.slice(0, 8)).toEqual([]);
  tally.expectAtLeast({ same: 834, "same: printed": 764 });
}, 120_000);
