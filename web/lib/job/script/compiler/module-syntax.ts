// Takes the imports and exports out of a script, and leaves in their place uses of its `Runtime`.

import type {
  AnyNode,
  CallExpression,
  ExportAllDeclaration,
  ExportDefaultDeclaration,
  ExportNamedDeclaration,
  Identifier,
  ImportDeclaration,
  Literal,
} from "acorn";
import { type Imported, isOwnModule, type Request } from "../compiled.ts";
import type { Editor } from "./editor.ts";

type Importing = ImportDeclaration | ExportNamedDeclaration | ExportAllDeclaration;

const nameOf = (node: Identifier | Literal) =>
  node.type === "Identifier" ? node.name : String(node.value);

export class ModuleSyntax {
  readonly requests: Request[] = [];
  readonly reexports = new Map<string, Imported>();
  readonly starExports: number[] = [];
  /** By the script's name for it. */
  private readonly imports = new Map<string, Imported>();
  /** The variable behind each exported name. */
  private readonly exports = new Map<string, string>();
  /** The identifiers that stand for an import, but for those in `export { ... }`. */
  private readonly uses = new Set<unknown>();
  /** The identifiers that stand for nothing that the script declares. */
  private readonly globals: Set<unknown>;
  private readonly unnamedFunctions: string[] = [];

  constructor(private readonly editor: Editor) {
    const { program, scopes, moduleScope } = editor.script;
    this.globals = new Set(scopes.globalScope?.through.map(({ identifier }) => identifier));
    for (const { defs, references } of moduleScope.variables) {
      if (defs[0]?.type !== "ImportBinding") continue;
      for (const { identifier } of references) this.uses.add(identifier);
    }
    for (const node of program.body) {
      if (node.type !== "ExportNamedDeclaration") continue;
      for (const { local } of node.specifiers) this.uses.delete(local);
    }
    for (const node of program.body) {
      if (node.type === "ImportDeclaration") this.readImport(node);
      else if (node.type === "ExportNamedDeclaration") this.readExports(node);
      else if (node.type === "ExportAllDeclaration") this.readExportAll(node);
    }
    for (const [name, variable] of this.exports) {
      const imported = this.imports.get(variable);
      if (imported) this.reexports.set(name, imported);
      if (imported || !moduleScope.set.has(variable)) this.exports.delete(name);
    }
  }

  /** Returns the request's index. */
  private request(node: Importing, names: [name: string, at: AnyNode, isUsed: boolean][]): number {
    const { positionAt } = this.editor.script;
    const type = node.attributes.find(({ key }) => nameOf(key) === "type")?.value;
    this.requests.push({
      kind: "import",
      specifier: String(node.source?.value),
      type: type && nameOf(type),
      names: names.map(([name, at, isUsed]) => ({ name, isUsed, ...positionAt(at.start) })),
      ...positionAt(node.start),
    });
    return this.requests.length - 1;
  }

  private readImport(node: ImportDeclaration): void {
    const { moduleScope } = this.editor.script;
    const request = this.requests.length;
    const names = node.specifiers.map((specifier): [string, AnyNode, boolean] => {
      const whole = specifier.type === "ImportDefaultSpecifier" ? "default" : "*";
      const name = specifier.type === "ImportSpecifier" ? nameOf(specifier.imported) : whole;
      this.imports.set(specifier.local.name, { request, name });
      const references = moduleScope.set.get(specifier.local.name)?.references ?? [];
      return [name, specifier, references.some(({ identifier }) => this.uses.has(identifier))];
    });
    this.request(node, names);
  }

  private readExports(node: ExportNamedDeclaration): void {
    const { declaration, specifiers, source } = node;
    if (declaration) {
      const { scopes, moduleScope } = this.editor.script;
      // A function's parameters count as declared by it.
      for (const { name, scope } of scopes.getDeclaredVariables(declaration as never)) {
        if (scope === moduleScope) this.exports.set(name, name);
      }
    } else if (source) {
      const request = this.request(
        node,
        specifiers.map(({ local }) => [nameOf(local), local, false]),
      );
      for (const { local, exported } of specifiers) {
        this.reexports.set(nameOf(exported), { request, name: nameOf(local) });
      }
    } else {
      for (const { local, exported } of specifiers)
        this.exports.set(nameOf(exported), nameOf(local));
    }
  }

  private readExportAll(node: ExportAllDeclaration): void {
    const request = this.request(node, []);
    if (node.exported) this.reexports.set(nameOf(node.exported), { request, name: "*" });
    else this.starExports.push(request);
  }

  private readRequire({ callee, arguments: [argument], start }: CallExpression): void {
    if (!this.globals.has(callee) || (callee as Identifier).name !== "require") return;
    if (argument?.type !== "Literal") return;
    const position = this.editor.script.positionAt(start);
    const specifier = String(argument.value);
    this.requests.push({ kind: "require", specifier, type: undefined, names: [], ...position });
  }

  private isConstant({ request, name }: Imported): boolean {
    return name === "*" || isOwnModule(this.requests[request]?.specifier ?? "");
  }

  /** An import is live: each use reads the variable that the other file has now. */
  private rewriteUse(node: Identifier, ancestors: readonly AnyNode[]): void {
    const imported = this.uses.has(node) ? this.imports.get(node.name) : undefined;
    if (!imported || this.isConstant(imported)) return;
    const parent = ancestors.at(-1);
    const isCalled =
      (parent?.type === "CallExpression" && parent.callee === node) ||
      (parent?.type === "TaggedTemplateExpression" && parent.tag === node);
    const key = parent?.type === "Property" && parent.shorthand ? `${node.name}: ` : "";
    this.editor.wrap(node, key, isCalled ? ".read()" : ".value");
  }

  private rewriteDefault({ start, declaration: value }: ExportDefaultDeclaration): void {
    const { editor } = this;
    const isDeclaration = value.type === "FunctionDeclaration" || value.type === "ClassDeclaration";
    const variable = (isDeclaration && value.id?.name) || `${editor.runtime}Default${start}`;
    this.exports.set("default", variable);
    if (isDeclaration && value.id) {
      editor.replace(start, value.start, "");
    } else if (value.type === "FunctionDeclaration") {
      const [first] = value.params;
      const keyword = `${value.async ? "async " : ""}function${value.generator ? "*" : ""}`;
      editor.replace(
        start,
        (first ?? value.body).start,
        `${keyword} ${variable}${first ? "(" : "()"}`,
      );
      this.unnamedFunctions.push(variable);
    } else {
      // A function or a class is named after its property.
      editor.replace(start, value.start, `const ${variable} = `);
      editor.wrap(value, "{ default: ", " }.default;");
    }
  }

  rewrite(node: AnyNode, ancestors: readonly AnyNode[]): void {
    const { editor } = this;
    const { runtime, script } = editor;
    if (node.type === "Identifier") this.rewriteUse(node, ancestors);
    else if (node.type === "CallExpression") this.readRequire(node);
    else if (node.type === "ExportDefaultDeclaration") this.rewriteDefault(node);
    else if (node.type === "ImportDeclaration" || node.type === "ExportAllDeclaration") {
      editor.replace(node.start, node.end, "");
    } else if (node.type === "ExportNamedDeclaration") {
      editor.replace(node.start, node.declaration?.start ?? node.end, "");
    } else if (node.type === "MetaProperty" && node.meta.name === "import") {
      editor.replace(node.start, node.end, `${runtime}.meta`);
    } else if (node.type === "ImportExpression") {
      editor.replace(
        node.start,
        node.source.start,
        `${runtime}.import(${script.lineAt(node.start)}, `,
      );
    }
  }

  /** The code that declares the imports, and the list of exports for `Runtime.declare`. */
  declarations(): { imports: string; exports: string } {
    const imports = Array.from(this.imports, ([local, imported]) => {
      const binding = `${this.editor.runtime}.binding(${imported.request}, ${JSON.stringify(imported.name)})`;
      return `const ${local} = ${binding}${this.isConstant(imported) ? ".value" : ""};`;
    });
    const naming = this.unnamedFunctions.map(
      (variable) => `({}).constructor.defineProperty(${variable}, "name", { value: "default" });`,
    );
    const exports = Array.from(
      this.exports,
      ([name, variable]) => `[${JSON.stringify(name)}, () => ${variable}]`,
    );
    return { imports: [...imports, ...naming].join(""), exports: `[${exports}]` };
  }
}
