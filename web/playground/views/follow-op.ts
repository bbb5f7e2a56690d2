import type { OpKey } from "../protocol/messages.ts";
import { diffLines } from "./line-diff.ts";

type Position = Pick<OpKey, "line" | "column">;

const indentOf = (line: string) => line.length - line.trimStart().length;

/** Finds the line again if it is unchanged, or has only been moved or indented. */
function followLine({ line, column }: Position, from: string, to: string): Position | undefined {
  const lines = diffLines(from, to);
  const old = lines.find(({ before }) => before === line);
  if (!old) return undefined;
  const isMoved = ({ change, text }: typeof old) =>
    change === "added" && text.trim() === old.text.trim();
  const found = old.after ? old : lines.find(isMoved);
  if (!found?.after) return undefined;
  return { line: found.after, column: column + indentOf(found.text) - indentOf(old.text) };
}

/** Finds the character again if all the changes lie to one side of it. */
function followCharacter({ line, column }: Position, from: string, to: string) {
  const earlierLines = from.split("\n").slice(0, line - 1);
  const offset = earlierLines.reduce((sum, { length }) => sum + length + 1, column - 1);
  const [head, tail] = [from.slice(0, offset), from.slice(offset)];
  const newHead = to.endsWith(tail) ? to.slice(0, to.length - tail.length) : head;
  // A deleted op must not be taken for the one that moves up into its place.
  const keepsLine = to.split("\n").length >= from.split("\n").length;
  if (!to.endsWith(tail) && !(to.startsWith(head) && keepsLine)) return undefined;
  const lines = newHead.split("\n");
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1 };
}

/** The key that an op of the input `from` has in the input `to`; undefined if it is gone. */
export function followOp(op: OpKey | undefined, from: string, to: string): OpKey | undefined {
  if (!op || op.made > 0 || from === to) return op;
  const position = followLine(op, from, to) ?? followCharacter(op, from, to);
  return position && { ...op, ...position };
}
