// Upstream's test files, cut at their `// -----` markers, and what native MLIR makes of the pieces.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Context } from "mlir-lab";
import { runNative, upstreamTests } from "../support/native.js";

const marker = "// -----";

export function listFiles(folder, pattern) {
  const names = readdirSync(join(upstreamTests, folder)).filter((name) => pattern.test(name));
  return names.map((name) => `${folder}/${name}`);
}

export function readUpstream(file) {
  return readFileSync(join(upstreamTests, file), "utf8");
}

export function chunksOf(file) {
  return readUpstream(file)
    .split(/^\/\/ -----+ *$/m)
    .map((chunk) => chunk.replaceAll(marker, "//"));
}

/** One process for all chunks. A chunk that native MLIR refuses gives an empty output. */
export function optimizeNatively(chunks, args) {
  const allArgs = ["--mlir-disable-threading", "--split-input-file", ...args];
  const outputs = runNative("mlir-opt", allArgs, chunks.join(marker)).stdout.split(`${marker}\n`);
  if (outputs.length === chunks.length) return outputs;
  // It crashed on one of them.
  return chunks.map((chunk) => runNative("mlir-opt", allArgs, chunk).stdout);
}

/** The first error of a native tool's standard error, as `line:column: message`. */
export function firstNativeError(stderr) {
  const [, line, column, message] = /:(\d+):(\d+)\)?: error: (.*)/.exec(stderr) ?? [];
  return message && `${line}:${column}: ${message}`;
}

export function firstError(diagnostics) {
  const error = diagnostics.find(({ severity }) => severity === "error");
  return error && `${error.line}:${error.column}: ${error.message.split("\n")[0]}`;
}

const ours = (await Context.create({ engine: "full" })).dialectNames;
const theirs = runNative("mlir-opt", ["--show-dialects"]).stdout.split(/[:,]/).slice(1);
const lacking = theirs.map((name) => name.trim()).filter((name) => !ours.includes(name));
const lackingName = new RegExp(`(?<![\\w%@.$-])(${lacking.join("|")})[.<]\\w`, "g");

/** The dialects that native MLIR has, that we lack, and that the code in `texts` names. */
export function lackingDialects(...texts) {
  const code = texts.join("\n").replace(/\/\/.*/g, "");
  const found = [...code.matchAll(lackingName)].filter(([text]) => !text.startsWith("vector<"));
  return [...new Set(found.map(([, name]) => name))];
}
