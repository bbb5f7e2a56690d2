// Upstream's tests by their own RUN lines, here and in mlir-opt.

import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { Context } from "mlir-lab";
import { catalog } from "../../dist/lib/engine/catalog.generated.js";
import { OptArguments } from "../../dist/lib/job/command/opt-arguments.js";
import { shellCommandsIn } from "../../dist/lib/job/command/shell.js";
import { runNative, upstreamTests } from "../support/native.js";
import { firstMissingLine, nativeOpt, opt } from "../support/opt.js";
import { readUpstream } from "./chunks.js";

const ours = (await Context.create({ engine: "full" })).dialectNames;
const theirs = runNative("mlir-opt", ["--show-dialects"]).stdout.match(/(?<=[ ,])\w+(?=[,\n])/g);
const lacking = theirs.filter((name) => !ours.includes(name)).join("|");
const lackingName = new RegExp(
  `(?<![\\w%@.$-])(${lacking})[.<]\\w|transform\\.(structured\\.)?(${lacking})\\.`,
);
const testName = /(?<![\w%@.$"-])test\.\w|transform\.test[_.]/;
const passes = new Set([...catalog.small.passes, ...catalog.full.passes]);

/** Each RUN line in these folders that starts with mlir-opt, as its calls of that in a row. */
export function runLinesIn(folders) {
  const files = folders.flatMap((folder) =>
    readdirSync(join(upstreamTests, folder), { recursive: true })
      .filter((name) => name.endsWith(".mlir"))
      .map((name) => `${folder}/${name}`),
  );
  return files.sort().flatMap((file) => {
    const text = readUpstream(file);
    const expand = (word) =>
      word.replaceAll("%{fs-sep}", "/").replace(/%[pS]/g, dirname(join(upstreamTests, file)));
    return (text.includes("RUN:") ? shellCommandsIn(text) : []).flatMap((programs, index) => {
      const plain = programs.map((words) => words.slice(words[0] === "not" ? 1 : 0).map(expand));
      const end = [...plain, []].findIndex(([name]) => name !== "mlir-opt");
      const calls = plain.slice(0, end).map((words) => words.slice(1));
      return end > 0 ? [{ title: `${file}, RUN ${index + 1}`, text, calls }] : [];
    });
  });
}

/** The input comes on standard input, and the result is compared even where the test drops it. */
const withoutFiles = (args) =>
  args.filter((arg, at) => !/^(%s|-|--?o(=.*)?)$/.test(arg) && !/^--?o$/.test(args[at - 1]));

function lackingPassIn(args) {
  const parsed = new OptArguments(args);
  const pipeline = (parsed.text("pass-pipeline") ?? "").replace(/\{.*?\}+/gs, "");
  const named = pipeline.match(/[\w.-]+(?![\w.-]*\s*\()/g) ?? [];
  return [...parsed.passes.map(({ name }) => name), ...named].find((name) => !passes.has(name));
}

function chunksWithinOurDialects(text, args) {
  const parsed = new OptArguments(args);
  const all = parsed.flags.has("split-input-file") ? text.split(/(?=\/\/ -----)/) : [text];
  const codeOf = (chunk) => chunk.replace(/\/\/.*/g, "");
  const needsTestDialect = (chunk) =>
    testName.test(codeOf(chunk)) ||
    (!parsed.isOn("allow-unregistered-dialect") && codeOf(chunk).includes('"test.'));
  const bundled = all.filter((chunk) => !lackingName.test(codeOf(chunk)));
  // mlir-opt lacks the test dialect too, and so shows whether such names matter.
  const doNamesMatter =
    bundled.some(needsTestDialect) && nativeOpt(args, bundled.join("")).code !== 0;
  const kept = doNamesMatter ? bundled.filter((chunk) => !needsTestDialect(chunk)) : bundled;
  return { kept, dropped: all.length - kept.length };
}

function differenceOf(actual, expected) {
  if (actual.code !== expected.code) return `exit code ${actual.code}: ${actual.stderr}`;
  if (actual.stdout !== expected.stdout) {
    const line = firstMissingLine(actual.stdout, expected.stdout);
    return `standard output ${line === undefined ? "has more" : `lacks '${line}'`}\n${actual.stderr}`;
  }
  const line = firstMissingLine(actual.stderr, expected.stderr);
  return line && `standard error lacks '${line}'\n${actual.stderr}`;
}

/** Gives `skipped` with a reason; or the counts of chunks, and a `difference` if there is one. */
export async function compareRunLine({ text, calls: given }) {
  const calls = given.map(withoutFiles);
  const namesFile = (args) => new OptArguments(args).files.length > 0 || args.join().includes("%");
  if (calls.some(namesFile)) return { skipped: "it reads another file" };
  const lackingPass = calls.map(lackingPassIn).find(Boolean);
  if (lackingPass) {
    return { skipped: /test/.test(lackingPass) ? "a test pass" : `the pass ${lackingPass}` };
  }
  const { kept, dropped } = chunksWithinOurDialects(text, calls[0]);
  const hasCode = (chunk) => /\S/.test(chunk.replace(/\/\/.*/g, ""));
  if (dropped > 0 && !kept.some(hasCode)) return { skipped: "all of it needs other dialects" };

  let input = Buffer.from(kept.join(""));
  for (const args of calls) {
    const expected = nativeOpt(args, input);
    if (expected.code === null) return { skipped: "mlir-opt crashes" };
    const difference = differenceOf(await opt(args, input), expected);
    if (difference) return { chunks: kept.length, dropped, difference, args, input };
    input = Buffer.from(expected.stdout, "latin1");
  }
  return { chunks: kept.length, dropped };
}
