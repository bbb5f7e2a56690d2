// The flags of `mlir-lab opt` besides the passes: those of mlir-opt 19, and some of `mlir-lab run`.

/** A "switch" may be given a truth value after `=`, and an "optional" any value. */
export type FlagKind = "switch" | "optional" | "value";

/** Upstream's printer reads these itself. */
export const printerFlags = {
  "mlir-print-op-generic": "switch",
  "mlir-print-debuginfo": "switch",
  "mlir-pretty-debuginfo": "switch",
  "mlir-print-local-scope": "switch",
  "mlir-print-skip-regions": "switch",
  "mlir-print-value-users": "switch",
  "mlir-print-unique-ssa-ids": "switch",
  "mlir-print-assume-verified": "switch",
  "mlir-elide-elementsattrs-if-larger": "value",
  "mlir-elide-resource-strings-if-larger": "value",
  "mlir-print-elementsattrs-with-hex-if-larger": "value",
} as const;

export const toolFlags = {
  o: "value",
  "pass-pipeline": "value",
  "split-input-file": "optional",
  "output-split-marker": "value",
  "verify-diagnostics": "switch",
  "verify-each": "switch",
  "verify-roundtrip": "switch",
  "allow-unregistered-dialect": "switch",
  "no-implicit-module": "switch",
  "irdl-file": "value",
  "emit-bytecode": "switch",
  "emit-bytecode-version": "value",
  "elide-resource-data-from-bytecode": "switch",
  "run-reproducer": "switch",
  "dump-pass-pipeline": "switch",
  "mlir-print-ir-before": "value",
  "mlir-print-ir-after": "value",
  "mlir-print-ir-before-all": "switch",
  "mlir-print-ir-after-all": "switch",
  "mlir-print-ir-after-change": "switch",
  "mlir-print-ir-after-failure": "switch",
  "mlir-print-ir-module-scope": "switch",
  "mlir-print-ir-tree-dir": "value",
  "mlir-print-op-on-diagnostic": "switch",
  "mlir-pass-statistics": "switch",
  "mlir-pass-statistics-display": "value",
  "mlir-disable-threading": "switch",
  "show-dialects": "switch",
  help: "switch",
  version: "switch",
} as const;

/** These mean what they do for `mlir-lab run`. */
export const jobFlags = {
  dialect: "value",
  patterns: "value",
  script: "value",
  "include-dir": "value",
  timeout: "value",
  driver: "value",
  legal: "value",
  illegal: "value",
  "no-fold": "switch",
  "no-dce": "switch",
  "no-cse-constants": "switch",
  "top-down": "switch",
  "region-simplification": "value",
  "max-iterations": "value",
  "max-rewrites": "value",
} as const;

/** These change only what mlir-opt says on the side, so the work can go on without them. */
export const idleFlags = {
  "mlir-timing": "switch",
  "mlir-timing-display": "value",
  "mlir-output-format": "value",
  "mlir-print-stacktrace-on-diagnostic": "switch",
  "mlir-pass-pipeline-crash-reproducer": "value",
  "mlir-pass-pipeline-local-reproducer": "switch",
  "mlir-print-debug-counter": "switch",
  "log-actions-to": "value",
  "log-mlir-actions-filter": "value",
  "profile-actions-to": "value",
  debug: "switch",
  "debug-only": "value",
  color: "switch",
} as const;

/** Without these the result would be another. */
export const refusedFlags = {
  "load-pass-plugin": "value",
  "load-dialect-plugin": "value",
  "mlir-generate-reproducer": "value",
  "mlir-debug-counter": "value",
  "mlir-enable-debugger-hook": "switch",
} as const;

export const flagKinds = {
  ...toolFlags,
  ...printerFlags,
  ...jobFlags,
  ...idleFlags,
  ...refusedFlags,
} satisfies Record<string, FlagKind>;

export type FlagName = keyof typeof flagKinds;

export const aliases: ReadonlyMap<string, FlagName> = new Map([
  ["p", "pass-pipeline"],
  ["I", "include-dir"],
  ["h", "help"],
  ["help-hidden", "help"],
  ["help-list", "help"],
]);
