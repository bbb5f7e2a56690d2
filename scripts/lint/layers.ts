// Holds the direction of C includes and TypeScript imports to the tables of layer-tables.ts.

import { readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { type ESTree, parseSync, Visitor } from "vite";
import { SetupError } from "../support/commands.ts";
import { projectRoot } from "../support/paths.ts";
import { type Root, roots } from "./layer-tables.ts";

/** C names its own headers from this folder, unless they lie beside the file. */
const includeFolder = "wasm";
const cFile = /\.(c|cpp|h)$/;
const scriptFile = /\.(tsx?|m?js)$/;

/** `target` is a path from the project's root; `offset` is where the text names it. */
interface Use {
  target: string;
  offset: number;
}

function includesOf(file: string, text: string, sources: Set<string>): Use[] {
  return [...text.matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)/gm)].map((match) => {
    const [, name = ""] = match;
    const beside = posix.join(posix.dirname(file), name);
    const target = sources.has(beside) ? beside : posix.join(includeFolder, name);
    return { target, offset: match.index };
  });
}

/** An import of types counts too: it ties two folders together as any other does. */
function importsOf(file: string, text: string): Use[] {
  const { program, errors } = parseSync(file, text);
  if (errors[0]) throw new SetupError(`${file} does not parse: ${errors[0].message}`);
  const uses: Use[] = [];
  const note = ({ source }: { source: ESTree.Expression | null }) => {
    if (source?.type !== "Literal" || !String(source.value).startsWith(".")) return;
    // Vite takes a query after the path, as in `?raw`.
    const path = String(source.value).replace(/\?.*/, "");
    uses.push({ target: posix.join(posix.dirname(file), path), offset: source.start });
  };
  new Visitor({
    ImportDeclaration: note,
    ImportExpression: note,
    ExportAllDeclaration: note,
    ExportNamedDeclaration: note,
    TSImportType: note,
  }).visit(program);
  return uses;
}

function sourcesIn(project: string, folder: string): string[] {
  return readdirSync(join(project, folder), { recursive: true, encoding: "utf8" })
    .map((path) => posix.join(folder, ...path.split(sep)))
    .filter((path) => cFile.test(path) || scriptFile.test(path))
    .sort();
}

/** The most exact name wins: the file's, its folder's, then that of the nearest tree. */
function layerOf(path: string, layers: string[]): string | undefined {
  const names = [path, posix.dirname(path)];
  for (let folder = posix.dirname(path); !/^\.+$/.test(folder); folder = posix.dirname(folder)) {
    names.push(`${folder}/**`);
  }
  return names.find((name) => layers.includes(name));
}

/** Returns a line for each use of a higher layer, each file in no layer, and each empty layer. */
export function findLayerViolations(project: string, table: Root[]): string[] {
  const layers = table.flatMap((root) => root.layers.map((name) => posix.join(root.folder, name)));
  const sources = new Set(table.flatMap(({ folder }) => sourcesIn(project, folder)));
  const empty = new Set(layers);
  const violations: string[] = [];
  for (const file of sources) {
    const own = layerOf(file, layers);
    if (!own) {
      violations.push(`${file}: no layer names this file or its folder`);
      continue;
    }
    empty.delete(own);
    const text = readFileSync(join(project, file), "utf8");
    const uses = cFile.test(file) ? includesOf(file, text, sources) : importsOf(file, text);
    for (const { target, offset } of uses) {
      const used = layerOf(target, layers);
      if (!used || layers.indexOf(used) <= layers.indexOf(own)) continue;
      const line = text.slice(0, offset).split("\n").length;
      violations.push(`${file}:${line}: uses ${target}, but ${used} is above ${own}`);
    }
  }
  return [...violations, ...[...empty].map((layer) => `${layer}: this layer has no source file`)];
}

export function checkLayers(): void {
  const violations = findLayerViolations(projectRoot, roots);
  if (violations.length === 0) return;
  throw new SetupError(`${violations.join("\n")}\nThe layers are in scripts/lint/layer-tables.ts.`);
}
