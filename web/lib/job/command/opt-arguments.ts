// Arguments as LLVM's tools read them. Whatever flag is not in flags.ts names a pass, since a script
// may register any.

import { type MLIRError, refusal } from "../../diagnostics/errors.ts";
import type { Context } from "../../ir/context.ts";
import { aliases, type FlagName, flagKinds } from "./flags.ts";

export const flagError = (message: string): MLIRError => refusal("invalid-flag", message);

const truths = ["", "true", "TRUE", "True", "1"];
const falsehoods = ["false", "FALSE", "False", "0"];

const isFlag = (name: string): name is FlagName => Object.hasOwn(flagKinds, name);

export class OptArguments {
  readonly files: string[] = [];
  readonly passes: { name: string; options: string }[] = [];
  /** The values of each flag that is given, in order. */
  readonly flags = new Map<FlagName, string[]>();

  constructor(args: readonly string[]) {
    const rest = [...args];
    for (let arg = rest.shift(); arg !== undefined; arg = rest.shift()) {
      if (arg === "--") this.files.push(...rest.splice(0));
      else if (/^-./s.test(arg)) this.readFlag(arg.replace(/^-I(?=[^=])/, "-I="), rest);
      else this.files.push(arg);
    }
    if (this.passes.length > 0 && this.flags.has("pass-pipeline")) {
      throw flagError("'-pass-pipeline' option can't be used with individual pass options");
    }
  }

  private readFlag(arg: string, rest: string[]): void {
    const [, written = "", given] = /^--?([^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
    const name = aliases.get(written) ?? written;
    if (!isFlag(name)) {
      if (!/^\w[\w.-]*$/.test(name)) throw flagError(`'${arg}' is neither a flag nor a pass`);
      this.passes.push({ name, options: given ?? "" });
      return;
    }
    const value = given ?? (flagKinds[name] === "value" ? rest.shift() : "");
    if (value === undefined) throw flagError(`${arg} needs a value`);
    if (flagKinds[name] === "switch" && ![...truths, ...falsehoods].includes(value)) {
      throw flagError(`--${name} must be true or false, not '${value}'`);
    }
    this.flags.set(name, [...this.all(name), value]);
  }

  all(name: FlagName): string[] {
    return this.flags.get(name) ?? [];
  }

  /** Of a flag that is repeated, the last value holds. */
  text(name: FlagName): string | undefined {
    return this.all(name).at(-1);
  }

  isOn(name: FlagName, byDefault = false): boolean {
    const value = this.text(name);
    return value === undefined ? byDefault : truths.includes(value);
  }

  wholeNumber(name: FlagName): number | undefined {
    const value = this.text(name);
    if (value === undefined) return undefined;
    if (/^\d{1,9}$/.test(value)) return Number(value);
    throw flagError(`--${name} must be a whole number, not '${value}'`);
  }

  /** The names of `table` that are given. */
  among(table: object): FlagName[] {
    return [...this.flags.keys()].filter((name) => Object.hasOwn(table, name));
  }

  /** As mlir-opt does, this nests each pass that is restricted to another op than `anchor`. */
  pipelineOn(anchor: string, context: Context): string {
    const elements = this.passes.map(({ name, options }) => {
      const pass = options === "" ? name : `${name}{${options}}`;
      const op = context.passes.has(name) ? "" : context.core.labPassGetRestriction(name);
      return op === "" || op === anchor ? pass : `${op}(${pass})`;
    });
    return this.text("pass-pipeline") ?? `${anchor}(${elements.join(",")})`;
  }
}
