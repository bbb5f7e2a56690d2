import { catalog } from "../../lib/engine/catalog.generated.ts";
import { type FlagKind, jobFlags, printerFlags, toolFlags } from "../../lib/job/command/flags.ts";

const endings: Record<FlagKind, string> = { switch: "", optional: "[=VALUE]", value: "=VALUE" };

const linesOf = (flags: Record<string, FlagKind>) =>
  Object.entries(flags)
    .map(([name, kind]) => `  --${name}${endings[kind]}`)
    .join("\n");

const passes = [...catalog.small.passes, ...catalog.full.passes].sort();

export const optHelp = `mlir-lab opt: stands in for mlir-opt, with your own dialects and passes

Usage
  mlir-lab opt [INPUT] [flags]
  mlir-lab-opt [INPUT] [flags]

Without INPUT, or with -, it reads standard input. A flag has one dash or two.
Exit code: 0 for success, 1 for anything else.

As in mlir-opt
${linesOf({ ...toolFlags, ...printerFlags })}

As in 'mlir-lab run'; see 'mlir-lab --help'
${linesOf(jobFlags)}

Passes, as in --canonicalize or --affine-loop-tile="tile-size=4 separate"; also those of --script
${passes.map((name) => `  --${name}`).join("\n")}
`;
