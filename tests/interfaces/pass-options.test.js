import { Module, PassManager } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { thrownBy } from "../support/rewriting.js";

const options = {
  factor: { type: "integer", default: 2 },
  full: { type: "boolean" },
  label: { type: "string", default: "none" },
  names: { type: "string[]", default: ["a"] },
  ratio: { type: "number", default: 0.5 },
  sizes: { type: "integer[]", default: [1, 2] },
};
const defaults = { factor: 2, full: false, label: "none", names: ["a"], ratio: 0.5, sizes: [1, 2] };
const given = { factor: -4, full: true, label: "x y", names: ["b", "c"], ratio: 2.25, sizes: [8] };

async function setUp() {
  const { ctx } = await testContext();
  const seen = [];
  ctx.registerPass("mine", (_, pass) => seen.push(pass.options), { options });
  const module = Module.parse(ctx, "func.func @f() { return }");
  const run = (pm) => pm.run(module) && seen.splice(0);
  return { ctx, seen, run };
}

test("each place in a pipeline has its own values, which print back", async () => {
  const { ctx, run } = await setUp();
  const text = `any(mine{factor=-4 full label="x y" names=b,c ratio=2.25 sizes=8},func.func(mine))`;
  const pm = PassManager.parse(ctx, text);
  expect(run(pm)).toEqual([given, defaults]);
  expect(run(PassManager.parse(ctx, `${pm}`))).toEqual([given, defaults]);
});

test("add takes values, also for upstream's passes", async () => {
  const { ctx, run } = await setUp();
  const empty = { label: "" };
  const pm = new PassManager(ctx).add("mine", given).add("mine", empty);
  expect(run(pm)).toEqual([given, { ...defaults, ...empty }]);
  expect(`${pm.add("canonicalize", { "top-down": false })}`).toContain("top-down=false");
  expect(() => pm.add("mine", { label: "}" })).toThrow(/'label' of pass 'mine'.*cannot be written/);
  expect(() => pm.add("mine", { names: [] })).toThrow(/an empty list cannot be written/);
  expect(() => pm.add("cse,mine", { full: true })).toThrow(/the name of one pass/);
});

test("a function that is added can declare options", async () => {
  const { ctx, seen, run } = await setUp();
  const pm = new PassManager(ctx).add((_, pass) => seen.push(pass.options), {
    name: "own",
    options,
  });
  expect(run(pm.add("own{factor=3}"))).toEqual([defaults, { ...defaults, factor: 3 }]);
});

test("options reach the pipeline of another pass, after a pass has parsed its own", async () => {
  const { ctx, run } = await setUp();
  ctx.registerPass("parses", () => `${new PassManager(ctx).add(() => {}, { name: "inner" })}`);
  const text = "builtin.module(parses,inline{default-pipeline=mine{factor=7}})";
  expect(run(PassManager.parse(ctx, text))).toEqual([{ ...defaults, factor: 7 }]);
});

test.each([
  ["factr=4", /no such option factr; it has factor, full, label/],
  ["factor=x", /bad value.*'x' value invalid/s],
  ["factor=4294967296", /bad value/],
  ["factor", /requires a value/],
  ["full=maybe", /bad value/],
  ["sizes=1,x", /bad value/],
])("%s is an error at the pass", async (text, message) => {
  const { ctx } = await setUp();
  const error = thrownBy(() => PassManager.parse(ctx, `any(cse,mine{${text}})`));
  expect(error.message).toMatch(message);
  expect(error.diagnostics[0]).toMatchObject({
    code: "invalid-pass-options",
    data: { pass: "mine" },
  });
  expect(error.diagnostics[0].notes[0].column).toBe(9);
});

test.each([
  [{ n: { type: "int" } }, /'n' of pass 'bad': the type must be one of/],
  [{ n: { type: "integer", default: 0.5 } }, /'n' of pass 'bad': the default must be a whole/],
  [{ n: { type: "string", defualt: "" } }, /no option 'defualt'/],
  [{ "a b": { type: "string" } }, /cannot stand in a pipeline/],
])("the declaration %j is refused", async (declared, message) => {
  const { ctx } = await setUp();
  expect(() => ctx.registerPass("bad", () => {}, { options: declared })).toThrow(message);
});
