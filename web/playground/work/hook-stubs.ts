// Writes the start of each hook that a dialect declares in C++ and the script does not provide.
// A stub is live only if doing nothing is a right answer. Any other is commented out, and so stays
// in the note on what is missing.

import type { OwnDialect } from "../protocol/own-dialects.ts";
import { insertIntoMain, lineOf, withImport } from "./script-insertion.ts";

type Missing = OwnDialect["missing"][number] & { hook: string };

interface Stub {
  lines: string[];
  isLive: boolean;
}

const adders = {
  op: "addOpHooks",
  type: "addTypeHooks",
  attr: "addAttrHooks",
  dialect: "addDialectHooks",
};

const verdict = "Return a message if something is wrong.";

/** Each hook's parameters, what it is to do, and the statement that does nothing. */
const harmless = new Map<string, [parameters: string, advice: string, ...body: string[]]>([
  ["verify", ["op", verdict]],
  ["verifyRegions", ["op", verdict]],
  ["verifySymbolUses", ["op", verdict]],
  ["verifyOperationAttribute", ["op, name", verdict]],
  ["fold", ["op, constants", "Return an attribute or a value, or nothing to leave the op."]],
  ["canonicalize", ["op, rewriter", "Rewrite the op, and return true.", "return false;"]],
  ["materializeConstant", ["builder, value, type, loc", "Create a constant op, and return it."]],
  ["getAsmResultNames", ["op, setName", "Call setName(value, name)."]],
  ["getAsmBlockArgumentNames", ["op, region, setName", "Call setName(value, name)."]],
]);

const parametersOfOthers = new Map([
  ["areCastCompatible", "inputs, outputs"],
  ["getSuccessorOperands", "op, successor"],
  ["getSuccessorForOperands", "op, constants"],
  ["getDefaultDialect", ""],
  ["getLoopRegions", ""],
  ["getRegionKind", "region"],
  ["bufferize", "op, buffers, builder"],
  ["getEffects", "op"],
  ["getSpeculatability", "op"],
]);

const indent = (lines: string[]) => lines.map((line) => `  ${line}`);
const commentOut = (lines: string[]) => lines.map((line) => `// ${line}`);
const block = (head: string, lines: string[], end = "},") => [`${head} {`, ...indent(lines), end];

function groupBy<T>(all: T[], nameOf: (one: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const one of all) groups.set(nameOf(one), [...(groups.get(nameOf(one)) ?? []), one]);
  return groups;
}

/** JSON leaves these two line ends as they are, and they would end a comment. */
const quote = (text: string) =>
  JSON.stringify(text).replace(/[\u2028\u2029]/g, (end) => `\\u${end.charCodeAt(0).toString(16)}`);
const keyOf = (name: string) => (/^[A-Za-z_]\w*$/.test(name) ? name : quote(name));

/** "custom.Name" is the hook `Name` in the group `custom`. */
function splitHook(hook: string): { group: string; key: string } {
  const dot = hook.indexOf(".");
  return { group: hook.slice(0, Math.max(dot, 0)), key: keyOf(hook.slice(dot + 1)) };
}

function unwritten(head: string, { what, declaredBy }: Missing): string[] {
  return block(head, [`throw new Error(${quote(`${declaredBy}: write ${what}`)});`]);
}

function stubOf(missing: Missing, dialect: OwnDialect): Stub {
  const { owner, name, hook } = missing;
  const { group, key } = splitHook(hook);
  const self = owner === "dialect" ? "op" : owner;
  const syntax = (parse: string, print: string) => {
    const named = { ...missing, what: "its syntax" };
    return [...unwritten(`parse(${parse})`, named), ...unwritten(`print(${print})`, named)];
  };
  const dormant = (lines: string[]) => ({ lines, isLive: false });
  if (group === "custom") return dormant(block(`${key}:`, syntax("parser", "printer, ...args")));
  if (group === "functions") return dormant(unwritten(`${key}(subject)`, missing));
  if (hook === "parse") return dormant(syntax("parser", `${self}, printer`));

  // A constant is known by what it folds to, so there a folder that does nothing is wrong.
  const isConstant = dialect.ops.some(
    (op) => op.name === name && op.traits.includes("ConstantLike"),
  );
  const known = hook === "fold" && isConstant ? undefined : harmless.get(hook);
  if (!known) {
    const parameters = harmless.get(hook)?.[0] ?? parametersOfOthers.get(hook);
    return dormant(unwritten(`${key}(${parameters ?? `${self}, ...args`})`, missing));
  }
  const [parameters, advice, ...body] = known;
  const head = `${key}(${parameters.replace(/^op\b/, self)})`;
  return { lines: block(head, [`// TODO: ${advice}`, ...body]), isLive: true };
}

const callStart = ({ owner, name }: Missing) => `.${adders[owner]}(${quote(name)},`;

/** `all` are of one op, type, attribute or dialect. */
function callOf(start: string, all: Missing[], dialect: OwnDialect): string[] {
  const groups = groupBy(all, ({ hook }) => splitHook(hook).group);
  const stubs = [...groups].flatMap(([group, members]) => {
    const inner = members.map((missing) => stubOf(missing, dialect));
    const lines = inner.flatMap((stub) => stub.lines);
    return group ? { lines: block(`${group}:`, lines), isLive: false } : inner;
  });
  // Hooks for a type that only C++ defines are refused unless they define it.
  const isLive = stubs.some((stub) => stub.isLive);
  const lines = stubs.flatMap((stub) =>
    isLive && !stub.isLive ? commentOut(stub.lines) : stub.lines,
  );
  const call = block(start, lines, "})");
  return isLive ? call : commentOut(call);
}

function hasStub(script: string, missing: Missing): boolean {
  const { key } = splitHook(missing.hook);
  const calls = script
    .split(/(?=\.add\w+Hooks\()/)
    .filter((it) => it.startsWith(callStart(missing)));
  return calls.some((call) => call.includes(` ${key}(`) || call.includes(` ${key}: {`));
}

/** The missing hooks that have no stub in the script yet. */
export function hooksToStub(script: string, dialect: OwnDialect): Missing[] {
  const possible = dialect.missing.filter((one): one is Missing => one.hook !== undefined);
  const distinct = new Map(possible.map((one) => [callStart(one) + one.hook, one]));
  return [...distinct.values()].filter((one) => !hasStub(script, one));
}

/** The script with the stubs in it, and where they start. */
export function withHookStubs(earlier: string, dialect: OwnDialect) {
  const owners = groupBy(hooksToStub(earlier, dialect), callStart);
  const calls = [...owners].flatMap(([start, all]) => callOf(start, all, dialect));
  const hasDormant = calls.some((line) => line.includes("throw new Error"));
  const lines = [
    ...(hasDormant
      ? ["// What is commented out has no harmless default: write it, then uncomment it."]
      : []),
    "ctx.appendDialectRegistry(",
    ...indent(["new DialectRegistry()", ...indent(calls)]),
    ");",
  ];
  const code = `\n${indent(lines).join("\n")}`;
  const script = withImport(insertIntoMain(earlier, code, "ctx"), "DialectRegistry");
  return { script, line: lineOf(script, code) + 1, column: 3 };
}
