// The reference of every bundled op, for editors: completion and hover.

import type { OpModel, Part, Role } from "./op-model.ts";

function describe(parts: Part[], wanted: Role) {
  return parts
    .filter(({ role }) => role === wanted)
    .map(({ odsName, summary }) => ({ name: odsName, summary }));
}

export function odsDocsOf(ops: OpModel[]): object {
  const entries = ops.map((op) => [
    op.name,
    {
      summary: op.summary,
      description: op.description,
      operands: describe(op.inputs, "operand"),
      results: describe(op.results, "result"),
      attributes: describe(op.inputs, "attribute"),
      builder: `${op.name.split(".")[0]}.${op.builderName}`,
    },
  ]);
  return { version: 1, ops: Object.fromEntries(entries) };
}
