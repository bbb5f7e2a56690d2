import { DialectRegistry } from "mlir-lab";

function verifyNotes(op) {
  const { values } = op.pitches;
  if (values.length !== op.result.type.length)
    return `has ${values.length} notes, unlike its type`;
}

function verifyJoin(op) {
  const sum = op.first.type.length + op.second.type.length;
  if (op.result.type.length !== sum)
    return `must give a melody of ${sum} notes`;
}

export default function ({ ctx }) {
  const registry = new DialectRegistry()
    .addOpHooks("tune.notes", { verify: verifyNotes })
    .addOpHooks("tune.join", { verify: verifyJoin });
  ctx.appendDialectRegistry(registry);
}
