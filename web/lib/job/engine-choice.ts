// Which engine a job needs. A script may run only once, so this goes by the names in the job's texts.

import type { EngineName } from "../engine/assets.ts";
import { catalog } from "../engine/catalog.generated.ts";
import { isBytecode } from "../ir/bytecode.ts";
import type { Job } from "./job.ts";
import { resolvePath } from "./script/loader.ts";

/** Returns a file that the one called `from` includes or imports. */
type ReadFile = (path: string, from: string) => string | undefined;

const { dialects, passes } = catalog.full;
const anyDialect = dialects.join("|");

const fileEnding = String.raw`(?:[cm]?[jt]s|json|mlir|pdll|td|py|h|cc|cpp)\b`;
const dialectPrefix = new RegExp(
  String.raw`(?<![\w.%@$^/-])(${anyDialect})\.(?!${fileEnding})[a-z]`,
  "g",
);
const dialectFile = new RegExp(String.raw`mlir(?:-lab)?/dialects?/(${anyDialect})\b`, "gi");
const definition = /(?:irdl\.dialect\s+@|\bname\s*=\s*")(\w+)/g;
const mention = new RegExp(`(?:${anyDialect})\\b(?!>)`, "i");

/** The small engine has these, but only the full one can run them. */
const beyondScalars = ["affine", "bufferization", "complex", "linalg", "llvm", "memref", "tensor"];
const needsMachine = new RegExp(
  String.raw`\b(?:${beyondScalars.join("|")})[.<]|dialects/(?:${beyondScalars.join("|")})|\bscf\.(?:parallel|forall|index_switch)|\bcf\.(?:switch|assert)`,
);
const givesMeaning = /\b(?:evaluate|representation|lowering)\b/;

const stringOrComment = /("(?:[^"\\\n]|\\.)*")|\/\/.*/g;
const scriptPiece =
  /\/\/.*|\/\*[\s\S]*?\*\/|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`)/g;

const groupsOf = (text: string, pattern: RegExp) =>
  Array.from(text.matchAll(pattern), ([, group = ""]) => group);

/** In a script only strings count, as `index.value` is JavaScript. */
function stringsOf(script: string): string {
  return groupsOf(script, scriptPiece).join("\n");
}

function textOf(ir: Job["ir"]): string {
  if (typeof ir === "string") return ir;
  const text = new TextDecoder().decode(ir);
  if (!isBytecode(ir)) return text;
  // Bytecode keeps the names of its dialects apart, each ending in a zero.
  return [...dialects, ...beyondScalars]
    .map((name) => (text.includes(`${name}\0`) ? `${name}.op` : ""))
    .join(" ");
}

/** `text` and the files that it reaches through the paths that `pathsIn` finds. */
function withFilesOf(
  text: string | undefined,
  name: string,
  pathsIn: (text: string, path: string) => string[],
  read: ReadFile,
): string[] {
  const files = new Map([["", text ?? ""]]);
  for (const [from, one] of files) {
    for (const path of pathsIn(one, from)) {
      try {
        if (!files.has(path)) files.set(path, read(path, name) ?? "");
      } catch {
        // The job reports an unreadable file when it gets there.
      }
    }
  }
  return [...files.values()];
}

const includesIn = (text: string) => groupsOf(text, /^\s*#?include\s*"(?!mlir\/)(.*)"/gm);
const importsIn = (text: string, from: string) =>
  groupsOf(text, /\b(?:from|import)\s*\(?["'](\.[^"']*)["']/g).map((path) =>
    resolvePath(path, from),
  );

function namesFullPass(text: string): boolean {
  return (text.match(/[a-z][\w-]*/g) ?? []).some((word) => passes.includes(word));
}

export function engineFor(job: Job, read: ReadFile): EngineName {
  const { options = {}, fileNames: names = {} } = job;
  if (job.emit === "cpp") return "full";
  if (options.engine) return options.engine;
  const sources = withFilesOf(job.script, names.script ?? "<script>", importsIn, read);
  const scripts = sources.map(stringsOf);
  if ([job.pipeline ?? "", ...scripts].some(namesFullPass)) return "full";
  if (scripts.some((strings) => strings.includes("mlir-lab/lowering"))) return "full";

  const texts = [
    textOf(job.ir),
    typeof job.check === "object" ? job.check.against : "",
    job.pipeline ?? "",
    ...withFilesOf(job.patterns, names.patterns ?? "<patterns>", includesIn, read),
    ...(job.dialects ?? []).flatMap((one, index) => {
      const text = typeof one === "string" ? one : one.text;
      return withFilesOf(text, names.dialects?.[index] ?? "<dialect>", includesIn, read);
    }),
  ];
  const suspects = [
    ...texts
      .filter((text) => mention.test(text))
      .map((text) => text.replace(stringOrComment, "$1")),
    ...scripts,
  ];
  const used = [
    ...suspects.flatMap((text) => [
      ...groupsOf(text, dialectPrefix),
      ...groupsOf(text, dialectFile),
    ]),
    ...[...(options.legal ?? []), ...(options.illegal ?? [])].map(
      (name) => name.split(".")[0] ?? "",
    ),
  ];
  // A dialect of the user's may have the name of one that only the full engine has.
  const own = suspects.flatMap((text) => groupsOf(text, definition));
  const isNeeded = (name: string) => dialects.includes(name) && !own.includes(name);
  if (used.some((name) => isNeeded(name.toLowerCase()))) return "full";
  if (!job.exec && !job.check) return "small";
  const codeOf = (text: string) => text.replace(stringOrComment, "$1");
  const runsOnMachine =
    job.exec ||
    [...texts.map(codeOf), ...scripts].some((text) => needsMachine.test(text)) ||
    sources.some((source) => givesMeaning.test(source));
  const hasClash = texts
    .flatMap((text) => groupsOf(text, definition))
    .some((name) => dialects.includes(name));
  return runsOnMachine && !hasClash ? "full" : "small";
}
