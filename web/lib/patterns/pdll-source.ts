// Hands PDLL, and the files that it includes, to upstream's compiler.

import { noteAt, nowhere } from "../diagnostics/diagnostic.ts";
import { MLIRError, refusal } from "../diagnostics/errors.ts";
import type { SourceText } from "../diagnostics/source-text.ts";
import { readBundledInclude } from "../engine/assets.ts";
import type { Context } from "../ir/context.ts";
import type { ParseOptions } from "../ir/module.ts";
import { type Includes, readInclude, withFinalNewline } from "../tablegen/includes.ts";
import { whyIncludeIsMissing } from "../tablegen/upstream-includes.ts";

export interface PDLLOptions extends ParseOptions {
  /** Looked at before the `.td` files of the bundled dialects. */
  includes?: Includes | undefined;
}

/** @internal `compile` gets the text as a source, and a list to which the included ones are added. */
export function compilePDLL<T>(
  context: Context,
  text: string,
  options: PDLLOptions,
  compile: (source: SourceText, used: SourceText[]) => T,
): T {
  const { sources, trampoline } = context.engine;
  if (trampoline.isInCallback)
    throw refusal("context-busy", "cannot compile PDLL inside a callback");

  const source = sources.add(text, options.fileName, "patterns", true);
  const used = [source];
  let missing: string | undefined;
  trampoline.includeReader = (path) => {
    const included = readInclude(options.includes ?? {}, path) ?? readBundledInclude(path);
    if (included === undefined) {
      missing = path;
      return undefined;
    }
    const file = sources.add(included, path, "included", true);
    used.push(file);
    return withFinalNewline(file.text);
  };
  try {
    return compile(source, used);
  } catch (error) {
    if (!(error instanceof MLIRError) || missing === undefined) throw error;
    const [first] = error.diagnostics;
    if (first) {
      first.code = "include-not-found";
      first.data = { path: missing };
      first.notes.push(noteAt(nowhere, whyIncludeIsMissing(missing)));
    }
    throw new MLIRError(error.diagnostics);
  }
}

/** @internal What `mlir-pdll -x cpp` prints. It needs the full engine, and PDLL that compiles. */
export function pdllAsCpp(context: Context, text: string, options: PDLLOptions): string {
  return compilePDLL(context, text, options, (source) =>
    context.core.labToolCompilePDLL(source.text, source.name),
  );
}
