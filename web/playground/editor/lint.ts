import type { Diagnostic as EditorDiagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Diagnostic } from "mlir-lab";
import { offsetOf } from "./marks.ts";

export interface Fix {
  label: string;
  apply(): void;
}

export type FindFix = (diagnostic: Diagnostic) => Fix | undefined;

/** MLIR says only where a problem starts, so the token there is underlined. */
function rangeOf(doc: Text, { line, column }: Diagnostic): { from: number; to: number } {
  const from = offsetOf(doc, line, column);
  const rest = doc.sliceString(from, Math.min(doc.lineAt(from).to, from + 200));
  const token = /^(?:"[^"]*"|[%@^!#]?[\w$.]+|\S)/.exec(rest)?.[0] ?? "";
  return { from, to: from + token.length };
}

export function toEditorDiagnostic(
  doc: Text,
  diagnostic: Diagnostic,
  findFix: FindFix | undefined,
): EditorDiagnostic {
  const { severity, message, notes } = diagnostic;
  const fix = findFix?.(diagnostic);
  return {
    ...rangeOf(doc, diagnostic),
    severity: severity === "error" || severity === "warning" ? severity : "info",
    message: [message, ...notes.map((note) => `note: ${note.message}`)].join("\n"),
    actions: fix ? [{ name: fix.label, apply: fix.apply }] : [],
  };
}

/** The diagnostics that point into a file, and the notes that do so from another. */
export function diagnosticsIn(
  isFile: (path: string) => boolean,
  all: readonly Diagnostic[],
): Diagnostic[] {
  return all
    .flatMap((diagnostic) => (isFile(diagnostic.file) ? [diagnostic] : diagnostic.notes))
    .filter((diagnostic) => isFile(diagnostic.file) && diagnostic.line > 0);
}
