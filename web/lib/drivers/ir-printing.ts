// The IR before and after each pass.

import { expectOptions, expectType } from "../diagnostics/errors.ts";
import type { Callback } from "../engine/trampoline.ts";
import type { StringAttr } from "../ir/builtin-attributes.ts";
import type { Operation, PrintOptions } from "../ir/operation.ts";

export interface IRDump {
  /** The pass's name in a pipeline. */
  pass: string;
  /** The IR after a pass has "failed" may be invalid. */
  when: "before" | "after" | "failed";
  /** The op that the pass runs on. It is read-only for now. */
  op: Operation;
  ir: string;
}

export interface IRPrintingOptions {
  /** Default: false. */
  printBeforeAll?: boolean | undefined;
  /** Default: true. */
  printAfterAll?: boolean | undefined;
  /** Leave out the passes that succeed and change nothing. Default: false. */
  printAfterChange?: boolean | undefined;
  /** Leave out the passes that succeed. Default: false. */
  printAfterFailure?: boolean | undefined;
  /** Print the whole module, even for a nested pass. Default: false. */
  printModuleScope?: boolean | undefined;
  /** As for `Operation.toString`. */
  flags?: PrintOptions | undefined;
}

const switches = [
  "printBeforeAll",
  "printAfterAll",
  "printAfterChange",
  "printAfterFailure",
  "printModuleScope",
] as const;

function topOf(op: Operation): Operation {
  return op.parent ? topOf(op.parent) : op;
}

/** Checks the arguments, and returns what makes the watcher for one run. */
export function irPrinter(
  onDump: (dump: IRDump) => void,
  options: IRPrintingOptions,
): () => Callback {
  expectType(onDump, "function", "the callback of IR printing");
  expectOptions(options, [...switches, "flags"], "enableIRPrinting");
  for (const name of switches) expectType(options[name] ?? false, "boolean", name);
  const { printBeforeAll, printAfterAll = true, printAfterChange, printAfterFailure } = options;
  const { printModuleScope, flags } = options;
  const print = (op: Operation) =>
    printModuleScope
      ? topOf(op).toString(flags)
      : op.toString({ localScope: op.parent !== null, ...flags });

  return () => {
    // Passes nest, in the inliner for one.
    const textsBefore: string[] = [];
    const isWanted = (when: IRDump["when"], op: Operation) => {
      if (when === "before") {
        if (printAfterChange) textsBefore.push(print(op));
        return printBeforeAll;
      }
      const before = textsBefore.pop();
      if (when === "failed") return printAfterAll || printAfterChange || printAfterFailure;
      return !printAfterFailure && (printAfterChange ? before !== print(op) : printAfterAll);
    };
    return (args) => {
      const [moment, op, { value: pass }] = args as [StringAttr, Operation, StringAttr];
      const when = moment.value as IRDump["when"];
      if (isWanted(when, op)) onDump({ pass, when, op, ir: print(op) });
      return true;
    };
  };
}
