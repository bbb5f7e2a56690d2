import type { AnyNode } from "acorn";
import MagicString from "magic-string";
import type { ParsedScript } from "./parsing.ts";

/** Edits a script and keeps each line where it is. A later `wrap` goes around earlier ones. */
export class Editor {
  /** The variable that holds the `Runtime`. Every name that is added starts with it. */
  readonly runtime: string;
  private readonly text: MagicString;

  constructor(readonly script: ParsedScript) {
    this.text = new MagicString(script.code);
    let name = "$lab";
    while (script.code.includes(name)) name += "_";
    this.runtime = name;
  }

  replace(start: number, end: number, text: string): void {
    this.text.update(start, end, text + this.script.code.slice(start, end).replace(/[^\n]/g, ""));
  }

  wrap({ start, end }: Pick<AnyNode, "start" | "end">, before: string, after = ""): void {
    this.text.prependRight(start, before).appendLeft(end, after);
  }

  /** `statements` is not empty. */
  wrapAll(statements: readonly AnyNode[], before: string, after: string): void {
    this.wrap(
      { start: statements[0]?.start ?? 0, end: statements.at(-1)?.end ?? 0 },
      before,
      after,
    );
  }

  toString(): string {
    return this.text.toString();
  }
}
