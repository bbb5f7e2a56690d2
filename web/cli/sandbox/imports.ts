// Node's hook for every import in a submission's process, also one in code that a script evaluates.

import type { ResolveHook } from "node:module";

const library = new URL("../../lib/", import.meta.url).href;

export const resolve: ResolveHook = (specifier, context, next) => {
  const url = /^(\.|file:)/.test(specifier) ? new URL(specifier, context.parentURL).href : "";
  if (url.startsWith(library)) return next(url, context);
  throw new Error(`access to '${specifier}' is restricted: only mlir-lab can be imported here`);
};
