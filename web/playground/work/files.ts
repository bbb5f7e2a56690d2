import { deserialize, NewerFormatError, type SourceName, type Workspace } from "./workspace.ts";

/** In bytes. */
const largestFile = 20_000_000;

export const fileExtensions = ".mlir,.irdl,.pdl,.pdll,.js,.mjs,.ts,.mts,.json";

async function readText(file: File): Promise<string> {
  if (file.size > largestFile) {
    throw new Error(`it is larger than ${largestFile / 1e6} MB; use the mlir-lab command for it`);
  }
  const bytes = await file.arrayBuffer();
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text.replace(/\r\n?/g, "\n");
  } catch {
    // Refused below.
  }
  throw new Error("it is not UTF-8 text");
}

function sourceFor(name: string, text: string): SourceName {
  if (/\.m?[jt]s$/i.test(name)) return "script";
  if (/\.pdll?$/i.test(name) || /^\s*"?pdl\.pattern\b/m.test(text)) return "patterns";
  return /^\s*"?irdl\.dialect\b/m.test(text) ? "dialect" : "ir";
}

function readSaved(text: string): Workspace {
  try {
    return deserialize(text);
  } catch (error) {
    if (error instanceof NewerFormatError) throw error;
    throw new Error("it is not work that this playground has saved");
  }
}

/** Puts each file into the editor that its name or content calls for. Throws if any does not fit. */
export async function withFiles(workspace: Workspace, files: File[]): Promise<Workspace> {
  const opened = { ...workspace };
  const takenBy = new Map<SourceName, string>();
  for (const file of files) {
    try {
      const text = await readText(file);
      if (/\.json$/i.test(file.name)) {
        Object.assign(opened, readSaved(text));
        continue;
      }
      const source = sourceFor(file.name, text);
      if (takenBy.has(source)) throw new Error(`${takenBy.get(source)} goes into the same editor`);
      takenBy.set(source, file.name);
      opened[source] = text;
      if (source === "patterns")
        opened.patternLanguage = /\.pdll$/i.test(file.name) ? "pdll" : "pdl";
    } catch (error) {
      throw new Error(`${file.name} was not opened: ${(error as Error).message}.`);
    }
  }
  return { ...opened, title: takenBy.get("ir") ?? opened.title };
}

export function downloadText(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
