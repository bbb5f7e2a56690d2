// Reads a script as an ES module. The parser finds every early error with its place, which
// JavaScript engines give for neither `eval` nor `Function`.

import { type AnyNode, type Options, Parser, type Program } from "acorn";
import { analyze, type Scope, type ScopeManager } from "eslint-scope";
import type { Position, Problem } from "../compiled.ts";
import { walk } from "./tree.ts";

export interface ParsedScript {
  /** The text, without types. Offsets count in this. */
  code: string;
  program: Program;
  scopes: ScopeManager;
  moduleScope: Scope;
  isTypeScript: boolean;
  warnings: Problem[];
  lineAt(offset: number): number;
  positionAt(offset: number): Position;
}

interface Complaint {
  offset: number;
  message: string;
}

const options: Options = {
  ecmaVersion: "latest",
  sourceType: "module",
  allowReturnOutsideFunction: true,
  preserveParens: true,
  ranges: true,
};

/** Reads on after an early error, such as a name that is declared twice. */
class CollectingParser extends Parser {
  readonly complaints: Complaint[] = [];

  constructor(code: string) {
    super(options, code);
  }

  raiseRecoverable(offset: number, message: string): void {
    this.complaints.push({ offset, message });
  }
}

/** Only "\n" ends a line, as in an editor. JavaScript has two more line ends. */
function lineStartsOf(code: string): number[] {
  return [0, ...Array.from(code.matchAll(/\n/g), ({ index }) => index + 1)];
}

function lineAt(lineStarts: number[], offset: number): number {
  let [low, high] = [0, lineStarts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if ((lineStarts[middle] ?? 0) <= offset) low = middle;
    else high = middle;
  }
  return low + 1;
}

/** Tells whether an offset only repeats an import, a function or the default export. */
function repetitions(program: Program, moduleScope: Scope): (offset: number) => boolean {
  const names = moduleScope.variables.flatMap(({ defs }) => {
    const areImports = defs.every(({ type }) => type === "ImportBinding");
    const areHoisted = defs.every(
      ({ type, parent }) =>
        type === "FunctionName" || (type === "Variable" && parent.kind === "var"),
    );
    return defs.length > 1 && (areImports || areHoisted)
      ? defs.map(({ name }) => name.range?.[0])
      : [];
  });
  const defaults = program.body.filter((node) => node.type === "ExportDefaultDeclaration");
  return (offset) =>
    names.includes(offset) ||
    defaults.some(({ start, declaration }) => start <= offset && offset < declaration.start);
}

/** With its types gone, TypeScript's `export { SomeType }` names nothing. */
function exportedNames(program: Program): number[] {
  return program.body.flatMap((node) =>
    node.type === "ExportNamedDeclaration" ? node.specifiers.map(({ local }) => local.start) : [],
  );
}

function unsupportedPatterns(program: Program): Complaint[] {
  const complaints: Complaint[] = [];
  walk(program, (node) => {
    if (node.type !== "Literal" || !node.regex || node.value !== null) return;
    const message = "this JavaScript engine is too old for this regular expression";
    complaints.push({ offset: node.start, message });
  });
  return complaints;
}

function parseCode(code: string, original?: (at: Position) => Position): ParsedScript | Problem {
  const lineStarts = lineStartsOf(code);
  const positionAt = (offset: number) => {
    const line = lineAt(lineStarts, offset);
    const position = { line, column: offset - (lineStarts[line - 1] ?? 0) + 1 };
    return original?.(position) ?? position;
  };
  const problemOf = ({ offset, message }: Complaint) => ({ message, ...positionAt(offset) });

  const parser = new CollectingParser(code);
  let program: Program;
  try {
    program = parser.parse();
  } catch (error) {
    const { pos = 0, message } = error as SyntaxError & { pos?: number };
    const fatal = { offset: pos, message: message.replace(/ \(\d+:\d+\)$/, "") };
    return problemOf(parser.complaints[0] ?? fatal);
  }

  const analysis = { ecmaVersion: 2026, sourceType: "module", ignoreEval: true } as const;
  const scopes = analyze(program as never, { ...analysis, fallback: "iteration" });
  const moduleScope = scopes.globalScope?.childScopes[0] as Scope;
  const isTypeScript = original !== undefined;
  const types = new Set(isTypeScript ? exportedNames(program) : []);
  const complaints = parser.complaints.filter(({ offset }) => !types.has(offset));
  const isRepetition = repetitions(program, moduleScope);
  const [error] = [
    ...complaints.filter(({ offset }) => !isRepetition(offset)),
    ...unsupportedPatterns(program),
  ];
  if (error) return problemOf(error);
  return {
    code,
    program,
    scopes,
    moduleScope,
    isTypeScript,
    warnings: complaints.map(problemOf),
    lineAt: (offset) => lineAt(lineStarts, offset),
    positionAt,
  };
}

async function parseTypeScript(text: string): Promise<ParsedScript | Problem> {
  // It is large, and most scripts are JavaScript.
  const stripped = (await import("./typescript.ts")).stripTypes(text);
  return "message" in stripped ? stripped : parseCode(stripped.code, stripped.original);
}

const isClassName = (name: string) => /^[A-Z].*[a-z]/.test(name);

/**
 * JavaScript reads `new Set<string>([...])` as two comparisons. It may be TypeScript if what follows
 * a `<` makes no sense as a number: it is null, undeclared, a class, or imported and named like one.
 */
function hasTypeArguments({ program, scopes, moduleScope }: ParsedScript): boolean {
  const undeclared = (scopes.globalScope?.through ?? []).filter(
    ({ identifier }) => typeof Reflect.get(globalThis, identifier.name) !== "number",
  );
  const classes = moduleScope.variables
    .filter(
      ({ name, defs: [first] }) =>
        first?.type === "ClassName" || (first?.type === "ImportBinding" && isClassName(name)),
    )
    .flatMap(({ references }) => references);
  const types = new Set<unknown>([...undeclared, ...classes].map(({ identifier }) => identifier));
  const isType = (node: AnyNode) =>
    node.type === "MemberExpression"
      ? node.property.type === "Identifier" && isClassName(node.property.name)
      : types.has(node) || (node.type === "Literal" && node.raw === "null");
  let isFound = false;
  walk(program, (node) => {
    isFound ||= node.type === "BinaryExpression" && node.operator === "<" && isType(node.right);
  });
  return isFound;
}

const isBefore = (a: Position, b: Position) => (a.line - b.line || a.column - b.column) < 0;

/** A file that is not named as TypeScript is JavaScript, unless only TypeScript makes sense of it. */
export async function parseScript(text: string, name: string): Promise<ParsedScript | Problem> {
  if (/\.[cm]?ts$/i.test(name)) return parseTypeScript(text);
  const javaScript = parseCode(text);
  if (!("message" in javaScript) && !hasTypeArguments(javaScript)) return javaScript;
  const typeScript = await parseTypeScript(text);
  if (!("message" in typeScript)) return typeScript.code === text ? javaScript : typeScript;
  // The language in which more of the text makes sense knows best what is wrong.
  return "message" in javaScript && !isBefore(typeScript, javaScript) ? typeScript : javaScript;
}
