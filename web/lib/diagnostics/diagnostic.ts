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
  message: string;
  /** The line that the diagnostic points into, unless it is unknown or very long. */
  sourceLine?: string;
  notes: Diagnostic[];
}

export const nowhere: Place = { file: "", line: 0, column: 0 };

export function errorAt(place: Place, message: string): Diagnostic {
  return { severity: "error", message, ...place, notes: [] };
}

export function noteAt(place: Place, message: string): Diagnostic {
  return { ...errorAt(place, message), severity: "note" };
}
