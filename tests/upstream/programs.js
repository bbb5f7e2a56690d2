// Upstream's executable tests, and what mlir-cpu-runner prints for them.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { shellCommandsIn } from "../../dist/lib/job/command/shell.js";
import { passesToLLVM, runNative, runNatively, upstreamTests } from "../support/native.js";
import { readUpstream } from "./chunks.js";

const forOtherHardware = /Arm|AMX|X86(?!-)|GPU|Sparse|Tosa|[aA]sync/;

/** Puts lit's definitions into the RUN lines that follow them. */
function withDefinitions(text) {
  const defined = new Map();
  const expand = (line) =>
    line.replace(/%\{(\w[\w-]*)\}/g, (all, name) =>
      defined.has(name) ? expand(defined.get(name)) : all,
    );
  const joined = text.replace(/\\\n\/\/ *(RE)?DEFINE:/g, " ");
  return joined.replace(
    /^\/\/ *(?:(?:RE)?DEFINE: *%\{([\w-]+)\} *=(.*)|RUN:.*)$/gm,
    (line, name, value) => {
      if (name) defined.set(name, value);
      return name ? "" : expand(line);
    },
  );
}

function flagOf(words, names, otherwise) {
  const found = new RegExp(` --?(?:${names})[= ](\\S+)`).exec(` ${words.join(" ")}`);
  return found?.[1] ?? otherwise;
}

/** One for each RUN line that starts the runner, with the calls of mlir-opt that lead up to it. */
function runsIn(file) {
  const text = readUpstream(file);
  const programs = text.includes("RUN:") ? shellCommandsIn(withDefinitions(text)).flat() : [];
  const runs = [];
  let calls = [];
  for (const words of programs) {
    if (words[0] === "mlir-opt") calls = [...(words.includes("%s") ? [] : calls), words.slice(1)];
    if (words[0] !== "mlir-cpu-runner" && words[0] !== "%lli") continue;
    const entry = flagOf(words, "e|entry-function", "main");
    const result = flagOf(words, "entry-point-result", words[0] === "%lli" ? "void" : "f32");
    const run = { file, text, entry, result, calls: words.includes("%s") ? [] : calls };
    if (!runs.some((other) => JSON.stringify(other) === JSON.stringify(run))) runs.push(run);
  }
  return runs;
}

export const upstreamRuns = ["Integration", "mlir-cpu-runner"]
  .flatMap((folder) =>
    readdirSync(join(upstreamTests, folder), { recursive: true }).map(
      (name) => `${folder}/${name}`,
    ),
  )
  .filter((file) => file.endsWith(".mlir") && !forOtherHardware.test(file))
  .sort()
  .flatMap(runsIn);

const withoutSchedule = (text) =>
  text.replace(/^ {2}module attributes \{transform\.with_named_sequence\} \{\n.*?^ {2}\}\n/gms, "");

/** mlir-opt is built without the test passes. Ordinary ones finish what those leave. */
export function lowerNatively({ text, calls }) {
  const isFile = (arg, at, args) => /^(%s|-o)$/.test(arg) || args[at - 1] === "-o";
  const stages = calls.flatMap((args) => {
    const line = args.filter((...each) => !isFile(...each)).join("\0");
    return line.split(/--?test-transform-dialect-erase-schedule/);
  });
  let lowered = text;
  for (const stage of stages) {
    const args = stage.replace(/--?test-[^\0]*|(?<=\()test-[\w-]+,/g, "").split("\0");
    if (/test-(?!lower-to-llvm)/.test(stage)) args.length = /bufferize/.test(stage) ? 1 : 0;
    if (args.length === 1 && /test-.*bufferize/s.test(stage))
      args[0] = "--one-shot-bufferize=bufferize-function-boundaries";
    const done = runNative("mlir-opt", args.filter(Boolean), lowered);
    if (!done.ok) return { failure: done.stderr };
    lowered = withoutSchedule(done.stdout);
  }
  if (!stages.some((stage) => stage.includes("test-"))) return { lowered };
  const done = runNative("mlir-opt", passesToLLVM, lowered);
  return done.ok ? { lowered: done.stdout } : { failure: done.stderr };
}

export const withoutAddresses = (text) => text.replace(/0x[\da-f]+/g, "0x");

export function printedNatively(run) {
  const { lowered, failure } = lowerNatively(run);
  const ran = lowered && runNatively(lowered, run.entry, run.result);
  return ran?.ok
    ? { lowered, printed: withoutAddresses(ran.stdout) }
    : { failure: failure ?? ran.stderr };
}
