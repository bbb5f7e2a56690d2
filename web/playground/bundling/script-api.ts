// Reads the library's declaration files, so that completions in a script never go out of date.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type ESTree, type Plugin, parseSync } from "vite";

export interface ApiEntry {
  name: string;
  kind: "class" | "function" | "constant" | "method" | "property";
  signature: string;
  documentation: string;
}

export interface ApiClass {
  base: string | undefined;
  statics: ApiEntry[];
  members: ApiEntry[];
}

export interface ScriptApi {
  /** By import specifier. */
  modules: Record<string, ApiEntry[]>;
  classes: Record<string, ApiClass>;
  /** The members of `OpHooks` and its like, by that name. */
  hooks: Record<string, ApiEntry[]>;
}

interface ApiInterface {
  /** Every name in its `extends` clause. */
  bases: string[];
  members: ApiEntry[];
}

const hookInterfaces = ["OpHooks", "TypeHooks", "AttrHooks", "DialectHooks"];

class DeclarationFile {
  private readonly text: string;
  private readonly comments: Map<number, string>;
  readonly statements: ESTree.Program["body"];

  constructor(path: string) {
    this.text = readFileSync(path, "utf8");
    const { program, comments } = parseSync(path, this.text);
    this.statements = program.body;
    const nextToken = (end: number) => end + this.text.slice(end, end + 80).search(/\S/);
    this.comments = new Map(comments.map(({ end, value }) => [nextToken(end), value]));
  }

  entry(name: string, kind: ApiEntry["kind"], { start, end }: ESTree.Span): ApiEntry {
    const code = this.text.slice(start, end).replace(/\s+/g, " ");
    const bare = code.replace(/^(export |declare |abstract |static |get |readonly )+|;$/g, "");
    return {
      name,
      kind,
      signature: kind === "class" ? `class ${name}` : bare.replace(/^function /, ""),
      documentation: (this.comments.get(start) ?? "").replace(/\s*^\s*\*\s*/gm, " ").trim(),
    };
  }

  readClass({ superClass, body }: ESTree.Class): ApiClass {
    const base = superClass?.type === "Identifier" ? superClass.name : undefined;
    const read: ApiClass = { base, statics: [], members: [] };
    for (const member of body.body) {
      if (!("key" in member) || member.key.type !== "Identifier" || member.accessibility) continue;
      const kind = "kind" in member ? member.kind : "get";
      if (kind !== "method" && kind !== "get") continue;
      const entry = this.entry(member.key.name, kind === "get" ? "property" : "method", member);
      (member.static ? read.statics : read.members).push(entry);
    }
    return read;
  }

  readInterface({ extends: bases, body }: ESTree.TSInterfaceDeclaration): ApiInterface {
    const members = body.body.flatMap((member) => {
      if (!("key" in member) || member.key.type !== "Identifier") return [];
      const kind = member.type === "TSMethodSignature" ? "method" : "property";
      return this.entry(member.key.name, kind, member);
    });
    const namesIn = ({ start, end }: ESTree.Span) => this.text.slice(start, end).match(/\w+/g);
    return { bases: bases.flatMap((base) => namesIn(base) ?? []), members };
  }
}

function readApi(library: string): ScriptApi {
  const api: ScriptApi = { modules: {}, classes: {}, hooks: {} };
  const interfaces = new Map<string, ApiInterface>();
  const exportsByPath = new Map<string, ApiEntry[]>();

  function exportsOf(path: string): ApiEntry[] {
    const known = exportsByPath.get(path);
    if (known) return known;
    const entries: ApiEntry[] = [];
    exportsByPath.set(path, entries);
    const file = new DeclarationFile(path);
    const from = ({ value }: { value: string }) =>
      exportsOf(join(dirname(path), value.replace(/\.[jt]s$/, ".d.ts")));

    for (const statement of file.statements) {
      if (statement.type === "ImportDeclaration" && statement.source.value.startsWith(".")) {
        // A base class need not be exported from the package.
        from(statement.source);
      }
      if (statement.type === "ExportAllDeclaration") entries.push(...from(statement.source));
      if (statement.type !== "ExportNamedDeclaration") continue;
      const { declaration, source, specifiers } = statement;
      for (const { local, exported } of specifiers) {
        if (local.type !== "Identifier" || exported.type !== "Identifier") continue;
        const entry = (source ? from(source) : entries).find(({ name }) => name === local.name);
        if (entry) entries.push({ ...entry, name: exported.name });
      }
      if (declaration?.type === "ClassDeclaration" && declaration.id) {
        entries.push(file.entry(declaration.id.name, "class", statement));
        api.classes[declaration.id.name] ??= file.readClass(declaration);
      } else if (declaration?.type === "TSDeclareFunction" && declaration.id) {
        entries.push(file.entry(declaration.id.name, "function", statement));
      } else if (declaration?.type === "TSInterfaceDeclaration") {
        interfaces.set(declaration.id.name, file.readInterface(declaration));
      } else if (declaration?.type === "VariableDeclaration") {
        for (const { id } of declaration.declarations) {
          if (id.type === "Identifier") entries.push(file.entry(id.name, "constant", statement));
        }
      }
    }
    return entries;
  }

  api.modules["mlir-lab"] = exportsOf(join(library, "index.d.ts"));
  for (const file of readdirSync(library, { recursive: true, encoding: "utf8" })) {
    const dialect = /^dialects.(\w+)\.d\.ts$/.exec(file)?.[1];
    if (dialect) api.modules[`mlir-lab/dialects/${dialect}`] = exportsOf(join(library, file));
  }
  const membersOf = (name: string): ApiEntry[] => {
    const { members = [], bases = [] } = interfaces.get(name) ?? {};
    return [...members, ...bases.flatMap(membersOf)];
  };
  // An alias, such as `AttrHooks`, has only what all kinds have.
  for (const name of hookInterfaces)
    api.hooks[name] = membersOf(interfaces.has(name) ? name : "KindHooks");
  return api;
}

export function scriptApi(library: string): Plugin {
  const id = "virtual:script-api";
  return {
    name: "script-api",
    resolveId: (source) => (source === id ? `\0${id}` : undefined),
    load: (resolved) =>
      resolved === `\0${id}` ? `export default ${JSON.stringify(readApi(library))}` : undefined,
  };
}
