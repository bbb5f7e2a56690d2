// Writes docs/api from the package's declaration files: a page for each entry point.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type ESTree, parseSync } from "vite";
import { distFolder, projectRoot } from "../support/paths.ts";

export const referenceFolder = join(projectRoot, "docs/api");

interface Entry {
  signature: string;
  comment: string;
  members: Entry[];
}

/** By name. A name has several entries if it is overloaded, or both a type and a value. */
type Names = Map<string, Entry[]>;

function commentBefore(text: string, node: ESTree.Span): string {
  const before = text.slice(0, node.start).trimEnd();
  if (!before.endsWith("*/")) return "";
  const comment = before.slice(before.lastIndexOf("/**") + 3, -2);
  return comment
    .replace(/^\s*\* ?/gm, "")
    .replace(/^@param (\w+)/gm, "- `$1`:")
    .trim();
}

function entryOf(text: string, statement: ESTree.Span, declaration: ESTree.Node): Entry {
  const comment = commentBefore(text, statement);
  // The builders' files import public types under the name `ods`, which users never write.
  const textUpTo = (end: number) =>
    text.slice(declaration.start, end).replace(/^declare |\bods\.(?=[A-Z])|\s*;?\s*$/g, "");
  if (declaration.type !== "ClassDeclaration" && declaration.type !== "TSInterfaceDeclaration") {
    return { signature: textUpTo(declaration.end), comment, members: [] };
  }
  const members = declaration.body.body
    .map((member) => entryOf(text, member, member))
    .filter(({ signature }) => !/^(private|protected|#private)\b/.test(signature));
  return { signature: textUpTo(declaration.body.start), comment, members };
}

function nameOf(node: ESTree.Node): string | undefined {
  if (node.type === "Identifier") return node.name;
  if (node.type === "VariableDeclaration") return node.declarations.map(nameOf)[0];
  return "id" in node && node.id ? nameOf(node.id) : undefined;
}

/** The members that other files merge into the classes and interfaces of each, by file and name. */
const merged = new Map<string, Entry[]>();

function gatherMergedMembers(): void {
  merged.clear();
  const folder = join(distFolder, "lib");
  for (const path of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (!path.endsWith("context-members.d.ts")) continue;
    const file = join(folder, path);
    const text = readFileSync(file, "utf8");
    for (const statement of parseSync(file, text).program.body) {
      if (statement.type !== "TSModuleDeclaration" || statement.id.type !== "Literal") continue;
      for (const part of statement.body?.body ?? []) {
        const key = `${declarationsOf(file, statement.id)} ${nameOf(part)}`;
        merged.set(key, [...(merged.get(key) ?? []), ...entryOf(text, part, part).members]);
      }
    }
  }
}

function declarationsOf(importer: string, { value }: ESTree.StringLiteral): string {
  return join(dirname(importer), value.replace(/\.[jt]s$/, ".d.ts"));
}

function exportsOf(file: string): Names {
  const text = readFileSync(file, "utf8");
  const from = (source: ESTree.StringLiteral) => exportsOf(declarationsOf(file, source));
  const exported: Names = new Map();
  const local = new Map<string | undefined, () => Entry[] | undefined>();
  const starred: [string, Entry[]][] = [];

  const { body } = parseSync(file, text).program;
  for (const statement of body) {
    if (statement.type === "ImportDeclaration") {
      for (const specifier of statement.specifiers) {
        const original = "imported" in specifier ? nameOf(specifier.imported) : undefined;
        local.set(specifier.local.name, () => from(statement.source).get(original ?? ""));
      }
    } else {
      local.set(nameOf(statement), () => [entryOf(text, statement, statement)]);
    }
  }
  for (const statement of body) {
    if (statement.type === "ExportAllDeclaration") starred.push(...from(statement.source));
    if (statement.type !== "ExportNamedDeclaration") continue;
    const { declaration, source, specifiers } = statement;
    const name = declaration && nameOf(declaration);
    if (declaration && name) {
      const entry = entryOf(text, statement, declaration);
      entry.members.push(...(merged.get(`${file} ${name}`) ?? []));
      exported.set(name, [...(exported.get(name) ?? []), entry]);
    }
    const available = source && from(source);
    for (const specifier of specifiers) {
      const original = nameOf(specifier.local) ?? "";
      const own = exported.get(original) ?? local.get(original)?.();
      const entries = available ? available.get(original) : own;
      if (entries) exported.set(nameOf(specifier.exported) ?? original, entries);
    }
  }
  return new Map([...starred, ...exported]);
}

function render({ signature, comment, members }: Entry): string {
  const items = members.map((member) => {
    const oneLine = member.signature.replace(/\/\*\*.*?\*\//gs, "").replace(/\s+/g, " ");
    return `- \`\` ${oneLine} \`\`${member.comment && `\\\n  ${member.comment.replace(/\s+/g, " ")}`}`;
  });
  return [`\`\`\`ts\n${signature}\n\`\`\``, comment, items.join("\n")].filter(Boolean).join("\n\n");
}

function pageOf(specifier: string, names: Names): string {
  const sorted = [...names].sort(([first], [second]) => first.localeCompare(second, "en"));
  const sections = sorted.map(
    ([name, entries]) => `## ${name}\n\n${entries.map(render).join("\n\n")}`,
  );
  return `${[`# ${specifier}`, ...sections].join("\n\n")}\n`;
}

/** Each importable name with its declaration file, as package.json lists them. */
function entryPoints(): [specifier: string, file: string][] {
  const { name, exports } = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"));
  const dialects = readdirSync(join(distFolder, "lib/dialects")).flatMap(
    (file) => /^(\w+)\.d\.ts$/.exec(file)?.[1] ?? [],
  );
  return Object.entries<{ types?: string } | null>(exports).flatMap(([path, target]) =>
    (path.includes("*") ? dialects : [""]).flatMap((dialect): [string, string][] => {
      const file = target?.types?.replace("*", dialect);
      return file ? [[name + path.slice(1).replace("*", dialect), join(projectRoot, file)]] : [];
    }),
  );
}

export function generateApiReference(): void {
  rmSync(referenceFolder, { recursive: true, force: true });
  mkdirSync(referenceFolder);
  gatherMergedMembers();
  const links = entryPoints().map(([specifier, file]) => {
    const page = `${specifier.replaceAll("/", "-")}.md`;
    writeFileSync(join(referenceFolder, page), pageOf(specifier, exportsOf(file)));
    return `- [${specifier}](${page})\n`;
  });
  const introduction =
    "# API reference\n\nEvery name that the package exports, by the module that it is imported from.";
  writeFileSync(join(referenceFolder, "index.md"), `${introduction}\n\n${links.join("")}`);
}
