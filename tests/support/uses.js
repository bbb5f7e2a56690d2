/** For each value and block of a module, its users' positions in the module, in the order of uses. */
export function useOrders(module) {
  const ops = [];
  module.operation.walk((op) => ops.push(op));
  const blocks = ops.flatMap(({ regions }) => regions.flatMap((region) => region.blocks));
  const values = [...ops.flatMap((op) => op.results), ...blocks.flatMap((b) => b.arguments)];
  return [
    ...values.map(({ uses }) =>
      uses.map((use) => `${ops.indexOf(use.owner)}:${use.operandNumber}`),
    ),
    ...blocks.map(({ predecessors }) => predecessors.map((block) => blocks.indexOf(block))),
  ];
}
