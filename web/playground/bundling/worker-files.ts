// The sandbox has no network, and its workers are classic scripts, so they cannot import. The
// worker's chunks are therefore made CommonJS, and joined into two files: a script with what most
// jobs need, and JSON with the rest, which the worker asks the page for.

import { posix } from "node:path";
import type { Plugin, Rolldown } from "vite";

/** The builders, Structs, upstream's lowerings as patterns, and what removes TypeScript's types. */
const laterEntries = /lib\/(dialects|lowering)\/|compiler\/typescript-|worker\/structs/;

/** What the worker's own code finds as `laterCode`. It must set `fetch`. */
export interface LaterCode {
  fetch(): Promise<string>;
}

type Body = (...values: unknown[]) => void;

const parameters = "module, exports, require, importChunk, laterCode";

/** Its text is the worker's first code, so it may use nothing else of this file. */
function startChunks(entry: string, bodies: Record<string, Body>, parameters: string): void {
  const modules: Record<string, { exports: object }> = {};
  const laterCode = {} as LaterCode;
  let later: Promise<Record<string, string>> | undefined;
  let texts: Record<string, string> = {};

  function requireChunk(path: string): object {
    const known = modules[path];
    if (known) return known.exports;
    const module = { exports: {} };
    modules[path] = module;
    const body = bodies[path] ?? new Function(parameters, `${texts[path]}\n//# sourceURL=${path}`);
    body(module, module.exports, requireChunk, importChunk, laterCode);
    return module.exports;
  }

  async function importChunk(path: string): Promise<object> {
    if (!bodies[path]) {
      later ??= laterCode.fetch().then(JSON.parse);
      texts = await later;
    }
    return requireChunk(path);
  }

  requireChunk(entry);
}

type Chunk = Rolldown.OutputChunk;

const pathOf = (fileName: string) => `./${posix.basename(fileName)}`;

/** How Rolldown writes `import()` in CommonJS. */
const lateRequire = /Promise\.resolve\(\)\.then\(\(\)=>require\(("[^"]+")\)\)/g;

function bodyOf({ code, fileName, dynamicImports }: Chunk): string {
  const body = `"use strict";${code.replace(lateRequire, "importChunk($1)")}`;
  const missed = dynamicImports.find(
    (name) => name !== fileName && !body.includes(`importChunk("${pathOf(name)}")`),
  );
  if (missed) throw new Error(`${fileName} imports ${missed} in a way that a worker cannot follow`);
  return body;
}

function neededAtOnce(entry: Chunk, chunks: Chunk[]): Set<Chunk> {
  const named = (names: string[]) => chunks.filter(({ fileName }) => names.includes(fileName));
  const needed = new Set([entry]);
  for (const { imports, dynamicImports } of needed) {
    const soon = named(dynamicImports).filter((it) => !laterEntries.test(it.facadeModuleId ?? ""));
    for (const chunk of [...named(imports), ...soon]) needed.add(chunk);
  }
  return needed;
}

/** The JSON has the script's name, whose hash covers both, but for the extension. */
export function workerFiles(): Plugin {
  return {
    name: "worker-files",
    outputOptions: (options) => ({ ...options, format: "cjs" }),
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === "chunk");
      const entry = chunks.find(({ isEntry }) => isEntry) as Chunk;
      const first = neededAtOnce(entry, chunks);
      const later = chunks
        .filter((chunk) => !first.has(chunk))
        .map((chunk) => [pathOf(chunk.fileName), bodyOf(chunk)]);
      this.emitFile({
        type: "asset",
        fileName: entry.fileName.replace(/js$/, "json"),
        source: JSON.stringify(Object.fromEntries(later)),
      });
      const bodies = Array.from(
        first,
        (chunk) => `"${pathOf(chunk.fileName)}"(${parameters}){${bodyOf(chunk)}\n}`,
      );
      entry.code = `(${startChunks})("${pathOf(entry.fileName)}",{${bodies}},"${parameters}");`;
      for (const { fileName } of chunks) if (fileName !== entry.fileName) delete bundle[fileName];
    },
  };
}
