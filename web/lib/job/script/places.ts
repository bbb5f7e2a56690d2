import type { Coded } from "../../diagnostics/codes.ts";
import { type Diagnostic, errorAt, noteAt, type Place } from "../../diagnostics/diagnostic.ts";
import type { SourceText } from "../../diagnostics/source-text.ts";
import type { Sources } from "../../diagnostics/sources.ts";
import type { Position } from "./compiled.ts";

/** Engines differ in the column that they blame, so this is the start of the line's code. */
export function startOfLine(source: SourceText, line: number): Position {
  return { line, column: Math.max(source.line(line)?.search(/\S/) ?? 0, 0) + 1 };
}

/** Engines count these two as line ends, and editors do not. */
const hasPlainLines = ({ text }: SourceText) => !/[\u2028\u2029]/.test(text);

/** WebKit gives an error the line that made it, and for evaluated code no file. */
function lineInWebKit(thrown: unknown): number {
  const isOfScript = thrown instanceof Error && "line" in thrown && !("sourceURL" in thrown);
  return isOfScript && typeof thrown.line === "number" ? thrown.line : 0;
}

/** WebKit's messages end by quoting the code, which is not always as the user wrote it. */
const withoutCompiledCode = (message: string) =>
  message.replace(/ \((?:In|evaluating) '.*\$lab.*/s, "");

/** Knows where in a job's scripts something was thrown. */
export class ScriptPlaces {
  private readonly evaluated: SourceText[] = [];
  private latest: { thrown: unknown; source: SourceText; line: number } | undefined;

  constructor(private readonly sources: Sources) {}

  errorAt(
    coded: Coded,
    source: SourceText,
    { line, column }: Position,
    message: string,
  ): Diagnostic {
    return this.sources.withSourceLine(
      errorAt(coded, { file: source.name, line, column }, message),
    );
  }

  /** The name by which stacks will know the code of `source`. */
  urlOf(source: SourceText): string {
    return `mlir-lab-script-${this.evaluated.push(source) - 1}`;
  }

  /** Each function that `thrown` leaves calls this, and the innermost counts. */
  note(thrown: unknown, source: SourceText, line: number): void {
    if (this.latest && this.latest.thrown === thrown) return;
    const exact = hasPlainLines(source) ? lineInWebKit(thrown) : 0;
    this.latest = { thrown, source, line: Math.max(line, exact) };
  }

  /** Where an engine's stack has the line, it is exact even inside an expression. */
  private fromStack(thrown: unknown): { source: SourceText; line: number } | undefined {
    const stack = thrown instanceof Error ? (thrown.stack ?? "") : "";
    const [, index, line] = /mlir-lab-script-(\d+):(\d+)/.exec(stack) ?? [];
    const source = this.evaluated[Number(index)];
    return source && hasPlainLines(source) ? { source, line: Number(line) } : undefined;
  }

  private locate(thrown: unknown): Place | undefined {
    const { latest } = this;
    const found = this.fromStack(thrown) ?? (latest?.thrown === thrown ? latest : undefined);
    return found && { file: found.source.name, ...startOfLine(found.source, found.line) };
  }

  /** Adds where in the script an error arose: as its place if it has none, else as a note. */
  addPlace(original: Diagnostic, thrown: unknown): Diagnostic {
    const diagnostic = { ...original, message: withoutCompiledCode(original.message) };
    const place = this.locate(thrown);
    if (!place || place.file === diagnostic.file) return diagnostic;
    if (diagnostic.line === 0) return this.sources.withSourceLine({ ...diagnostic, ...place });
    const note = noteAt(place, "the script was here");
    return { ...diagnostic, notes: [...diagnostic.notes, this.sources.withSourceLine(note)] };
  }
}
