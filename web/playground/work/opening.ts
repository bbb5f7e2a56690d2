// Makes work of the files that are opened or dropped together.

import { type DialectFile, joinFiles, objectionToFiles } from "./dialect-files.ts";
import { readExportedInput, readNodeScript } from "./exporting.ts";
import { dialectFileName, exportedName, sourceFor } from "./file-kinds.ts";
import { readText } from "./files.ts";
import {
  deserialize,
  dialectFilesInUse,
  isBlank,
  jobOf,
  NewerFormatError,
  readWork,
  readWorkspace,
  type SourceName,
  singleSources,
  sourceNames,
  textOf,
  type Work,
  type Workspace,
} from "./workspace.ts";

interface Part {
  name: string;
  /** One editor; all of them, from playground.json or rewrite.mjs; or a result. */
  role: SourceName | "saved" | "nodeScript" | "output";
  content: Partial<Workspace>;
}

export interface Opened {
  workspace: Workspace;
  /** What the user may not expect. */
  remarks: string[];
  /** The earlier texts and settings, if the files have emptied editors that they have no text for. */
  displaced: Partial<Work> | undefined;
}

function readSaved(text: string): Workspace {
  try {
    return deserialize(text);
  } catch (error) {
    if (error instanceof NewerFormatError) throw error;
    throw new Error("it is not work that this playground has saved");
  }
}

function partOf(name: string, text: string): Omit<Part, "name"> {
  if (/\.json$/i.test(name)) return { role: "saved", content: readSaved(text) };
  if (exportedName(name) === "output.mlir") return { role: "output", content: { ir: text } };
  const role = sourceFor(name, text);
  const exported = role === "script" && readNodeScript(text);
  if (exported) return { role: "nodeScript", content: { ...exported, title: name } };
  if (role === "ir") return { role, content: readExportedInput(text) };
  if (role === "dialect")
    return { role, content: { dialects: [{ name: dialectFileName(name), text }] } };
  const patternLanguage = /\.pdll$/i.test(name) ? "pdll" : /\.td$/i.test(name) ? "drr" : "pdl";
  return { role, content: { [role]: text, ...(role === "patterns" && { patternLanguage }) } };
}

async function readParts(files: File[]) {
  const dialects: DialectFile[] = [];
  const parts: Partial<Record<Part["role"], Part>> = {};
  for (const file of files) {
    const { name } = file;
    try {
      const { role, content } = partOf(name, await readText(file));
      if (role === "dialect") {
        dialects.push(...(content.dialects ?? []));
        const objection = objectionToFiles(dialects);
        if (objection) throw new Error(objection);
        continue;
      }
      if (parts[role]) throw new Error(`${parts[role].name} goes into the same editor`);
      parts[role] = { name, role, content };
    } catch (error) {
      throw new Error(`${name} was not opened: ${(error as Error).message}.`);
    }
  }
  return { parts, dialects };
}

const isSameJob = (a: Work, b: Work) => JSON.stringify(jobOf(a)) === JSON.stringify(jobOf(b));

function remarksOnReplaced(before: Work, after: Work): string[] {
  return dialectFilesInUse(before)
    .filter(({ name }) => !after.dialects.some((file) => file.name === name))
    .map(({ name }) => `${name} was replaced, as it defined the same dialect.`);
}

/**
 * Files that bring an input are new work, and others join the work that is `shown`. Throws if any
 * of them does not fit.
 */
export async function openFiles(files: File[], shown: () => Workspace): Promise<Opened> {
  const { parts, dialects } = await readParts(files);
  const { saved, nodeScript, output } = parts;
  const whole = saved ?? nodeScript;
  const input = whole ?? parts.ir ?? output;
  const texts: Partial<Workspace> = Object.assign(
    {},
    input && { title: input.name, ...input.content },
    ...singleSources.map((source) => parts[source]?.content),
  );
  const withDialects = (base: Workspace) =>
    readWorkspace({ ...base, dialects: joinFiles(base.dialects, dialects) });
  const combined = withDialects({ ...shown(), ...texts });
  const workspace = input ? withDialects(readWorkspace(texts)) : combined;

  const remarks = [];
  if (saved && nodeScript && !isSameJob(readWorkspace(nodeScript.content), workspace)) {
    remarks.push(`${nodeScript.name} holds other work, and was left out. Open it by itself.`);
  }
  if (!input) remarks.push(...remarksOnReplaced(shown(), workspace));
  if (output) {
    remarks.push(
      output === input
        ? `${output.name} is now the input. It is only a result: it holds no patterns, nor the dialect of your own that its ops may need.`
        : `${output.name} was left out, as the result is computed anew.`,
    );
  }
  const displaces = sourceNames.some(
    (it) => isBlank(textOf(workspace, it)) && !isBlank(textOf(combined, it)),
  );
  if (displaces) remarks.push("An input starts new work, so the other editors were emptied.");
  return { workspace, remarks, displaced: displaces ? readWork(combined) : undefined };
}
