// The mistake: the entry block loses seven arguments, and function_type is left as it was.
export default ({ patterns }) => {
  patterns.add(
    "func.func",
    (op, rewriter) => {
      const [old] = op.regions[0].blocks;
      if (old.arguments.length === 1) return false;
      const entry = old.createBefore(["i32"]);
      rewriter.mergeBlocks(
        old,
        entry,
        old.arguments.map(() => entry.arguments[0]),
      );
      return true;
    },
    { name: "OneArgument" },
  );
};
