// Bytecode holds an op's properties without their names, so the instance that reads it first must
// know the user's ops. It gets their descriptions without what lives in the context: all code.

import type { Core } from "../../engine/core.generated.ts";
import { type Description, type Entry, spell } from "./description.ts";

const keysOfCode = /^(constraint|predicates|syntax|fallback|deduced|inference|format)$/;

function withoutCode(entry: Entry): Entry {
  if (typeof entry !== "object") return entry;
  if (Array.isArray(entry)) return entry.map(withoutCode);
  if ("callback" in entry) return undefined;
  const kept = Object.entries(entry).filter(([key]) => !keysOfCode.test(key));
  return Object.fromEntries(kept.map(([key, one]) => [key, withoutCode(one)]));
}

export class Outlines {
  readonly dialects = new Map<string, Description>();
  readonly kinds = new Map<string, Description>();
  readonly ops = new Map<string, Description>();

  defineIn(spare: Core): void {
    for (const [name, dialect] of this.dialects)
      spare.labDefineDialect(name, spell(withoutCode(dialect)));
    for (const [name, { mnemonic, parameters }] of this.kinds) {
      // An attribute's own type stands after its text.
      const own = (parameters as Description[]).filter(({ isSelfType }) => isSelfType);
      const typed = { parameters: withoutCode(own), typeParameter: own.length > 0 ? 0 : undefined };
      spare.labDefineKind(
        name,
        spell({ mnemonic, keepsText: true, isMemRefElement: name[0] === "!", ...typed }),
      );
    }
    for (const op of this.ops.values()) {
      // Its hook is what tells a branch's operands.
      const checks = (op.checks as Description[]).filter(
        ({ trait }) => trait !== "BranchOpInterface",
      );
      spare.labDefineOp(spell(withoutCode({ ...op, checks })));
    }
  }
}
