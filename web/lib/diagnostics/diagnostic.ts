import type { Coded, DiagnosticCode, DiagnosticData } from "./codes.ts";

/** A position in a file. Both numbers start at 1, and are 0 where there is no position. */
export interface Place {
  file: string;
  line: number;
  /** Counts UTF-16 code units, as JavaScript strings and editors do. */
  column: number;
}

/** A stretch of a file; the end is exclusive. */
export interface Span extends Place {
  endLine: number;
  endColumn: number;
}

export type Severity = "error" | "warning" | "remark" | "note";

export interface Diagnostic extends Place {
  severity: Severity;
  /** Only the `notes` of a diagnostic, and one that a program puts together itself, have none. */
  code?: DiagnosticCode | undefined;
  data?: DiagnosticData | undefined;
  message: string;
  /** The line that the diagnostic points into, unless it is unknown or very long. */
  sourceLine?: string;
  notes: Diagnostic[];
}

export const nowhere: Place = { file: "", line: 0, column: 0 };

export function errorAt(coded: Coded, place: Place, message: string): Diagnostic {
  const codeAndData = typeof coded === "string" ? { code: coded } : coded;
  return { severity: "error", ...codeAndData, message, ...place, notes: [] };
}

export function noteAt(place: Place, message: string): Diagnostic {
  return { severity: "note", message, ...place, notes: [] };
}
