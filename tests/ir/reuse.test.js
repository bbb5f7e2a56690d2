// A context may get the instance of one that was disposed of, and must not be able to tell.

import { Context, Module, run } from "mlir-lab";
import { expect, onTestFinished, test, vi } from "vitest";
import { caseJob } from "../support/cases.js";
import { testContext } from "../support/contexts.js";
import { addition } from "../support/rewriting.js";

const memoryOf = (ctx) => ctx.engine.marshaller.raw.memory;
const bytesOf = (ctx) => Buffer.from(memoryOf(ctx).buffer);

/** Takes whatever instances earlier tests have left. */
const takeIdleInstances = () => Promise.all([testContext(), testContext()]);

test("a reused instance holds the same bytes as a new one", async () => {
  await takeIdleInstances();
  const { ctx: fresh } = await testContext();
  const used = await Context.create({ allowUnregisteredDialects: true });
  Module.parse(
    used,
    `"t.op"() {secret = "${"swordfish ".repeat(2_000_000)}"} : () -> ()`,
  ).toString();
  const memory = memoryOf(used);
  expect(used.memorySize).toBeGreaterThan(fresh.memorySize);
  used.dispose();

  const { ctx } = await testContext();
  expect(memoryOf(ctx)).toBe(memory);
  expect(ctx.memorySize).toBe(fresh.memorySize);
  const [bytes, expected] = [bytesOf(ctx), bytesOf(fresh)];
  expect(bytes.includes("swordfish")).toBe(false);
  expect(bytes.subarray(0, ctx.memorySize).equals(expected.subarray(0, ctx.memorySize))).toBe(true);
});

test("the objects of a disposed context do not reach its successor", async () => {
  const old = await Context.create();
  const { operation } = Module.parse(old, addition);
  old.dispose();
  const { ctx } = await testContext();
  const module = Module.parse(ctx, addition);
  expect(operation.isValid).toBe(false);
  expect(() => operation.name).toThrow(/the context was disposed/);

  old.dispose();
  const { ctx: third } = await testContext();
  expect(memoryOf(third)).not.toBe(memoryOf(ctx));
  expect(module.operation.name).toBe("builtin.module");
});

test("an instance that has trapped is not reused", async () => {
  await takeIdleInstances();
  const dead = await Context.create();
  const memory = memoryOf(dead);
  dead.core.labLimitMemory(dead.memorySize);
  expect(() => Module.parse(dead, " ".repeat(30_000_000))).toThrow(/out of memory/);
  dead.dispose();
  expect(memoryOf((await testContext()).ctx)).not.toBe(memory);
});

test("jobs in a row share an instance, and each has its own callbacks and dialects", async () => {
  const job = caseJob("callbacks/01");
  const first = await run(job);
  const instantiate = vi.spyOn(WebAssembly, "instantiate");
  onTestFinished(() => instantiate.mockRestore());
  expect((await run({ ir: job.ir })).diagnostics[0].message).toMatch(/dialect/);
  expect(await run(job)).toEqual(first);
  expect(first.output).toContain("value = 8");
  expect(instantiate).not.toHaveBeenCalled();
});
