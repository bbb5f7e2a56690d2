// Runs TableGen, in an instance of its own since a mistake may end that, and remembers the result.

import { type Diagnostic, errorAt, noteAt, nowhere } from "../diagnostics/diagnostic.ts";
import { EngineError, expectOptions, MLIRError } from "../diagnostics/errors.ts";
import { readBundledInclude } from "../engine/assets.ts";
import type { Engine } from "../engine/engine.ts";
import { type Includes, readByEnding, readInclude, withFinalNewline } from "./includes.ts";
import { type Amendment, findAmendment, pathIn19 } from "./other-releases.ts";
import type { Records } from "./records.ts";
import { whyIncludeIsMissing } from "./upstream-includes.ts";

export interface TableGenOptions {
  /** The file name that locations and diagnostics give. */
  fileName?: string | undefined;
  /** Looked at before the files of the bundled dialects. Those of MLIR's core are always 19's. */
  includes?: Includes | undefined;
}

/** @internal */
export interface TableGenFile {
  name: string;
  text: string;
  records: Records;
  /** The user's files among those that it includes, by path. */
  included: ReadonlyMap<string, string>;
  warnings: Diagnostic[];
}

interface Reading extends TableGenFile {
  /** Every path that was asked for, and what the user's includes had for it. */
  asked: Map<string, string | undefined>;
}

const mostRemembered = 16;
const remembered: Reading[] = [];

function readOwn(includes: Includes, path: string): string | undefined {
  const isBundled = readBundledInclude(path) !== undefined;
  // The engine is what gives these their meaning, so another release's copy would not do.
  if (isBundled && !path.startsWith("mlir/Dialect/")) return undefined;
  const exact = readInclude(includes, path);
  return (
    exact ??
    (isBundled || typeof includes === "function" ? undefined : readByEnding(includes, path))
  );
}

/** TableGen blames a class of upstream's for the arguments that the user gave it. */
function inOwnFile(diagnostic: Diagnostic, isOwn: (file: string) => boolean): Diagnostic {
  const own = diagnostic.notes.findLast(({ file }) => isOwn(file));
  if (!own || isOwn(diagnostic.file)) return diagnostic;
  const { file, line, column, sourceLine = "" } = own;
  const notes = diagnostic.notes.filter((note) => note !== own);
  return { ...diagnostic, file, line, column, sourceLine, notes };
}

function diagnosticsOf(error: unknown, name: string): Diagnostic[] {
  if (error instanceof MLIRError) return error.diagnostics;
  if (!(error instanceof EngineError)) throw error;
  if (error.reported.some(({ severity }) => severity === "error")) return error.reported;
  const place = error.culprit?.place ?? { file: name, line: 1, column: 1 };
  const why = {
    stack: "something in it is nested too deeply, or refers to itself without end",
    memory: "it takes too much memory",
    // Upstream goes on to print the whole record.
    fatal: error.message.replace(/^[^:]*: |\s*\{\s*\/\/.*/gs, "").replace(/\s+/g, " "),
    trap: "a field has a value of a kind that ODS does not expect there",
  }[error.failure];
  const what = error.culprit ? "record" : "file";
  return [errorAt("mlir-tablegen", place, `TableGen cannot read this ${what}: ${why}`)];
}

function runTableGen(
  engine: Engine,
  name: string,
  text: string,
  includes: Includes,
  amendments: readonly Amendment[] = [],
): Reading {
  const prepared = (path: string, content: string) =>
    withFinalNewline(amendments.reduce((amended, amend) => amend(path, amended), content));
  const warnings: Diagnostic[] = [];
  const spare = engine.spawn((warning) => warnings.push(warning));
  const source = spare.sources.add(text, name, "dialect", true);
  const asked = new Map<string, string | undefined>();
  const included = new Map<string, string>();
  let missing: string | undefined;
  spare.trampoline.includeReader = (written) => {
    const path = pathIn19(written);
    missing = path;
    // A build also has the folder of each file among its include paths.
    const beside = [...included.keys()].map((other) => other.replace(/[^/]*$/, () => path));
    let own: string | undefined;
    for (const candidate of new Set(readBundledInclude(path) ? [path] : [path, ...beside])) {
      own = readOwn(includes, candidate);
      asked.set(candidate, own);
      if (own !== undefined) break;
    }
    const found = own ?? readBundledInclude(path);
    if (found === undefined) return undefined;
    missing = undefined;
    if (own !== undefined) included.set(path, own);
    return prepared(path, spare.sources.add(found, path, "included", true).text);
  };
  const isOwn = (file: string) => file === name || included.has(file);
  try {
    const records = spare.core.labTableGenRead(prepared(name, source.text), source.name) as Records;
    const ownWarnings = warnings.filter(({ file }) => isOwn(file));
    return { name, text, records, included, asked, warnings: ownWarnings };
  } catch (error) {
    const all = diagnosticsOf(error, name).map((one) => inOwnFile(one, isOwn));
    // What follows TableGen's first error is its attempts to go on.
    const first = all.find(({ severity }) => severity === "error") as Diagnostic;
    const amendment = findAmendment(first.message);
    if (amendment && !amendments.includes(amendment)) {
      return runTableGen(engine, name, text, includes, [...amendments, amendment]);
    }
    if (/^(Variable not defined|Couldn't find class|Value '\w+' unknown)/.test(first.message)) {
      first.notes.push(
        noteAt(nowhere, "this is MLIR 19, and none of the included files has that name"),
      );
    }
    if (first.line === 0) Object.assign(first, { file: name, line: 1, column: 1 });
    if (missing !== undefined && first.message.includes("include")) {
      Object.assign(first, { code: "include-not-found", data: { path: missing } });
      const cause = error instanceof MLIRError ? error.cause : undefined;
      const why = cause instanceof Error ? cause.message : whyIncludeIsMissing(missing);
      first.notes.push(noteAt(nowhere, why));
    }
    throw new MLIRError([spare.sources.withSourceLine(first)]);
  } finally {
    spare.dispose();
  }
}

/** @internal A file is read again only if it, or one that it includes, has changed. */
export function readTableGen(
  engine: Engine,
  text: string,
  options: TableGenOptions,
  role: string,
): TableGenFile {
  expectOptions(options, ["fileName", "includes"], "reading a .td file");
  const { fileName: name = `<${role}>`, includes = {} } = options;
  const isSame = (earlier: Reading) =>
    earlier.name === name &&
    earlier.text === text &&
    [...earlier.asked].every(([path, own]) => readOwn(includes, path) === own);
  const index = remembered.findIndex(isSame);
  const [reading = runTableGen(engine, name, text, includes)] =
    index < 0 ? [] : remembered.splice(index, 1);
  remembered.unshift(reading);
  remembered.length = Math.min(remembered.length, mostRemembered);

  // So that what is said about a record later shows its line.
  for (const [path, content] of [[name, text] as const, ...reading.included]) {
    engine.sources.add(content, path, role, true);
  }
  return reading;
}
