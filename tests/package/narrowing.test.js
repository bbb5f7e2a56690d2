import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot } from "../../scripts/support/paths.ts";
import { outputOf, packedProject } from "../support/packed.js";

const program = `
import type { Context, Operation, PatternFunction, RewritePatternSet, Value } from "mlir-lab";
import "mlir-lab/dialects/arith";

declare const [ctx, op, patterns, name]: [Context, Operation, RewritePatternSet, string];
declare const general: PatternFunction;

if (op.is("arith.addi")) op.lhs satisfies Value;
// @ts-expect-error: only a constant has a value
if (op.is("arith.addi")) op.value;
// @ts-expect-error: not narrowed
op.lhs;
if (op.is("toy.own")) op.name satisfies "toy.own";
else op.erase();
if (!op.is(name)) op.erase();
if (!op.is("arith.addi") && op.is("arith.muli")) op.rhs satisfies Value;

op.walk("arith.select", (select) => select.condition satisfies Value, { order: "pre" });
op.walk(name, (each) => each.erase());

patterns.add("arith.addi", (add) => add.lhs === add.rhs);
// @ts-expect-error: any op may come
patterns.add(null, (any) => any.lhs === any.rhs);
patterns.add("arith.addi", general).add(name, general).add(null, general);

ctx.registerPass("mine", (_, { options }) => {
  options.factor satisfies number;
  options.names satisfies readonly string[];
  // @ts-expect-error: not declared
  options.other;
}, { options: { factor: { type: "integer", default: 2 }, names: { type: "string[]" } } });
// @ts-expect-error: the default has another type
ctx.registerPass("bad", () => {}, { options: { factor: { type: "integer", default: "2" } } });
`;

test("TypeScript knows an op by its name, and a pass's options by their declaration", async () => {
  const { folder } = await packedProject();
  const compilerOptions = {
    lib: ["es2023", "esnext.disposable", "dom"],
    module: "nodenext",
    types: [],
    strict: true,
    noEmit: true,
  };
  writeFileSync(join(folder, "main.ts"), program);
  writeFileSync(
    join(folder, "tsconfig.json"),
    JSON.stringify({ compilerOptions, files: ["main.ts"] }),
  );
  expect(await outputOf(join(projectRoot, "node_modules/.bin/tsc"), [], { cwd: folder })).toBe("");
});
