import { expect, test } from "./support/playground.js";

// A browser's worker has a much smaller stack than Node.
const nested = {
  regions: (depth) => `${"scf.execute_region {\n".repeat(depth)}${"scf.yield }\n".repeat(depth)}`,
  types: (depth) =>
    `func.func private @f(${"tuple<".repeat(depth - 1)}i32${">".repeat(depth - 1)})`,
  attributes: (depth) =>
    `"t.a"() {k = ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}} : () -> ()`,
};

const settings = {
  patterns: "// None.",
  pipeline: "builtin.module(cse,canonicalize)",
  options: { allowUnregisteredDialects: true },
};

test.beforeEach(({ playground }) => playground.liftTimeLimit());

for (const [name, make] of Object.entries(nested)) {
  test(`${name} work 200 deep in the worker, and are refused beyond`, async ({ playground }) => {
    await playground.openState({ ...settings, ir: make(200), view: "timeline" });
    await expect(playground.status).toHaveText(/^Done/);
    await expect(playground.text("Changes")).toContainText("module");
    for (const depth of [201, 20_000]) {
      await playground.openState({ ...settings, ir: make(depth), title: `${depth} deep` });
      await expect(playground.text("Title")).toHaveValue(`${depth} deep`);
      await expect(playground.problems).toContainText("more than 200 deep");
    }
  });
}

test("depth without brackets is an error, after which the next run works", async ({
  playground,
}) => {
  const ir = `"t.a"() {k = affine_map<(d0) -> (${"-".repeat(200_000)}d0)>} : () -> ()`;
  await playground.openState({ ...settings, ir });
  await expect(playground.problems).toContainText("nested too deeply");
  await playground.write("Input", "func.func private @f()");
  await expect(playground.output).toContainText("@f");
});
