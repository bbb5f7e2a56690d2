// A checked engine tells of a failed assertion or a bad access on its standard error. The library
// may turn that into a mere error, or drop it with a spare engine, so this listens below the library.

import { readFileSync } from "node:fs";

const sign = /Assertion failed.*|UNREACHABLE executed.*|AddressSanitizer(: [\w-]+)?/;
const runtimeFrame = /^(__|_?emscripten_|(v?f|i?)printf|out$|pad$|wasm-function|wasm:)/;

/** The functions that docs/safety.md names for assertions that do no harm. */
const harmless = Array.from(
  readFileSync(new URL("../../../docs/safety.md", import.meta.url), "utf8")
    .split("### Assertions that do no harm")[1]
    .matchAll(/^\| (`.*?`) +\|/gm),
  ([, names]) => names.match(/(?<=`)[^`, ][^`]*(?=`)/g),
).flat();

const isHarmless = ({ text, frames }) =>
  /Assertion failed|UNREACHABLE/.test(text) &&
  harmless.some((name) => frames.slice(0, 5).some((frame) => frame.includes(name)));

let heard = [];

function engineFrames() {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 40;
  const { stack } = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  const names = Array.from(stack.matchAll(/at (?:[\w-]+\.wasm\.)?(.*) \(wasm:/g), (m) => m[1]);
  return names.filter((name) => !runtimeFrame.test(name.replace(/^\w+ (?=__)/, "")));
}

/** Returns `imports` with a tap on what the instance writes. */
function tapped(imports, memoryOf, onWrite) {
  const system = imports?.wasi_snapshot_preview1;
  if (!system?.fd_write) return imports;
  const report = { text: "" };
  const write = (file, vectors, count, written) => {
    const { buffer } = memoryOf();
    const words = new Uint32Array(buffer, vectors >>> 0, count * 2);
    for (let at = 0; at < words.length; at += 2) {
      const text = Buffer.from(buffer, words[at], words[at + 1]).toString();
      report.text += text;
      onWrite?.(text);
    }
    if (!report.frames && sign.test(report.text)) {
      report.frames = engineFrames();
      heard.push(report);
    }
    return system.fd_write(file, vectors, count, written);
  };
  return { ...imports, wasi_snapshot_preview1: { ...system, fd_write: write } };
}

/** Listens to every engine that this thread starts from now on. */
export function overhearEngines(onWrite) {
  const { Instance, instantiate } = WebAssembly;
  WebAssembly.instantiate = async (module, imports) => {
    const memoryOf = () => instance.exports.memory;
    const instance = await instantiate(module, tapped(imports, memoryOf, onWrite));
    return instance;
  };
  WebAssembly.Instance = class extends Instance {
    constructor(module, imports) {
      const memoryOf = () => this.exports.memory;
      super(module, tapped(imports, memoryOf, onWrite));
    }
  };
}

export const holdsEngineReport = (text) => sign.test(text);

export const hasEngineReports = () => heard.length > 0;

/** The reports since the last call. One fault gives one `message`, whatever the input. */
export function takeEngineReports() {
  const reports = heard.map(({ text, frames }) => ({
    isHarmless: isHarmless({ text, frames }),
    message: [sign.exec(text)[0], ...frames.slice(0, 2).map((frame) => frame.slice(0, 150))].join(
      "\n  in ",
    ),
    details: [
      text.trim().slice(0, 600),
      ...frames.slice(0, 16).map((frame) => frame.slice(0, 150)),
    ].join("\n  at "),
  }));
  heard = [];
  return reports;
}
