// The names that IRDL defines. They are read from the text, so that a dialect which does not yet
// load still helps.

import type { OwnDialect } from "../protocol/own-dialects.ts";
import type { DialectFile } from "./dialect-files.ts";

const definitions = /\birdl\.(dialect|operation|type|attribute)\s+@([\w$.]+)/g;
const noParts = { operands: [], attributes: [], results: [], regions: [], successors: [] };

export function outlineOfIRDL({ name: file, text }: DialectFile): OwnDialect[] {
  const dialects: OwnDialect[] = [];
  for (const [at, line] of text.split("\n").entries()) {
    for (const { 1: kind, 2: name = "", index } of line
      .replace(/\/\/.*/, "")
      .matchAll(definitions)) {
      const place = { file, line: at + 1, column: index + 1 };
      const entry = { record: "", summary: "", description: "", assemblyFormat: "", place };
      const dialect = dialects.at(-1);
      const fullName = `${dialect?.name}.${name}`;
      if (kind === "dialect") {
        dialects.push({ ...entry, name, ops: [], kinds: [], enums: [], missing: [] });
      } else if (kind === "operation") {
        dialect?.ops.push({ ...entry, ...noParts, name: fullName, traits: [] });
      } else {
        const sigil = kind === "type" ? "!" : "#";
        dialect?.kinds.push({ ...entry, name: sigil + fullName, parameters: [] });
      }
    }
  }
  return dialects;
}
