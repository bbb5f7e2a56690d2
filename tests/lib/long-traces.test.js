// A long trace stays bytes until it is read, and must then be what a short one would be.

import { run, TraceReplay } from "mlir-lab";
import { expect, test } from "vitest";
import { prepare } from "../support/rewriting.js";

const count = 3000;
/** So long that ops lie across the ends of the recording's pieces, and not all ASCII. */
const nameOf = (index) => `t.é${"x".repeat(index % 400)}`;

const lines = Array.from(
  { length: count },
  (_, i) => `%a${i} = math.absf %b${i} : f32\n%b${i + 1} = "${nameOf(i)}"(%a${i}) : (f32) -> f32`,
);
const ir = `func.func @f(%b0: f32) -> f32 {\n${lines.join("\n")}\nreturn %b${count} : f32\n}`;
const patterns = "Pattern DropAbs => replace op<math.absf>(x: Value) with x;";
const options = { trace: true, allowUnregisteredDialects: true };

const tracedJob = () => run({ ir, patterns, patternLanguage: "pdll", options });
const isDeferred = (result) => "get" in Object.getOwnPropertyDescriptor(result, "steps");

function expectWhole(trace) {
  const steps = trace.steps.toSorted((a, b) => a.root.line - b.root.line);
  expect(steps.map(({ name, root, modified }) => [name, root.line, modified[0].name])).toEqual(
    lines.map((_, i) => ["DropAbs", 2 + 2 * i, nameOf(i)]),
  );
  expect(steps.at(-1).bindings.map(({ name }) => name)).toContain("x");
  const replay = new TraceReplay(trace);
  const namesAt = (step) => replay.nodesAt(step).map(({ name }) => name);
  const around = (inside) => ["builtin.module", "func.func", ...inside, "func.return", "%arg0"];
  expect(namesAt(0)).toEqual(around(lines.flatMap((_, i) => ["math.absf", nameOf(i)])));
  expect(namesAt(count)).toEqual(around(lines.map((_, i) => nameOf(i))));
}

test.each([
  ["as it is", (result) => result],
  ["as JSON", (result) => JSON.parse(JSON.stringify(result))],
  ["as a message", structuredClone],
  ["spread", (result) => ({ ...result })],
  ["frozen", Object.freeze],
])("a long trace is whole %s", async (_, pass) => {
  const result = await tracedJob();
  expect(isDeferred(result)).toBe(true);
  expectWhole(pass(result));
});

test("its steps are made once, and can be changed or replaced", async () => {
  const result = await tracedJob();
  result.steps.length = 2;
  expect(result.steps).toHaveLength(2);
  result.steps = [];
  expect({ ...result }.steps).toEqual([]);
  expect(new TraceReplay(result).irAt(0)).toContain("math.absf");
});

test("it outlasts its texts, and the next trace of its context", async () => {
  const { ctx, module, apply } = await prepare({ ir, pdll: patterns });
  const first = apply({ trace: true });
  const second = apply({ trace: true });
  module.dispose();
  ctx.dispose();
  expect(isDeferred(first)).toBe(true);
  expectWhole(first);
  expect(second.steps).toEqual([]);
});

test("a short trace has no getter, which a console would not follow", async () => {
  expect(isDeferred(await run({ ir: "", options }))).toBe(false);
});
