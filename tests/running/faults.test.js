// What is undefined natively is an error at the user's line.

import { evaluate, Module } from "mlir-lab";
import { expect, test } from "vitest";
import { executed, failure, fullContext, markedLine } from "./support.js";

const declarations = `llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @abort()
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @printF32(i32)
func.func private @elsewhere()
memref.global constant @table : memref<2xi32> = dense<[1, 2]>
llvm.mlir.global constant @format("%f\\00")
llvm.mlir.global constant @unended("%%")
llvm.mlir.global external @foreign() : i32
func.func @escape() -> memref<1xi32> {
  %m = memref.alloca() : memref<1xi32>
  return %m : memref<1xi32>
}`;

const inMain = (body) => `func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %minus = arith.constant -1 : index
  %zero = arith.constant 0 : i32
  %eight = arith.constant 8 : i64
  ${body}
  return
}
${declarations}`;

const heap = "%m = memref.alloc() : memref<4x4xi32>";
const block = "%p = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr";
const print = "vector.print %v : i32";
const printf = (global, values = "", types = "") => `%f = llvm.mlir.addressof @${global} : !llvm.ptr
  llvm.call @printf(%f${values}) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr${types}) -> i32 // here`;

test.each([
  [
    "an index beyond its row, though inside the block",
    "out-of-bounds",
    /index 5 .* dimension 1 has the size 4/,
    `${heap}\n%v = memref.load %m[%c0, %c5] : memref<4x4xi32> // here\n${print}`,
  ],
  [
    "a negative index",
    "out-of-bounds",
    /index -1 /,
    `${heap}\nmemref.store %zero, %m[%minus, %c0] : memref<4x4xi32> // here`,
  ],
  [
    "an affine access",
    "out-of-bounds",
    /index 4 /,
    `${heap}\naffine.for %i = 0 to 4 {\naffine.store %zero, %m[%i, %i + 1] : memref<4x4xi32> // here\n}`,
  ],
  [
    "an element of a tensor",
    "out-of-bounds",
    /index 2 .* size 2/,
    `%t = tensor.splat %zero[%c2] : tensor<?xi32>\n%v = tensor.extract %t[%c2] : tensor<?xi32> // here\n${print}`,
  ],
  [
    "a slice",
    "out-of-bounds",
    /dimension 1, of the size 4, it has the offset 2, the size 3/,
    `${heap}\n%s = memref.subview %m[0, %c2] [1, 3] [1, 1] : memref<4x4xi32> to memref<1x3xi32, strided<[4, 1], offset: ?>> // here`,
  ],
  [
    "a vector that reaches beyond its block",
    "out-of-bounds",
    /reads 32 bytes at offset 0 of a block of 16 bytes/,
    "%m = memref.alloc() : memref<4xi32>\n%v = vector.load %m[%c0] : memref<4xi32>, vector<8xi32> // here\nvector.print %v : vector<8xi32>",
  ],
  [
    "a vector that is said to be in bounds",
    "out-of-bounds",
    /this vector .* dimension 1, of the size 4, it has the offset 2, the size 3/,
    `${heap}\n%v = vector.transfer_read %m[%c0, %c2], %zero {in_bounds = [true]} : memref<4x4xi32>, vector<3xi32> // here\nvector.print %v : vector<3xi32>`,
  ],
  [
    "too few tiles for a tensor",
    "shape-mismatch",
    /are 3 and 2/,
    "%t = tensor.empty(%c5) : tensor<?xi32>\n%e = tensor.empty(%c2) : tensor<?x2xi32>\n%p = tensor.unpack %e inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<?x2xi32> -> tensor<?xi32> // here",
  ],
  [
    "a pointer before its block",
    "out-of-bounds",
    /writes 4 bytes at offset -4 /,
    `${block}\n%q = llvm.getelementptr %p[-1] : (!llvm.ptr) -> !llvm.ptr, i32\nllvm.store %zero, %q : i32, !llvm.ptr // here`,
  ],
  [
    "an address made of a number",
    "out-of-bounds",
    /in no block/,
    "%n = arith.constant 0x7000000000000000 : i64\n%p = llvm.inttoptr %n : i64 to !llvm.ptr\nllvm.store %zero, %p : i32, !llvm.ptr // here",
  ],
  [
    "a null pointer",
    "null-pointer",
    /reads through/,
    `%p = llvm.mlir.zero : !llvm.ptr\n%v = llvm.load %p : !llvm.ptr -> i32 // here\n${print}`,
  ],
  [
    "operands of different sizes",
    "shape-mismatch",
    /are 2 and 5/,
    "%a = memref.alloc(%c2) : memref<?xi32>\n%b = memref.alloc(%c5) : memref<?xi32>\nlinalg.copy ins(%a : memref<?xi32>) outs(%b : memref<?xi32>) // here",
  ],
  [
    "a cast to another size",
    "shape-mismatch",
    /are 2 and 3/,
    "%a = memref.alloc(%c2) : memref<?xi32>\n%b = memref.cast %a : memref<?xi32> to memref<3xi32> // here",
  ],
  [
    "an expansion that does not divide",
    "shape-mismatch",
    /are 5 and 4/,
    "%a = memref.alloc(%c5) : memref<?xi32>\n%b = memref.expand_shape %a [[0, 1]] output_shape [%c2, 2] : memref<?xi32> into memref<?x2xi32> // here",
  ],
  [
    "an op without a location",
    "division-by-zero",
    /zero/,
    "%v = llvm.udiv %zero, %zero : i32 loc(unknown) // here",
  ],
  [
    "a negative size",
    "undefined-behaviour",
    /not be negative, but is -1/,
    "%a = memref.alloc(%minus) : memref<?xi32> // here",
  ],
  [
    "a use after free",
    "use-after-free",
    /writes memory that has been freed/,
    `${heap}\nmemref.dealloc %m : memref<4x4xi32>\nmemref.store %zero, %m[%c0, %c0] : memref<4x4xi32> // here`,
  ],
  [
    "a use after return",
    "use-after-free",
    /stack memory/,
    "%m = call @escape() : () -> memref<1xi32>\nmemref.store %zero, %m[%c0] : memref<1xi32> // here",
  ],
  [
    "a double free",
    "double-free",
    /freed before/,
    `${heap}\nmemref.dealloc %m : memref<4x4xi32>\nmemref.dealloc %m : memref<4x4xi32> // here`,
  ],
  [
    "a free of the stack",
    "invalid-free",
    /on the stack/,
    "%m = memref.alloca() : memref<1xi32>\nmemref.dealloc %m : memref<1xi32> // here",
  ],
  [
    "a free of the middle",
    "invalid-free",
    /4 bytes into/,
    `${block}\n%q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32\nllvm.call @free(%q) : (!llvm.ptr) -> () // here`,
  ],
  [
    "a store to a constant",
    "write-to-constant",
    /constant/,
    "%m = memref.get_global @table : memref<2xi32>\nmemref.store %zero, %m[%c0] : memref<2xi32> // here",
  ],
  [
    "a branch on uninitialised memory",
    "uninitialised-value",
    /branch depends on uninitialised memory/,
    `${heap}\n%v = memref.load %m[%c0, %c0] : memref<4x4xi32>\n%is = arith.cmpi eq, %v, %zero : i32\nscf.if %is { // here\n${print}\n}`,
  ],
  [
    "an index from an empty tensor",
    "uninitialised-value",
    /index comes from/,
    `${heap}\n%t = tensor.empty() : tensor<1xindex>\n%i = tensor.extract %t[%c0] : tensor<1xindex>\nmemref.store %zero, %m[%i, %c0] : memref<4x4xi32> // here`,
  ],
  [
    "a branch on an overflow",
    "poison-used",
    /branch depends on poison/,
    `%most = llvm.mlir.constant(2147483647 : i32) : i32\n%v = llvm.add %most, %most overflow<nsw> : i32\n%is = arith.cmpi eq, %v, %zero : i32\nscf.if %is { // here\n${print}\n}`,
  ],
  [
    "a division by zero",
    "division-by-zero",
    /divides by zero/,
    `%v = arith.remui %zero, %zero : i32 // here\n${print}`,
  ],
  [
    "a division by zero whose result is dead",
    "division-by-zero",
    /divides by zero/,
    "%v = llvm.sdiv %zero, %zero : i32 // here",
  ],
  [
    "a step of zero",
    "undefined-behaviour",
    /step of a loop must be positive/,
    "%step = arith.subi %c2, %c2 : index\nscf.for %i = %c0 to %c2 step %step { // here\n}",
  ],
  [
    "an assertion",
    "assertion-failed",
    /assertion failed: it is naïve$/,
    '%no = arith.constant false\ncf.assert %no, "it is naïve" // here',
  ],
  ["abort", "program-aborted", /abort/, "llvm.call @abort() : () -> () // here"],
  [
    "a function without a body",
    "missing-symbol",
    /@elsewhere, which has no body/,
    "call @elsewhere() : () -> () // here",
  ],
  [
    "a global without a value",
    "missing-symbol",
    /@foreign/,
    "%p = llvm.mlir.addressof @foreign : !llvm.ptr // here\nllvm.store %zero, %p : i32, !llvm.ptr",
  ],
  [
    "a library function of another type",
    "undefined-behaviour",
    /@printF32, which has the type \(f32\) -> \(\)/,
    "llvm.call @printF32(%zero) : (i32) -> () // here",
  ],
  [
    "an integer for %f",
    "undefined-behaviour",
    /given i32 for '%f'/,
    printf("format", ", %zero", ", i32"),
  ],
  ["too few arguments for printf", "undefined-behaviour", /no argument for '%f'/, printf("format")],
  [
    "a string without its end",
    "out-of-bounds",
    /offset 2 of a global of 2 bytes/,
    printf("unended"),
  ],
  [
    "a call of data",
    "undefined-behaviour",
    /no function/,
    `${block}\nllvm.call %p() : !llvm.ptr, () -> () // here`,
  ],
  [
    "inline assembly",
    "cannot-run",
    /'llvm.inline_asm'/,
    'llvm.inline_asm has_side_effects "syscall", "" : () -> () // here',
  ],
  [
    "a scalable vector",
    "cannot-run",
    /vector<\[4\]xi32>/,
    "%v = llvm.mlir.undef : vector<[4]xi32> // here\n%r = llvm.intr.vector.extract %v[0] : vector<4xi32> from vector<[4]xi32>\nvector.print %r : vector<4xi32>",
  ],
])("%s", async (_, code, message, body) => {
  const text = inMain(body);
  expect(await failure(text)).toMatchObject({
    code,
    message: expect.stringMatching(message),
    line: markedLine(text),
  });
});

test("an error has the block's history and the call stack, and keeps what was printed", async () => {
  const text = `func.func private @read(%m: memref<1xi32>) -> i32 {
    %c0 = arith.constant 0 : index
    %v = memref.load %m[%c0] : memref<1xi32> // here
    return %v : i32
  }
  func.func @main() -> i32 {
    %m = memref.alloc() : memref<1xi32> // allocated
    memref.dealloc %m : memref<1xi32> // freed
    vector.print str "so far\\n"
    %v = call @read(%m) : (memref<1xi32>) -> i32 // called
    return %v : i32
  }`;
  const { line, notes, printed } = await failure(text);
  expect([line, printed]).toEqual([markedLine(text), "so far\n"]);
  expect(notes.map(({ message, line }) => [message, line])).toEqual([
    ["it was freed here", markedLine(text, "freed")],
    ["it was allocated here", markedLine(text, "allocated")],
    ["in @read, called here", markedLine(text, "called")],
    ["in @main", 0],
  ]);
});

test("what cannot be run is no error unless the program comes to it", async () => {
  const text = `func.func private @elsewhere()
  func.func @main(%goes: i1) -> i1 {
    scf.if %goes {
      func.call @elsewhere() : () -> ()
      llvm.inline_asm has_side_effects "nop", "" : () -> ()
    }
    return %goes : i1
  }`;
  expect((await executed(text, { arguments: [false] })).results).toEqual(["false"]);
});

test("uninitialised memory may be copied and returned, and printing it is a warning", async () => {
  const text = `func.func @main() -> memref<2xi32> {
    %c1 = arith.constant 1 : index
    %seven = arith.constant 7 : i32
    %a = memref.alloca() : memref<2xi32>
    %b = memref.alloc() : memref<2xi32>
    %v = memref.load %a[%c1] : memref<2xi32>
    vector.print %v : i32 // here
    memref.store %seven, %a[%c1] : memref<2xi32>
    memref.copy %a, %b : memref<2xi32> to memref<2xi32>
    return %b : memref<2xi32>
  }`;
  expect(await executed(text)).toMatchObject({
    results: ["dense<[undef, 7]>"],
    warnings: [{ code: "uninitialised-value", line: markedLine(text) }],
  });
});

test("a leak is a warning for each op; tensors, and what a global leads to, are none", async () => {
  const text = `llvm.func @malloc(i64) -> !llvm.ptr
  llvm.mlir.global internal @kept() : !llvm.ptr
  func.func @main(%x: i32) -> i32 {
    affine.for %i = 0 to 3 {
      %m = memref.alloc() : memref<5xi32> // here
      affine.store %x, %m[%i] : memref<5xi32>
    }
    %eight = arith.constant 8 : i64
    %outer = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr
    %inner = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr
    %kept = llvm.mlir.addressof @kept : !llvm.ptr
    llvm.store %outer, %kept : !llvm.ptr, !llvm.ptr
    llvm.store %inner, %outer : !llvm.ptr, !llvm.ptr
    %t = tensor.splat %x : tensor<4xi32>
    %sum = arith.addi %t, %t : tensor<4xi32>
    %c0 = arith.constant 0 : index
    %r = tensor.extract %sum[%c0] : tensor<4xi32>
    return %r : i32
  }`;
  expect(await executed(text, { arguments: [2] })).toMatchObject({
    results: ["4"],
    warnings: [
      {
        code: "memory-leak",
        line: markedLine(text),
        message: expect.stringContaining("3 blocks, 60 bytes"),
      },
    ],
  });
});

const endless = (body = "") => `func.func @main() {
  cf.br ^again
^again:
  ${body}
  cf.br ^again
}`;

test.each([
  ["too-many-steps", endless(), { maxSteps: 100_000 }],
  [
    "too-much-memory",
    endless(
      "%m = memref.alloc() : memref<1000xi64>\nmemref.assume_alignment %m, 8 : memref<1000xi64>",
    ),
    { maxMemory: 2 ** 20 },
  ],
  [
    "too-much-memory",
    endless(
      "%m = memref.alloca() : memref<1000000000000xi64>\nmemref.assume_alignment %m, 8 : memref<1000000000000xi64>",
    ),
    {},
  ],
  ["too-much-output", endless(`vector.print str "${"x".repeat(4000)}"`), {}],
  ["call-stack-too-deep", "func.func @main() {\ncall @main() : () -> ()\nreturn\n}", {}],
])("a program that never ends stops with %s", async (code, text, limits) => {
  const error = await failure(text, limits);
  expect(error.code).toBe(code);
  expect(error.notes.length).toBeLessThan(12);
});

test("memory that is freed can be allocated again without end, and the context is unharmed by an error", async () => {
  const { ctx } = await fullContext();
  const text = `func.func @main(%n: index, %at: index) -> index {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %i = %c0 to %n step %c1 {
      %m = memref.alloc() : memref<100xindex>
      memref.store %i, %m[%at] : memref<100xindex>
      memref.dealloc %m : memref<100xindex>
    }
    return %n : index
  }`;
  const module = Module.parse(ctx, text);
  const printed = String(module);
  expect(() => evaluate(module, { arguments: [1, 100] })).toThrow(/out of bounds/);
  expect(evaluate(module, { arguments: [200_000, 99], maxMemory: 10_000 }).results).toEqual([
    "200000",
  ]);
  expect(String(module)).toBe(printed);
});
