// Every pass of mlir-opt, from upstream's Passes.td files, and the engine that has it.

import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { llvmSource } from "../support/paths.ts";
import { additions, type EngineName, engineNames, passesLeftOut, passFolders } from "./manifest.ts";
import { OdsFile, type OdsRecord } from "./records.ts";

export interface PassOption {
  name: string;
  /** In C++; for a list, that of its elements. */
  type: string;
  isList: boolean;
  /** In C++. Empty if the type's own. */
  defaultValue: string;
  description: string;
  /** The words of an enumeration. */
  choices: string[];
}

export interface PassModel {
  name: string;
  /** The smallest engine that has it, if any does. */
  engine: EngineName | undefined;
  /** The C++ class of the op that it runs on, such as `func::FuncOp`, if it needs one. */
  anchor: string | undefined;
  summary: string;
  description: string;
  options: PassOption[];
  /** Its folder in mlir/Dialect, if it is in one. */
  folder: string | undefined;
  /** A C++ expression that makes it, within upstream's namespaces. */
  creation: string;
}

function optionOf(option: OdsRecord): PassOption {
  const choices = option.text("additionalOptFlags").matchAll(/clEnumValN\([^,]+,\s*"([^"]*)"/g);
  return {
    name: option.text("argument"),
    type: option.text("type"),
    isList: option.is("ListOption"),
    defaultValue: option.text("defaultValue"),
    description: option.text("description"),
    choices: Array.from(choices, ([, word = ""]) => word),
  };
}

function engineOf(name: string, folder: string | undefined): EngineName | undefined {
  if (folder && passFolders.includes(folder)) return name in passesLeftOut ? undefined : "full";
  return engineNames.find((engine) => additions[engine].passes.includes(name));
}

function modelOf(pass: OdsRecord, folder: string | undefined): PassModel {
  const name = pass.text("argument");
  return {
    name,
    engine: engineOf(name, folder),
    anchor: /^::mlir::OperationPass<(?:(?:::)?mlir::)?(.+)>$/.exec(pass.text("baseClass"))?.[1],
    summary: pass.text("summary"),
    description: pass.text("description"),
    options: pass.links("options").map(optionOf),
    folder,
    creation: pass.text("constructor") || `create${pass.name}()`,
  };
}

/** Sorted by name. Upstream's pipelines have no records, and are not among them. */
export function readPasses(): PassModel[] {
  return readdirSync(join(llvmSource, "mlir/include/mlir"), { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => /^(Conversion|Dialect|Transforms)\/(.*\/)?Passes\.td$/.test(path))
    .flatMap((path) => {
      const folder = /^Dialect\/(\w+)/.exec(path)?.[1];
      return new OdsFile(path).instancesOf("PassBase").map((pass) => modelOf(pass, folder));
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}
