// Reads the work that an element's attributes and children describe.

import type { WorkFiles } from "mlir-lab/course";
import { decodeLink, linkPrefix } from "../work/share-link.ts";
import { readWorkspace, sourceOfFile, textsOfFiles, type Workspace } from "../work/workspace.ts";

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
  const files = Array.from(element.children, (child) => {
    const name = child.getAttribute("data-file") ?? "";
    if (!Object.hasOwn(sourceOfFile, name)) {
      const names = Object.keys(sourceOfFile).join(", ");
      throw new Error(`data-file="${name}" of <${child.localName}> must be one of ${names}`);
    }
    return [name, dedent(child.textContent)];
  });
  return Object.fromEntries(files);
}

function readOptions(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Error(`options is not JSON: ${(error as Error).message}`);
  }
}

export async function readMarkup(element: Element): Promise<Workspace> {
  const [link, view, step, pipeline, options] = ["link", "view", "step", "pipeline", "options"].map(
    (name) => element.getAttribute(name),
  );
  return readWorkspace({
    ...(link && (await decodeLink(link.slice(link.indexOf(linkPrefix))))),
    ...textsOfFiles(readFiles(element)),
    ...(view && { view }),
    ...(step && { step: Number(step) }),
    ...(pipeline && { pipeline }),
    ...(options && { options: readOptions(options) }),
    ...(element.hasAttribute("check") && { check: true }),
  });
}
