// Hooks are checked when they are added, so that none is left out without a word.

import { describeValue, expectArray, expectOptions, expectType } from "../../diagnostics/errors.ts";

const words = (text: string) => text.split(" ");

export const hookNames = {
  op: words(
    "traits assemblyFormat verify verifyRegions fold canonicalize parse print areCastCompatible " +
      "verifySymbolUses getArgOperands getSuccessorOperands getSuccessorForOperands " +
      "getAsmResultNames getAsmBlockArgumentNames getDefaultDialect getRegionKind getLoopRegions " +
      "getEffects getSpeculatability inferReturnTypes isCompatibleReturnTypes " +
      "bufferize bufferizesToMemoryRead bufferizesToMemoryWrite getAliasingValues evaluate",
  ),
  type: words("verify parse print cppClass representation"),
  attr: words("verify parse print cppClass"),
  dialect: words(
    "materializeConstant inliner canonicalize verifyOperationAttribute lowering custom functions",
  ),
};

const inlinerHooks = words(
  "isLegalToInline isLegalToInlineCall isLegalToInlineInto materializeCallConversion",
);

function entriesOf(given: unknown, what: string): [string, unknown][] {
  const prototype = typeof given === "object" && given ? Object.getPrototypeOf(given) : undefined;
  if (prototype !== Object.prototype && prototype !== null) {
    throw new TypeError(`${what} must be a plain object, not ${describeValue(given)}`);
  }
  return Object.entries(given as object).filter(([, value]) => value !== undefined);
}

function expectFunctions(given: unknown, what: string): void {
  for (const [name, one] of entriesOf(given, what))
    expectType(one, "function", `${name} of ${what}`);
}

function expectBoth({ parse, print }: Record<string, unknown>, what: string): void {
  if (!parse !== !print) throw new TypeError(`${what} must have both parse and print`);
}

function checkHook(name: string, hook: unknown, what: string): void {
  switch (name) {
    case "canonicalize":
      return;
    case "assemblyFormat":
    case "cppClass":
      expectType(hook, "string", what);
      return;
    case "lowering":
      if (typeof hook !== "string")
        expectType(hook, "function", `${what}, unless it is a pipeline,`);
      return;
    case "traits":
      for (const trait of expectArray(hook as string[], what))
        expectType(trait, "string", `each of ${what}`);
      return;
    case "functions":
      expectFunctions(hook, what);
      return;
    case "inliner":
      if (typeof hook === "boolean") return;
      expectFunctions(hook, what);
      expectOptions(hook as object, inlinerHooks, what);
      return;
    case "custom":
      for (const [directive, halves] of entriesOf(hook, what)) {
        expectFunctions(halves, `custom<${directive}>`);
        expectOptions(halves as object, ["parse", "print"], `custom<${directive}>`);
        expectBoth({ ...(halves as object), parse: true }, `custom<${directive}>`);
        expectBoth(halves as Record<string, unknown>, `custom<${directive}>`);
      }
      return;
    default:
      expectType(hook, "function", what);
  }
}

/** Returns a copy. Whether the names are those of declared methods is known only with the dialect. */
export function checkHooks(owner: keyof typeof hookNames, name: string, given: unknown) {
  const what = `the hooks of '${name}'`;
  const hooks = Object.fromEntries(entriesOf(given, what));
  if (owner === "dialect") expectOptions(hooks, hookNames.dialect, what);
  for (const [key, hook] of Object.entries(hooks)) checkHook(key, hook, `${key} of '${name}'`);
  expectBoth(hooks, what);
  if (hooks.parse && hooks.assemblyFormat !== undefined) {
    throw new TypeError(`${what} have an assemblyFormat, and parse and print too; keep one`);
  }
  return hooks;
}
