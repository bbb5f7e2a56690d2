// Reads the work that an element's attributes and children describe.

import type { WorkFileName, WorkFiles } from "mlir-lab/course";
import { linkedWork } from "../session/linked-work.ts";
import {
  defaultOptions,
  readWorkspace,
  sourceOfFile,
  textsOfFiles,
  type Workspace,
} from "../work/workspace.ts";

/** Takes away the indentation and the blank lines that come of standing in HTML. */
function dedent(text: string): string {
  const lines = text
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const depth = Math.min(...lines.map((line) => line.search(/\S/)).filter((at) => at >= 0));
  return lines.map((line) => line.slice(depth)).join("\n");
}

function readFiles(element: Element): WorkFiles {
  const taken = new Map<string, string>();
  const files = Array.from(element.children, (child) => {
    const name = child.getAttribute("data-file") ?? "";
    if (!Object.hasOwn(sourceOfFile, name)) {
      const names = Object.keys(sourceOfFile).join(", ");
      throw new Error(`data-file="${name}" of <${child.localName}> must be one of ${names}`);
    }
    const source = sourceOfFile[name as WorkFileName];
    if (taken.has(source)) throw new Error(`${taken.get(source)} and ${name} need the same editor`);
    taken.set(source, name);
    return [name, dedent(child.textContent)];
  });
  return Object.fromEntries(files);
}

function parseOptions(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Error(`options is not JSON: ${(error as Error).message}`);
  }
}

function readOptions(json: string): object {
  const options = parseOptions(json);
  const names = Object.keys(defaultOptions);
  if (options?.constructor !== Object) throw new Error('options must be like {"fold": false}');
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown) throw new Error(`options has "${unknown}", which is not one of ${names.join(", ")}`);
  return options;
}

async function readLink(link: string): Promise<Workspace> {
  const workspace = await linkedWork(link.trim().replace(/^[^#]*/, ""));
  if (!workspace) throw new Error("link must have #share= or #example= in it");
  return workspace;
}

export async function readMarkup(element: Element): Promise<Workspace> {
  const [link, view, step, pipeline, options] = ["link", "view", "step", "pipeline", "options"].map(
    (name) => element.getAttribute(name),
  );
  const linked = link ? await readLink(link) : undefined;
  return readWorkspace({
    ...linked,
    ...textsOfFiles(readFiles(element)),
    ...(view && { view }),
    ...(step && { step: Number(step) }),
    ...(pipeline !== null && { pipeline }),
    ...(options && { options: { ...linked?.options, ...readOptions(options) } }),
    ...(element.hasAttribute("check") && { check: true }),
  });
}
