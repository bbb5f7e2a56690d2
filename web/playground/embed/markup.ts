// Reads the work that an element's attributes and children describe.

import { linkedWork } from "../session/linked-work.ts";
import { dedent } from "../work/dedent.ts";
import { type DialectFile, joinFiles } from "../work/dialect-files.ts";
import {
  defaultOptions,
  readWorkspace,
  sourceOfFile,
  textsOfFiles,
  type Workspace,
} from "../work/workspace.ts";

const fixedFiles: Record<string, string> = { ...sourceOfFile, "patterns.td": "patterns" };

function sourceOf(child: Element, name: string): string {
  if (Object.hasOwn(fixedFiles, name)) return fixedFiles[name] as string;
  if (/\.(?:td|irdl)$/.test(name)) return "dialect";
  const names = Object.keys(fixedFiles).join(", ");
  throw new Error(
    `data-file="${name}" of <${child.localName}> must be one of ${names}, or end in .td or .irdl`,
  );
}

/** The dialects' files join those that are `linked`. */
function readFiles(element: Element, linked: readonly DialectFile[]): Partial<Workspace> {
  const taken = new Map<string, string>();
  const dialects: DialectFile[] = [];
  const texts: Partial<Workspace> = {};
  for (const child of element.children) {
    const name = child.getAttribute("data-file") ?? "";
    const source = sourceOf(child, name);
    const text = dedent(child.textContent);
    const editor = source === "dialect" ? name : source;
    if (taken.has(editor)) throw new Error(`${taken.get(editor)} and ${name} need the same editor`);
    taken.set(editor, name);
    if (source === "dialect") dialects.push({ name, text });
    else if (name === "patterns.td")
      Object.assign(texts, { patterns: text, patternLanguage: "drr" });
    else Object.assign(texts, textsOfFiles({ [name]: text }));
  }
  return { ...texts, dialects: joinFiles(linked, dialects) };
}

function parseAttribute(name: string, json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Error(`${name} is not JSON: ${(error as Error).message}`);
  }
}

function readOptions(json: string): object {
  const options = parseAttribute("options", json);
  const names = Object.keys(defaultOptions);
  if (options?.constructor !== Object) throw new Error('options must be like {"fold": false}');
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown) throw new Error(`options has "${unknown}", which is not one of ${names.join(", ")}`);
  return options;
}

/** What the attributes `entry` and `arguments` change of the call that is `linked`. */
function readCall(element: Element, linked: Workspace["exec"] | undefined): object {
  const [entry, json] = [element.getAttribute("entry"), element.getAttribute("arguments")];
  const literals = json === null ? [] : parseAttribute("arguments", json);
  if (!Array.isArray(literals) || literals.some((one) => typeof one !== "string")) {
    throw new Error('arguments must be like ["3", "dense<[1, 2]>"]');
  }
  return { ...linked, ...(entry && { entry }), ...(json !== null && { arguments: literals }) };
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
    ...readFiles(element, linked?.dialects ?? []),
    exec: readCall(element, linked?.exec),
    ...(view && { view }),
    ...(step && { step: Number(step) }),
    ...(pipeline !== null && { pipeline }),
    ...(options && { options: { ...linked?.options, ...readOptions(options) } }),
    ...(element.hasAttribute("check") && { check: true }),
  });
}
