import { DialectRegistry } from "mlir-lab";
import * as func from "mlir-lab/dialects/func";
import * as memref from "mlir-lab/dialects/memref";
import * as scf from "mlir-lab/dialects/scf";
import { describe, expect, test } from "vitest";
import { afterPasses } from "../ods/support.js";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";

const dialect = `irdl.dialect @my {
  irdl.operation @set {
    %t = irdl.any  %x = irdl.any  %i = irdl.is index
    irdl.operands(value: %x, dest: %t, at: %i)  irdl.results(result: %t)
  }
}`;

const pipeline = "one-shot-bufferize{bufferize-function-boundaries}";

/** The old tensor is read after the op if `rereads`, so that the op needs a copy. */
const program = (
  op,
  rereads,
) => `func.func @f(%t: tensor<4xf32>, %x: f32, %i: index) -> (f32, f32) {
  %new = ${op}
  %a = tensor.extract %new[%i] : tensor<4xf32>
  %b = tensor.extract ${rereads ? "%t" : "%new"}[%i] : tensor<4xf32>
  return %a, %b : f32, f32
}`;
const own = `"my.set"(%x, %t, %i) : (f32, tensor<4xf32>, index) -> tensor<4xf32>`;

async function bufferized(hooks, ir = program(own, true), engine = "full") {
  const registry = new DialectRegistry().addIRDL(dialect).addOpHooks("my.set", hooks);
  const { ctx } = await testContext({ engine, registry });
  return afterPasses(ctx, ir, engine === "full" ? pipeline : "");
}

function inPlace(_, [value, dest, at], builder) {
  memref.store(builder, value, dest, [at]);
  return dest;
}

function onCopy(op, [value, dest, at], builder) {
  const copy = memref.alloc(builder, "memref<4xf32>");
  memref.copy(builder, dest, copy);
  return inPlace(op, [value, copy, at], builder);
}

const getAliasingValues = (op) => [op.result];

test.each([false, true])(
  "an op that writes in place is treated as tensor.insert (reread: %s)",
  async (rereads) => {
    const upstream = program("tensor.insert %x into %t[%i] : tensor<4xf32>", rereads);
    const { stdout } = runNative(
      "mlir-opt",
      [`--pass-pipeline=builtin.module(${pipeline})`],
      upstream,
    );
    expect(stdout.includes("memref.copy")).toBe(rereads);
    const output = await bufferized(
      { bufferize: inPlace, getAliasingValues },
      program(own, rereads),
    );
    expect(output.trim()).toBe(stdout.trim());
  },
);

test("an op that allocates its result needs no other hook, and no further copy", async () => {
  const output = await bufferized({ bufferize: onCopy });
  expect(output.match(/memref\.(alloc|copy|store)/g)).toEqual([
    "memref.alloc",
    "memref.copy",
    "memref.store",
  ]);
  expect(output).not.toContain("tensor");
});

test("an operand that is not read is not copied", async () => {
  const hooks = { bufferize: inPlace, getAliasingValues, bufferizesToMemoryRead: () => false };
  const output = await bufferized(hooks);
  expect(output).toContain("memref.alloc");
  expect(output).not.toContain("memref.copy");
});

test("tensor ops that the hook makes are bufferized in turn", async () => {
  const output = await bufferized({
    bufferize(op, [value, dest, at], builder) {
      const splat = builder.create("tensor.from_elements", {
        operands: [value],
        results: ["tensor<f32>"],
      });
      const element = builder.create("tensor.extract", { operands: [splat], results: ["f32"] });
      return onCopy(op, [element, dest, at], builder);
    },
  });
  expect(output).toContain("memref<f32>");
  expect(output).not.toContain("tensor");
});

test("the hook may make loops and calls, which declare no effects of their own", async () => {
  const bufferize = (op, buffers, builder) => {
    const [, , at] = buffers;
    scf.for(builder, at, at, at, [], (inner) => void func.call(inner, [], "g", []));
    return onCopy(op, buffers, builder);
  };
  const output = await bufferized({ bufferize }, `func.func private @g()\n${program(own, true)}`);
  expect(output).toMatch(/scf.for .*\n *func.call @g\(\)/);
  expect(output).not.toContain("tensor");
});

test("the small engine takes the hooks too", async () => {
  expect(await bufferized({ bufferize: onCopy }, undefined, "small")).toContain("my.set");
});

describe("a hook that is wrong is named", () => {
  const boom = () => {
    throw new Error("boom");
  };
  test.each([
    [{ bufferize: boom }, /bufferize hook of 'my.set'.*boom/],
    [{ bufferize: onCopy, bufferizesToMemoryRead: boom }, /bufferizesToMemoryRead hook.*boom/],
    [{ bufferize: inPlace }, /writes to the buffer of operand 1/],
    [{ bufferize: (_, [, dest]) => dest }, /returned the buffer of operand 1 for result 0/],
    [{ bufferize: onCopy, getAliasingValues }, /must return the buffer of operand 1/],
    [{ bufferize: () => undefined }, /returned 0 values, but the op has 1 result/],
    [{ bufferize: () => 7 }, /a Value for each/],
    [{ bufferize: (op) => op.dest }, /return a memref of the same shape/],
    [{ bufferize: (_, __, builder) => memref.alloc(builder, "memref<5xf32>") }, /the same shape/],
    [{ bufferize: (op) => op.erase() }, /bufferize hook.*cannot/],
    [{ bufferize: onCopy, getAliasingValues: (op) => [op.dest] }, /the op's tensor results/],
    [{ getAliasingValues }, /has the hook getAliasingValues, but not bufferize/],
    [
      {
        bufferize(op, buffers, builder) {
          builder.create("memref.store", { operands: buffers.slice(0, 2) });
          return onCopy(op, buffers, builder);
        },
      },
      /made an invalid op/,
    ],
    [
      {
        bufferize(op, buffers, builder) {
          builder.create("tensor.rank", { operands: [op.result] });
          return onCopy(op, buffers, builder);
        },
      },
      /may use only its buffers/,
    ],
    [
      {
        bufferize(op, buffers, builder) {
          memref.dealloc(builder, buffers[1]);
          return onCopy(op, buffers, builder);
        },
      },
      /frees the buffer of operand 1/,
    ],
  ])("%#: %o", async (hooks, message) => {
    await expect(bufferized(hooks)).rejects.toThrow(message);
  });
});
