import { type Diagnostic, errorAt } from "../diagnostics/diagnostic.ts";
import { decodeSource, normalizeSource } from "../diagnostics/source-text.ts";
import { readBundledInclude } from "../engine/assets.ts";
import { isBytecode } from "../ir/bytecode.ts";
import type { Context } from "../ir/context.ts";
import { type Includes, readByEnding, readInclude } from "../tablegen/includes.ts";
import { readTableGen, type TableGenFile } from "../tablegen/reader.ts";
import type { DialectText, Job, JobHost } from "./job.ts";

/** Says which text is being worked on, and returns its name. */
type Begin = (fileName: string | undefined, role: string) => { fileName: string };

function textOf(ir: Job["ir"], file: string): string {
  if (typeof ir === "string") return ir;
  return isBytecode(ir) ? "" : decodeSource(file, ir);
}

const roleOf = (index: number) => (index === 0 ? "dialect" : `dialect ${index + 1}`);

function textsOf({ dialects = [] }: Job): DialectText[] {
  return dialects.map((one) => (typeof one === "string" ? { language: "irdl", text: one } : one));
}

/** A job's `.td` files may include one another, and often come without their folders. */
export function includesOf(job: Job, host: JobHost, from: string): Includes {
  const files = { ...job.includes };
  for (const [index, { language, text }] of textsOf(job).entries()) {
    const name = job.fileNames?.dialects?.[index];
    if (language === "ods" && name !== undefined) files[name] ??= text;
  }
  return (path) => {
    const exact = readInclude(files, path) ?? host.readFile?.(path, from);
    return (
      exact ?? (readBundledInclude(path) === undefined ? readByEnding(files, path) : undefined)
    );
  };
}

function loadODSOf(job: Job, host: JobHost, ctx: Context, begin: Begin): Diagnostic[] {
  const read = (text: string, name: string | undefined, role: string) => {
    const { fileName } = begin(name, role);
    return readTableGen(
      ctx.engine,
      text,
      { fileName, includes: includesOf(job, host, fileName) },
      role,
    );
  };
  const texts = [...textsOf(job).entries()].filter(([, { language }]) => language === "ods");
  // A file that another includes may not stand alone: it may rely on what that one includes first.
  const isIncluded = (index: number) => {
    const name = job.fileNames?.dialects?.[index]?.split(/[/\\]/).at(-1);
    const pathsIn = (text: string) =>
      Array.from(text.matchAll(/^\s*include\s*"(?:[^"]*\/)?([^"]*)"/gm), ([, one]) => one);
    return texts.some(([other, { text }]) => other !== index && pathsIn(text).includes(name));
  };
  const files: TableGenFile[] = [];
  for (const [index, { text }] of [...texts].sort(
    ([a], [b]) => Number(isIncluded(a)) - Number(isIncluded(b)),
  )) {
    if (files.some(({ included }) => [...included.values()].includes(text))) continue;
    const file = read(text, job.fileNames?.dialects?.[index], roleOf(index));
    ctx.ownDialects.load(file, { mustDefine: true });
    files.push(file);
  }
  // The input and the script may need the dialects that the rules include.
  const rules =
    job.patternLanguage === "drr" && job.patterns
      ? read(job.patterns, job.fileNames?.patterns, "patterns")
      : undefined;
  if (rules) ctx.ownDialects.load(rules, { mustDefine: false });
  const applied = rules?.records.rules.map(({ record }) => record) ?? [];
  return files.flatMap(({ records }) => {
    const unused = records.rules.find(({ record }) => !applied.includes(record));
    const message =
      "only the dialects of this file are used; to apply its rules, give it as the patterns";
    const { sources } = ctx.engine;
    const note = unused && errorAt("rules-not-applied", sources.place(unused.at), message);
    return note ? [sources.withSourceLine({ ...note, severity: "note" })] : [];
  });
}

/** Loads a job's `dialects`, then those in its input, which its script may need. Returns warnings. */
export function loadDialectsOf(job: Job, host: JobHost, ctx: Context, begin: Begin): Diagnostic[] {
  const beginInput = () => begin(job.fileNames?.ir, "input").fileName;
  const text = textOf(job.ir, beginInput());
  const input = text.includes("irdl.dialect") ? normalizeSource(text) : undefined;
  const loadFromInput = () => {
    if (input === undefined) return;
    const source = ctx.engine.sources.add(input, beginInput(), "input");
    ctx.irdl.loadEmbedded(source, `${job.patterns ?? ""} ${job.script ?? ""}`);
  };

  // IRDL may name the types of ODS.
  const warnings = loadODSOf(job, host, ctx, begin);
  const dialects = textsOf(job);
  const inputIndex = dialects.findIndex(({ text }) => normalizeSource(text) === input);
  dialects.forEach(({ language, text: dialect }, index) => {
    if (language !== "irdl") return;
    // With its dialects loaded, a mistake in the program gets a better message.
    if (index === inputIndex) loadFromInput();
    const options = begin(job.fileNames?.dialects?.[index], roleOf(index));
    if (ctx.irdl.loadText(dialect, options) && index !== inputIndex && !job.emit) {
      const message =
        "only the dialects of this text are used; to run the rest, give it as the input";
      const place = { file: options.fileName, line: 1, column: 1 };
      warnings.push({ ...errorAt("only-dialects-used", place, message), severity: "warning" });
    }
  });
  if (inputIndex < 0) loadFromInput();
  return warnings;
}
