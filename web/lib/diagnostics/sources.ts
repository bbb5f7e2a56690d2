import { type Diagnostic, errorAt, noteAt, nowhere, type Place, type Span } from "./diagnostic.ts";
import { expectType, MLIRError } from "./errors.ts";
import { maxSourceLength, normalizeSource, type PatternHandle, SourceText } from "./source-text.ts";

/** A position as the core writes it; the column counts bytes. */
export type RawPlace = [file: string, line: number, column: number] | null;

export interface RawDiagnostic extends Pick<Diagnostic, "severity" | "code" | "data" | "message"> {
  at: RawPlace;
}

const longestSourceLine = 1000;

/** Word processors and chat programs put in quotes and spaces that look like the plain ones. */
function noteOnCharacter(diagnostic: Diagnostic): Diagnostic[] {
  const { message, sourceLine = "", column } = diagnostic;
  const code = sourceLine.codePointAt(column - 1) ?? 0x20;
  const isPlain = code >= 0x20 && code < 0x7f;
  if (isPlain || !/unexpected character/i.test(message)) return [];
  const name = `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  return [noteAt(nowhere, `this is ${name}; outside strings and comments, type only plain ASCII`)];
}

/** The texts that a context's live modules came from, by the file name in their locations. */
export class Sources {
  constructor(private readonly byName = new Map<string, SourceText>()) {}

  /** Texts that are added or removed later do not change it. */
  copy(): Sources {
    return new Sources(new Map(this.byName));
  }

  /** Without a `fileName`, the text is called `<role>`, or `<role 2>` if that is taken. */
  add(text: string, fileName: string | undefined, role: string, isPDLL = false): SourceText {
    expectType(text, "string", `the ${role} text`);
    let name = fileName === undefined ? `<${role}>` : expectType(fileName, "string", "fileName");
    for (let number = this.byName.size + 1; !fileName && this.byName.has(name); number++) {
      name = `<${role} ${number}>`;
    }
    if (text.length > maxSourceLength) {
      const message = `this text has ${text.length} characters, and the limit is ${maxSourceLength}`;
      throw new MLIRError([errorAt("limit-exceeded", { file: name, line: 1, column: 1 }, message)]);
    }
    const source = new SourceText(name, normalizeSource(text), isPDLL);
    this.byName.set(name, source);
    return source;
  }

  remove(source: SourceText): void {
    if (this.byName.get(source.name) === source) this.byName.delete(source.name);
  }

  place(at: RawPlace): Place {
    if (!at) return nowhere;
    const [file, line, column] = at;
    return this.byName.get(file)?.place(line, column) ?? { file, line, column };
  }

  /** `until` is where the next op on the same line stands. */
  span(at: RawPlace, until: RawPlace = null): Span | null {
    if (!at) return null;
    const place = this.place(at);
    const point = { ...place, endLine: place.line, endColumn: place.column };
    return this.byName.get(place.file)?.span(place, until ? this.place(until) : undefined) ?? point;
  }

  /** The module that the parser puts around loose ops stands at the start of their text. */
  impliesModuleAt(at: RawPlace): boolean {
    if (at?.[1] !== 1 || at[2] !== 1) return false;
    return !/^("?builtin\.)?module\b/.test(this.byName.get(at[0])?.line(1) ?? "");
  }

  nameAt(at: RawPlace, index?: number): string | undefined {
    return at ? this.byName.get(at[0])?.nameAt(this.place(at), index) : undefined;
  }

  /** The name and the span of something in a pattern. */
  handle(at: RawPlace): PatternHandle {
    return { name: this.nameAt(at), span: this.span(at) };
  }

  withSourceLine(diagnostic: Diagnostic): Diagnostic {
    const sourceLine = this.byName.get(diagnostic.file)?.line(diagnostic.line);
    const isShown = sourceLine !== undefined && sourceLine.length <= longestSourceLine;
    return isShown ? { ...diagnostic, sourceLine } : diagnostic;
  }

  /** In the core's list, notes follow the diagnostic that they belong to. */
  diagnostics(list: RawDiagnostic[]): Diagnostic[] {
    const diagnostics: Diagnostic[] = [];
    for (const { at, ...said } of list) {
      const diagnostic = this.withSourceLine({ ...said, ...this.place(at), notes: [] });
      diagnostic.notes.push(...noteOnCharacter(diagnostic));
      const owner = said.severity === "note" ? diagnostics.at(-1) : undefined;
      (owner?.notes ?? diagnostics).push(diagnostic);
    }
    return diagnostics;
  }
}
