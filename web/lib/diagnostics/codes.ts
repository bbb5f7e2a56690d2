/** Every code, the core's too, with the keys of its data. docs/diagnostics.md explains each. */
export const keysOfCodes = {
  // Upstream's own
  "mlir-parser": [],
  "mlir-verifier": [],
  "mlir-pdll": [],
  "mlir-irdl": [],
  "mlir-tablegen": [],
  "mlir-pass": [],
  "mlir-other": [],

  // Reading and writing
  "not-utf-8": [],
  "unknown-dialect": ["dialect"],
  "unknown-op": ["op"],
  "wrong-terminator": [],
  "left-out": [],
  "unsupported-property": [],
  "invalid-bytecode": [],
  "cannot-write-bytecode": [],
  "missing-resource": [],
  "limit-exceeded": [],
  "nested-too-deeply": [],

  // Types and attributes
  "invalid-type": [],
  "invalid-attribute": [],
  "unranked-type": [],
  "not-strided": [],
  "not-affine": [],
  "affine-mismatch": [],
  "struct-body-fixed": [],
  "no-layout": [],
  "invalid-data-layout": [],
  "unknown-target": [],

  // Objects and changes
  "erased-object": [],
  "expired-object": [],
  "other-context": [],
  "other-module": [],
  "wrong-block": [],
  "top-level-module": [],
  "read-only": [],
  "out-of-scope": [],
  "context-busy": [],
  "not-in-a-pattern": [],
  "still-used": [],
  "into-itself": [],
  "wrong-value-count": [],
  "no-such-operand": [],
  "no-such-result": [],
  "invalid-op": [],
  "cannot-infer-types": [],
  "wrong-attribute-kind": ["attribute"],
  "cannot-clone": [],
  "not-a-symbol": [],
  "unknown-symbol": ["name"],
  "unknown-trait": ["name"],
  "already-registered": ["name"],

  // Dialects and models
  "invalid-irdl": [],
  "invalid-ods": [],
  "hooks-missing": ["dialect"],
  "hook-needed": ["hook"],
  "hook-failed": [],
  "hook-unused": [],
  "invalid-hook": [],
  "not-inlined": [],
  "rules-not-applied": [],
  "unknown-irdl-base": [],
  "duplicate-dialect": ["dialect"],
  "dialect-in-use": ["dialect"],
  "no-dialect-defined": [],
  "only-dialects-used": [],
  "unknown-model-subject": [],
  "model-ignored": [],
  "model-failed": [],
  "missing-interface": [],
  "invalid-effect": [],

  // Patterns
  "include-not-found": ["path"],
  "invalid-pattern": [],
  "invalid-rule": [],
  "not-a-pattern": [],
  "unregistered-function": ["function", "kind", "pattern"],
  "pattern-names-unknown-op": ["pattern", "op"],
  "pattern-never-matches": ["pattern"],
  "pattern-matches-more": ["pattern"],
  "greedy-range": [],
  "wrong-group-count": [],
  "untyped-attribute": [],
  "function-failed": ["function"],
  "pattern-failed": ["pattern"],
  "pattern-misreports": ["pattern"],
  "folded-before-pattern": ["pattern"],
  "step-leaves-invalid-ir": ["name"],
  "not-converged": [],
  "trace-abridged": ["pass"],

  // Conversions
  "no-pattern": ["op"],
  "no-pattern-applies": ["op", "pattern"],
  "op-not-marked-legal": ["op", "pattern"],
  "no-type-conversion": ["op"],
  "old-type-needed": ["op", "pattern"],
  "missing-materialization": ["pattern"],
  "old-operand": ["pattern"],
  "conversion-circle": ["op", "pattern"],
  "conversion-too-long": [],
  "behind-the-rewriter": [],
  "root-not-converted": ["pattern"],
  "type-converter-failed": [],
  "legality-callback-failed": [],
  "target-names-unknown": ["name"],
  "needs-conversion": [],
  "needs-full-engine": [],

  // Passes
  "invalid-pipeline": [],
  "invalid-pass-options": ["pass"],
  "unknown-anchor": ["op"],
  "wrong-anchor": [],
  "wrong-nesting": ["pass", "op"],
  "idle-anchor": ["op"],
  "lowering-incomplete": [],
  "pass-output": [],
  "not-isolated": [],
  "pass-failed": ["pass"],
  "pass-leaves-invalid-ir": ["pass"],
  "unreadable-ir": [],
  "ir-printing-failed": [],

  // Jobs and scripts
  "patterns-not-applied": [],
  "options-ignored": [],
  "conflicting-options": [],
  "invalid-flag": [],
  "command-partly-used": [],
  "round-trip-differs": [],
  "native-tools-refuse": [],
  "driver-ran-first": [],
  "no-such-step": [],
  "rewrite-differs": ["function"],
  "rewrite-unchecked": [],
  "script-syntax": [],
  "script-duplicate": [],
  "script-import": [],
  "script-without-main": [],
  "script-threw": [],
  "script-ended": [],
  "user-reported": [],
  timeout: [],
  "out-of-memory": [],
  "stack-overflow": [],
  "engine-stopped": [],
  "internal-error": [],
  "worker-failed": [],

  // Files and lessons
  "file-access": [],
  "invalid-archive": [],
  "invalid-lesson": [],
  "invalid-submission": [],
} as const;

/** Says what a diagnostic is about. A message may be reworded; a code stays. */
export type DiagnosticCode = keyof typeof keysOfCodes;

type KeyOf<Code extends DiagnosticCode> = (typeof keysOfCodes)[Code][number];

/** The names that a diagnostic is about. Its code decides which of them it has. */
export type DiagnosticData = { [Key in KeyOf<DiagnosticCode>]?: string };

/** What whoever words a diagnostic must give: a code, with all of its data if it has any. */
export type Coded = {
  [Code in DiagnosticCode]: KeyOf<Code> extends never
    ? Code
    : { code: Code; data: Record<KeyOf<Code>, string> };
}[DiagnosticCode];
