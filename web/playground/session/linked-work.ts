import { examples, workspaceOf } from "../examples/catalog.ts";
import { decodeLink, linkPrefix } from "../work/share-link.ts";
import type { Workspace } from "../work/workspace.ts";

const examplePrefix = "#example=";

/** The work that a link's part from `#` stands for; undefined if it is not meant to name any. */
export async function linkedWork(fragment: string): Promise<Workspace | undefined> {
  if (fragment.startsWith(linkPrefix)) return decodeLink(fragment);
  if (!fragment.startsWith(examplePrefix)) return undefined;
  const example = examples.find(({ id }) => examplePrefix + id === fragment);
  if (!example) throw new Error("This link names an example that does not exist.");
  return workspaceOf(example);
}
