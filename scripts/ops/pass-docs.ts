// Upstream's descriptions of the engines' passes and of their options, for the Passes field.

import { join } from "node:path";
import type { OptionDocs, PassDocs } from "../../web/playground/editor/pass-docs.ts";
import { capture, SetupError } from "../support/commands.ts";
import { nativeTools } from "../support/toolchain.ts";
import { additions, engineNames } from "./manifest.ts";
import { dedent, oneLine } from "./op-model.ts";
import { type PassModel, type PassOption, readPasses } from "./pass-records.ts";

const opsOfClasses: Record<string, string> = {
  ModuleOp: "builtin.module",
  "func::FuncOp": "func.func",
  "LLVM::LLVMFuncOp": "llvm.func",
};

function anchorOf({ name, anchor }: PassModel): string | undefined {
  if (anchor && !opsOfClasses[anchor]) throw new SetupError(`${name} runs on an unknown ${anchor}`);
  return anchor && opsOfClasses[anchor];
}

function kindOf(type: string): OptionDocs["kind"] {
  if (type === "bool") return "boolean";
  return /^(u?int(\d+_t)?|unsigned( \w+)?|long|size_t|float|double)$/.test(type)
    ? "number"
    : "text";
}

/** Only a literal: any other default is C++, which would mislead. */
function defaultOf({ type, defaultValue }: PassOption): string | undefined {
  const value = defaultValue.replace(/\/\*.*?\*\//g, "").trim();
  if (type === "bool" && /^[01]$/.test(value)) return String(value === "1");
  return /^(?:true|false|-?\d[\d.]*|".+")$/.exec(value)?.[0];
}

function describeOption(option: PassOption): OptionDocs {
  const { name, type, isList, description, choices } = option;
  return {
    name,
    kind: kindOf(type),
    isList,
    default: defaultOf(option),
    description: oneLine(description),
    choices,
  };
}

/** A pipeline has no record, so its words are those of `mlir-opt --help`. */
function describePipeline(name: string, help: string) {
  const entry = new RegExp(`^ {6}--${name} +- +(.*)((?:\\n {8}--.*)*)`, "m").exec(help);
  if (!entry) throw new SetupError(`mlir-opt has no pipeline '${name}'`);
  const [, text = "", lines = ""] = entry;
  const [summary = "", ...more] = text.split(/(?<=\.) /);
  const options = Array.from(
    lines.matchAll(/--([\w-]+)(?:=<(.*?)>)? +- (.*)/g),
    ([, name = "", type = "bool", description = ""]) =>
      describeOption({ name, type, description, isList: false, defaultValue: "", choices: [] }),
  );
  return { name, summary, description: more.join(" "), options };
}

export function passDocs(): PassDocs[] {
  const help = capture(join(nativeTools(), "mlir-opt"), ["--help"]);
  const passes = readPasses();
  return engineNames.flatMap((engine) => [
    ...passes
      .filter((pass) => pass.engine === engine)
      .map((pass) => ({
        name: pass.name,
        engine,
        anchor: anchorOf(pass),
        summary: oneLine(pass.summary),
        description: dedent(pass.description),
        options: pass.options.map(describeOption),
      })),
    ...additions[engine].pipelines.map((name) => ({ ...describePipeline(name, help), engine })),
  ]);
}
