import * as arith from "mlir-lab/dialects/arith";

const isCheap = (op) =>
  /^(arith\.(add|sub|mul)i|scf\.yield)$/.test(op.name);

// Computes both branches, then selects.
function IfToSelect(op, rewriter) {
  const branches = op.regions.flatMap((region) => region.blocks);
  if (op.results.length !== 1) return false;
  if (!branches.every((block) => block.operations.every(isCheap)))
    return false;

  const [yes, no] = branches.map(({ operations }) => {
    for (const inner of operations.slice(0, -1))
      rewriter.moveOpBefore(inner, op);
    return operations.at(-1).operands[0];
  });
  rewriter.replaceOp(op, arith.select(rewriter, op.operands[0], yes, no));
  return true;
}

export default function ({ patterns }) {
  patterns.add("scf.if", IfToSelect);
}
