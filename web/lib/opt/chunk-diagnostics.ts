// Upstream prints or verifies its own diagnostics as they come. These are mlir-lab's, and a script's.

import { type Diagnostic, nowhere } from "../diagnostics/diagnostic.ts";
import { formatDiagnostic } from "../diagnostics/format.ts";
import type { Context } from "../ir/context.ts";
import { Location } from "../ir/location.ts";

/** In the order of MlirDiagnosticSeverity. */
const severities = ["error", "warning", "note", "remark"];

/** These stand for upstream's own error, or for a failure that it has none for. */
const standIns = ["unknown-op", "wrong-terminator", "mlir-parser", "mlir-verifier", "mlir-pass"];

export function linesOf(diagnostics: Diagnostic[]): string {
  return diagnostics.map((diagnostic) => `${formatDiagnostic(diagnostic)}\n`).join("");
}

/** Upstream has printed the error that `run` rewords. What the rewording adds becomes a note. */
export function besideUpstreamError(diagnostic: Diagnostic): Diagnostic[] {
  const { code, message, notes } = diagnostic;
  if (code === "unknown-op") return notes;
  if (code === "wrong-terminator") return [{ severity: "note", message, ...nowhere, notes }];
  return [diagnostic];
}

/** A test foretells what a native tool would say in its place, and not mlir-lab's advice. */
export function mustBeExpected({ severity, code = "mlir-other" }: Diagnostic): boolean {
  return code === "user-reported" || (severity === "error" && !standIns.includes(code));
}

export function handToVerifier(context: Context, diagnostic: Diagnostic): void {
  const { file, line, column, severity, message } = diagnostic;
  const location =
    line > 0 ? Location.file(context, file, line, column) : Location.unknown(context);
  context.core.labToolEmit(location, severities.indexOf(severity), message);
}
