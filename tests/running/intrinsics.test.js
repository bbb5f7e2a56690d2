// The llvm dialect's ops and C's functions, beside the native runner.

import { expect, test } from "vitest";
import { runNatively } from "../support/native.js";
import { executed } from "./support.js";

/** Values pass through volatile memory, so that LLVM leaves the op to the processor. */
function programOf(calls) {
  let count = 0;
  const lines = [];
  const add = (text) => {
    lines.push(`%${++count} = ${text}`);
    return `%${count}`;
  };
  const opaque = (value, type) => {
    lines.push(
      `llvm.store volatile ${add(`llvm.mlir.constant(${value} : ${type}) : ${type}`)}, %slot : ${type}, !llvm.ptr`,
    );
    return add(`llvm.load volatile %slot : !llvm.ptr -> ${type}`);
  };
  const print = (value, type) => {
    const width = Number(/\d+/.exec(type));
    if (width === 128) {
      print(
        add(`llvm.trunc ${add(`llvm.lshr ${value}, ${opaque(64, type)} : i128`)} : i128 to i64`),
        "i64",
      );
      return print(add(`llvm.trunc ${value} : i128 to i64`), "i64");
    }
    const bits = type.startsWith("i") ? value : add(`llvm.bitcast ${value} : ${type} to i${width}`);
    const word = width < 64 ? add(`llvm.zext ${bits} : i${width} to i64`) : bits;
    lines.push(
      `llvm.call @printU64(${word}) : (i64) -> ()`,
      "llvm.call @printNewline() : () -> ()",
    );
  };
  for (const { op, attributes = "", type, result = type, operands } of calls) {
    const values = operands.map((value) => opaque(value, type));
    const isPair = op.endsWith("overflow");
    const returned = isPair ? `!llvm.struct<(${type}, i1)>` : result;
    const value = add(
      `"llvm.${op}"(${values}) {${attributes}} : (${values.map(() => type)}) -> ${returned}`,
    );
    if (!isPair) print(value, result);
    else
      for (const [at, part] of [type, "i1"].entries())
        print(add(`llvm.extractvalue ${value}[${at}] : ${returned}`), part);
  }
  return `llvm.func @printU64(i64)
  llvm.func @printNewline()
  llvm.func @main() {
    %one = llvm.mlir.constant(1 : i64) : i64
    %slot = llvm.alloca %one x i128 : (i64) -> !llvm.ptr
    ${lines.join("\n")}
    llvm.return
  }`;
}

const words = (text) => text.split(/\s+/);
const pairsOf = (values) => values.flatMap((a) => values.map((b) => [a, b]));
const range = (count) => Array.from({ length: count }, (_, at) => at);

async function expectAsNative(text) {
  const native = runNatively(text);
  expect(native).toMatchObject({ ok: true });
  expect((await executed(text)).printed.split("\n")).toEqual(native.stdout.split("\n"));
}

test.each([16, 64, 128])("integers of %i bits", async (width) => {
  const type = `i${width}`;
  const least = -(1n << BigInt(width - 1));
  const values = [0, -1, 0x1234, least, -least - 1n];
  const binary = words(`add sub mul and or xor intr.smax intr.smin intr.umax intr.umin intr.sadd.sat
    intr.uadd.sat intr.ssub.sat intr.usub.sat intr.sadd.with.overflow intr.uadd.with.overflow
    intr.ssub.with.overflow intr.usub.with.overflow intr.smul.with.overflow intr.umul.with.overflow`);
  const calls = [
    ...pairsOf(values).flatMap((operands) => [
      ...binary.map((op) => ({ op, operands })),
      ...range(10).map((at) => ({
        op: "icmp",
        attributes: `predicate = ${at}`,
        result: "i1",
        operands,
      })),
      ...words("intr.fshl intr.fshr").map((op) => ({ op, operands: [...operands, width + 3] })),
    ]),
    ...values.flatMap((value) => [
      ...words("shl lshr ashr udiv urem sdiv srem").map((op) => ({ op, operands: [value, 7] })),
      ...words("intr.ctpop intr.bitreverse intr.bswap").map((op) => ({ op, operands: [value] })),
      ...words("intr.ctlz intr.cttz").map((op) => ({
        op,
        attributes: "is_zero_poison = false",
        operands: [value],
      })),
      { op: "intr.abs", attributes: "is_int_min_poison = false", operands: [value] },
      ...pairsOf(words("sitofp uitofp f32 f64"))
        .filter(([op, result]) => op.length > 3 && result.length === 3)
        .map(([op, result]) => ({ op, result, operands: [value] })),
    ]),
  ];
  await expectAsNative(programOf(calls.map((call) => ({ type, ...call }))));
});

test.each([
  ["f16", "0x7C00", "0x7E00", "0x0001"],
  ["f32", "0x7F800000", "0x7FC00000", "0x00000001"],
  ["f64", "0x7FF0000000000000", "0x7FF8000000000000", "0x0000000000000001"],
])("floats of the type %s", async (type, infinity, nan, tiny) => {
  const finite = ["0.1", "-2.5", "3.5", "1000.0"];
  const special = ["-0.0", infinity, nan, tiny, "1.0"];
  const calls = [
    ...pairsOf(finite).flatMap((operands) => [
      ...words("fadd fsub fmul fdiv frem intr.copysign intr.maxnum intr.minnum").map((op) => ({
        op,
        operands,
      })),
      ...(type === "f16" ? [] : [{ op: "intr.fma", operands: [...operands, "0.3"] }]),
    ]),
    ...finite.flatMap((value) => [
      ...words(
        "fneg intr.fabs intr.floor intr.ceil intr.trunc intr.round intr.roundeven intr.rint",
      ).map((op) => ({ op, operands: [value] })),
      { op: "fptosi", result: "i32", operands: [value] },
      type === "f64"
        ? { op: "fptrunc", result: "f32", operands: [value] }
        : { op: "fpext", result: "f64", operands: [value] },
    ]),
    ...pairsOf(special).flatMap((operands) =>
      range(16).map((at) => ({
        op: "fcmp",
        attributes: `predicate = ${at}`,
        result: "i1",
        operands,
      })),
    ),
    ...special.flatMap((value) =>
      range(10).map((bit) => ({
        op: "intr.is.fpclass",
        attributes: `bit = ${2 ** bit} : i32`,
        result: "i1",
        operands: [value],
      })),
    ),
  ];
  await expectAsNative(programOf(calls.map((call) => ({ type, ...call }))));
});

test("printf", async () => {
  const format =
    "%d|%5d|%-5d|%05d|%+d|%u|%x|%#X|%o|%hhd|%c|%*d|%ld|%llu|%f|%.2f|%e|%g|%8.3g|%s|%.3s|%7s|%%|é\\0A\\00";
  const values = [
    ...Array(10).fill("%minus"),
    "%letter",
    "%letter",
    "%minus",
    "%long",
    "%long",
    ...Array(5).fill("%float"),
    ...Array(3).fill("%word"),
  ];
  const typeOf = (value) =>
    ({ "%long": "i64", "%float": "f64", "%word": "!llvm.ptr" })[value] ?? "i32";
  await expectAsNative(`llvm.func @printf(!llvm.ptr, ...) -> i32
  llvm.func @puts(!llvm.ptr) -> i32
  llvm.func @putchar(i32) -> i32
  llvm.func @printI64(i64)
  llvm.mlir.global constant @format("${format}")
  llvm.mlir.global constant @word("words\\00")
  llvm.func @main() {
    %format = llvm.mlir.addressof @format : !llvm.ptr
    %word = llvm.mlir.addressof @word : !llvm.ptr
    %minus = llvm.mlir.constant(-300 : i32) : i32
    %letter = llvm.mlir.constant(65 : i32) : i32
    %long = llvm.mlir.constant(-5000000000 : i64) : i64
    %float = llvm.mlir.constant(1234.5678 : f64) : f64
    %count = llvm.call @printf(%format, ${values}) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, ${values.map(typeOf)}) -> i32
    llvm.call @puts(%word) : (!llvm.ptr) -> i32
    llvm.call @putchar(%letter) : (i32) -> i32
    %wide = llvm.sext %count : i32 to i64
    llvm.call @printI64(%wide) : (i64) -> ()
    llvm.return
  }`);
});

test("function pointers, switches, arguments by value, atomics, packed lanes and C's memory", async () => {
  await expectAsNative(`llvm.func @printI64(i64)
  llvm.func @printComma()
  llvm.func @calloc(i64, i64) -> !llvm.ptr
  llvm.func @realloc(!llvm.ptr, i64) -> !llvm.ptr
  llvm.func @free(!llvm.ptr)
  llvm.mlir.global constant @handler() : !llvm.ptr {
    %f = llvm.mlir.addressof @show : !llvm.ptr
    llvm.return %f : !llvm.ptr
  }
  llvm.func @show(%x: i64) {
    llvm.call @printI64(%x) : (i64) -> ()
    llvm.call @printComma() : () -> ()
    llvm.return
  }
  llvm.func @clobber(%p: !llvm.ptr {llvm.byval = i64}) {
    %c = llvm.mlir.constant(99 : i64) : i64
    llvm.store %c, %p : i64, !llvm.ptr
    llvm.return
  }
  llvm.func @main() {
    %two = llvm.mlir.constant(2 : i64) : i64
    %eight = llvm.mlir.constant(8 : i64) : i64
    %small = llvm.call @calloc(%two, %eight) : (i64, i64) -> !llvm.ptr
    %old = llvm.atomicrmw sub %small, %eight monotonic : !llvm.ptr, i64
    %many = llvm.mlir.constant(800 : i64) : i64
    %p = llvm.call @realloc(%small, %many) : (!llvm.ptr, i64) -> !llvm.ptr
    llvm.call @clobber(%p) : (!llvm.ptr) -> ()
    %now = llvm.load %p : !llvm.ptr -> i64
    %swap = llvm.cmpxchg %p, %now, %two acq_rel monotonic : !llvm.ptr, i64
    %last = llvm.load %p : !llvm.ptr -> i64
    llvm.call @free(%p) : (!llvm.ptr) -> ()
    %lanes = llvm.mlir.constant(dense<[1, 2, 3, 4, 5, 6, 7, 0]> : vector<8xi8>) : vector<8xi8>
    %bits = llvm.trunc %lanes : vector<8xi8> to vector<8xi1>
    %byte = llvm.bitcast %bits : vector<8xi1> to i8
    %packed = llvm.zext %byte : i8 to i64
    %whole = llvm.bitcast %lanes : vector<8xi8> to i64
    llvm.switch %now : i64, ^end(%old, %old : i64, i64) [1: ^end(%two, %two : i64, i64), -8: ^end(%last, %packed : i64, i64)]
  ^end(%a: i64, %b: i64):
    %table = llvm.mlir.addressof @handler : !llvm.ptr
    %f = llvm.load %table : !llvm.ptr -> !llvm.ptr
    llvm.call %f(%a) : !llvm.ptr, (i64) -> ()
    llvm.call %f(%b) : !llvm.ptr, (i64) -> ()
    llvm.call %f(%whole) : !llvm.ptr, (i64) -> ()
    %again = llvm.icmp "slt" %a, %b : i64
    llvm.cond_br %again, ^end(%b, %a : i64, i64), ^out
  ^out:
    llvm.return
  }`);
});
