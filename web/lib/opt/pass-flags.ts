// The flags that bear on how the passes run.

import { PassManager } from "../drivers/pass-manager.ts";
import { catalog } from "../engine/catalog.generated.ts";
import type { Context } from "../ir/context.ts";
import { flagKinds } from "../job/command/flags.ts";
import { flagError, type OptArguments } from "../job/command/opt-arguments.ts";

const isPass = (context: Context, name: string) =>
  context.passes.has(name) || [...catalog.small.passes, ...catalog.full.passes].includes(name);

const listOf = (args: OptArguments, when: "before" | "after") =>
  args.all(`mlir-print-ir-${when}`).flatMap((list) => list.split(","));

/** Refuses a mistake in the passes before any input is read. */
export function checkPasses(args: OptArguments, context: Context): void {
  for (const { name } of args.passes.filter(({ name }) => !isPass(context, name))) {
    const suggestion = context.core.labToolSuggestFlags(name, Object.keys(flagKinds));
    if (suggestion) throw flagError(`there is no flag or pass '${name}'; ${suggestion}`);
  }
  for (const when of ["before", "after"] as const) {
    const unknown = listOf(args, when).find((name) => !isPass(context, name));
    if (unknown !== undefined)
      throw flagError(`--mlir-print-ir-${when}: there is no pass '${unknown}'`);
  }
  const anchor = args.isOn("no-implicit-module") ? "any" : "builtin.module";
  PassManager.parse(context, args.pipelineOn(anchor, context));
}

/** Has the next pipeline run as the flags say. */
export function preparePasses(args: OptArguments, { core }: Context): void {
  core.labToolPreparePasses(
    args.isOn("verify-each", true),
    args.isOn("dump-pass-pipeline"),
    args.isOn("mlir-pass-statistics"),
    args.text("mlir-pass-statistics-display") === "list",
  );
  core.labToolPrepareDumps(
    listOf(args, "before").join(","),
    listOf(args, "after").join(","),
    args.isOn("mlir-print-ir-before-all"),
    args.isOn("mlir-print-ir-after-all"),
    args.isOn("mlir-print-ir-after-change"),
    args.isOn("mlir-print-ir-after-failure"),
    args.isOn("mlir-print-ir-module-scope"),
    args.flags.has("mlir-print-ir-tree-dir"),
  );
}

/** An op that no pass could run on may still be read and printed. */
export function asksForPipeline(args: OptArguments): boolean {
  const switches = ["run-reproducer", "dump-pass-pipeline", "mlir-pass-statistics"] as const;
  return (
    args.passes.length > 0 ||
    args.flags.has("pass-pipeline") ||
    switches.some((name) => args.isOn(name))
  );
}
