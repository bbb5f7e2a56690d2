// Native LLVM gives the offsets of generated structs, by folding addresses counted from null.

import fc from "fast-check";
import { Type } from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runs, seed } from "../support/extent.js";
import { runNative } from "../support/native.js";
import { Choices, choiceLists } from "./generators.js";

// Each type is written twice: for MLIR, and for LLVM IR.
const floats = {
  f16: "half",
  bf16: "bfloat",
  f32: "float",
  f64: "double",
  f80: "x86_fp80",
  f128: "fp128",
};

function randomNumber(choose) {
  if (choose.chance(40)) {
    const [mlir, llvm] = choose.pick(Object.entries(floats));
    return { mlir, llvm };
  }
  const width = choose.chance(30) ? 1 + choose.below(300) : choose.pick([1, 8, 16, 32, 64, 128]);
  return { mlir: `i${width}`, llvm: `i${width}` };
}

function randomPointer(choose) {
  const space = choose.pick([0, 0, 0, 1, 3, 7, 10, 270, 272]);
  return { mlir: `!llvm.ptr<${space}>`, llvm: `ptr addrspace(${space})` };
}

function randomVector(choose) {
  const count = choose.pick([1, 2, 3, 4, 5, 8, 16]);
  const ofPointers = choose.chance(20);
  const { mlir, llvm } = ofPointers ? randomPointer(choose) : randomNumber(choose);
  return {
    mlir: ofPointers ? `!llvm.vec<${count} x ${mlir}>` : `vector<${count} x ${mlir}>`,
    llvm: `<${count} x ${llvm}>`,
  };
}

function randomArray(choose, depth) {
  const count = choose.below(6);
  const { mlir, llvm } = randomField(choose, depth);
  return { mlir: `!llvm.array<${count} x ${mlir}>`, llvm: `[${count} x ${llvm}]` };
}

function randomField(choose, depth) {
  const rare = () => ({ mlir: "!llvm.ppc_fp128", llvm: "ppc_fp128" });
  const flat = [randomNumber, randomNumber, randomNumber, randomPointer, randomVector];
  const kinds = depth < 3 ? [...flat, randomArray, randomStruct] : [...flat, rare];
  return choose.pick(kinds)(choose, depth + 1);
}

function randomStruct(choose, depth) {
  const fields = choose.times(0, 6, () => randomField(choose, depth));
  const list = (language) => fields.map((field) => field[language]).join(", ");
  return choose.chance(25)
    ? { fields, mlir: `!llvm.struct<packed (${list("mlir")})>`, llvm: `<{${list("llvm")}}>` }
    : { fields, mlir: `!llvm.struct<(${list("mlir")})>`, llvm: `{${list("llvm")}}` };
}

function nativeLayouts(structs, { target, dataLayout }) {
  const address = (type, ...path) =>
    `i64 ptrtoint (ptr getelementptr (${type}, ptr null, ${path.map((n) => `i32 ${n}`)}) to i64)`;
  const calls = structs.map(({ llvm, fields }) => {
    const places = fields.flatMap((field, at) => [address(llvm, 0, at), address(field.llvm, 1)]);
    return `call void (...) @report(${[address(llvm, 1), address(`{i8, ${llvm}}`, 0, 1), ...places]})`;
  });
  const head = target ? `target triple = "${target}"` : `target datalayout = "${dataLayout}"`;
  const module = `${head}\ndeclare void @report(...)\ndefine void @f() {\n${calls.join("\n")}\nret void\n}`;
  const { stdout, stderr } = runNative("opt", ["-S", "-passes=instcombine"], module);
  expect(stderr).toBe("");
  return Array.from(stdout.matchAll(/call .*@report\((.*)\)/g), ([, list]) =>
    list.split(", ").map((number) => Number(number.slice("i64 ".length))),
  );
}

const structs = fc
  .sample(choiceLists, { seed, numRuns: runs(400, 4000) })
  .map((numbers) => randomStruct(new Choices(numbers), 0));

test.each([
  { target: "x86_64-linux-gnu" },
  { target: "i686-linux-gnu" },
  { target: "aarch64-linux-gnu" },
  { target: "wasm32-unknown-unknown" },
  { target: "i686-pc-windows-msvc" },
  { target: "armv7-linux-gnueabihf" },
  { target: "amdgcn-amd-amdhsa" },
  { dataLayout: "" },
  { dataLayout: "E-p:32:64-p1:24:16-i16:32-i64:128-f80:16-v128:32-a:64" },
])("layouts equal LLVM's for %j", async (options) => {
  const { ctx } = await testContext();
  const expected = nativeLayouts(structs, options);
  for (const [index, { mlir }] of structs.entries()) {
    const { size, alignment, fields } = Type.parse(ctx, mlir).layout(options);
    const places = fields.flatMap((field) => [field.offset, field.size]);
    expect([size, alignment, ...places], mlir).toEqual(expected[index]);
  }
});
