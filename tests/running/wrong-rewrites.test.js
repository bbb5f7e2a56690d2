// Each program is given one mistake that a rewrite might make. A check must find each.

import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { checked } from "./support.js";

const programs = {
  stores: `memref.global "private" @count : memref<i32> = dense<0>
  func.func @f(%m: memref<?xi32>, %i: index, %j: index, %x: i32, %y: i32) -> i32 {
    %old = memref.load %m[%i] : memref<?xi32>
    memref.store %x, %m[%i] : memref<?xi32>
    memref.store %y, %m[%j] : memref<?xi32>
    %new = memref.load %m[%i] : memref<?xi32>
    %count = memref.get_global @count : memref<i32>
    memref.store %old, %count[] : memref<i32>
    return %new : i32
  }`,
  scratch: `func.func @f(%m: memref<4xi16>) -> memref<4xi16> {
    %copy = memref.alloc() : memref<4xi16>
    memref.copy %m, %copy : memref<4xi16> to memref<4xi16>
    affine.for %i = 0 to 4 {
      %v = affine.load %copy[3 - %i] : memref<4xi16>
      affine.store %v, %m[%i] : memref<4xi16>
    }
    return %copy : memref<4xi16>
  }`,
  stencil: `func.func @f(%m: memref<5x5xi32>) {
    affine.for %i = 1 to 5 { affine.for %j = 0 to 4 {
      %v = affine.load %m[%i - 1, %j + 1] : memref<5x5xi32>
      affine.store %v, %m[%i, %j] : memref<5x5xi32>
    } }
    return
  }`,
  tiles: `func.func @f(%m: memref<?xf32>, %x: f32) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c8 = arith.constant 8 : index
    %n = memref.dim %m, %c0 : memref<?xf32>
    scf.for %tile = %c0 to %n step %c8 {
      %end = affine.min affine_map<(t)[n] -> (t + 8, n)>(%tile)[%n]
      scf.for %i = %tile to %end step %c1 {
        memref.store %x, %m[%i] : memref<?xf32>
      }
    }
    return
  }`,
  strided: `func.func @f(%m: memref<2xi32, strided<[?], offset: ?>>) -> i32 {
    %c1 = arith.constant 1 : index
    %v = memref.load %m[%c1] : memref<2xi32, strided<[?], offset: ?>>
    return %v : i32
  }`,
  matmul: `func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
    %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
    return %r : tensor<?x?xf32>
  }`,
  sums: `func.func @f(%t: tensor<3x3xi32>) -> tensor<3xi32> {
    %zero = arith.constant 0 : i32
    %empty = tensor.empty() : tensor<3xi32>
    %start = linalg.fill ins(%zero : i32) outs(%empty : tensor<3xi32>) -> tensor<3xi32>
    %r = linalg.reduce { arith.maxsi } ins(%t : tensor<3x3xi32>) outs(%start : tensor<3xi32>) dimensions = [1]
    return %r : tensor<3xi32>
  }`,
  slices: `func.func @f(%t: tensor<6xi8>, %n: index) -> (tensor<6xi8>, tensor<?xi8>) {
    %part = tensor.extract_slice %t[1] [2] [2] : tensor<6xi8> to tensor<2xi8>
    %r = tensor.insert_slice %part into %t[4] [2] [1] : tensor<2xi8> into tensor<6xi8>
    %head = tensor.extract_slice %t[0] [%n] [1] : tensor<6xi8> to tensor<?xi8>
    return %r, %head : tensor<6xi8>, tensor<?xi8>
  }`,
  floats: `func.func @f(%t: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
    %zero = arith.constant dense<0.0> : tensor<2xf32>
    %three = arith.constant dense<3.0> : tensor<2xf32>
    %third = arith.constant dense<0.333333343> : tensor<2xf32>
    %sum = arith.addf %t, %zero : tensor<2xf32>
    %difference = arith.subf %t, %t : tensor<2xf32>
    %quotient = arith.divf %t, %three : tensor<2xf32>
    return %sum, %difference, %quotient : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
  }`,
  integers: `func.func @f(%t: tensor<?xi64>) -> tensor<?xi64> {
    %narrow = arith.trunci %t : tensor<?xi64> to tensor<?xi32>
    %square = arith.muli %narrow, %narrow : tensor<?xi32>
    %r = arith.extsi %square : tensor<?xi32> to tensor<?xi64>
    return %r : tensor<?xi64>
  }`,
  vectors: `func.func @f(%m: memref<?xi32>) -> vector<4xi32> {
    %c0 = arith.constant 0 : index
    %pad = arith.constant 7 : i32
    %v = vector.transfer_read %m[%c0], %pad : memref<?xi32>, vector<4xi32>
    %r = vector.shuffle %v, %v [3, 2, 1, 0] : vector<4xi32>, vector<4xi32>
    return %r : vector<4xi32>
  }`,
  prints: `func.func private @printMemrefF32(tensor<*xf32>)
  memref.global "private" constant @table : memref<2xi8> = dense<[3, 4]>
  func.func @f(%t: tensor<2x2xf32>) {
    %e = tensor.empty() : tensor<2x2xf32>
    %turned = linalg.transpose ins(%t : tensor<2x2xf32>) outs(%e : tensor<2x2xf32>) permutation = [1, 0]
    %any = tensor.cast %turned : tensor<2x2xf32> to tensor<*xf32>
    call @printMemrefF32(%any) : (tensor<*xf32>) -> ()
    %table = memref.get_global @table : memref<2xi8>
    %v = affine.load %table[1] : memref<2xi8>
    vector.print %v : i8
    return
  }`,
  pointers: `llvm.func @f(%p: !llvm.ptr, %x: i16) {
    %field = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i16, i32)>
    llvm.store %x, %field : i16, !llvm.ptr
    llvm.return
  }`,
};

const swapLines = (first) => (text) => text.replace(new RegExp(`(.*${first}.*)\\n(.*)`), "$2\n$1");
const put = (old, wrong) => (text) => text.replace(old, wrong);
const before = (place, added) => put(place, `${added}\n$&`);

const mistakes = [
  ["a store is dropped", "stores", put(/memref.store %y.*/, ""), /y = 1 the input gives 1/],
  [
    "a store is forwarded past one that may alias",
    "stores",
    put("return %new", "return %x"),
    /gives/,
  ],
  ["a load is taken from before a store", "stores", put("return %new", "return %old"), /gives/],
  ["two stores are swapped", "stores", swapLines("store %x"), /gives/],
  ["a load sinks below a store", "stores", swapLines("%old ="), /in @count/],
  ["a store to a global is dropped", "stores", put(/memref.store %old.*/, ""), /in @count/],
  [
    "an argument is freed",
    "stores",
    before("return", "memref.dealloc %m : memref<?xi32>"),
    /frees m/,
  ],
  [
    "a copy is read from its source",
    "scratch",
    put("load %copy", "load %m"),
    /leaves .* in m\[\d\]/,
  ],
  ["a copy is dropped", "scratch", put(/memref.copy.*/, ""), /undef/],
  [
    "a result is freed",
    "scratch",
    before("return", "memref.dealloc %copy : memref<4xi16>"),
    /use after free/,
  ],
  ["a result moves to the stack", "scratch", put("alloc()", "alloca()"), /use after free/],
  ["the argument is returned for its copy", "scratch", put("return %copy", "return %m"), /gives/],
  ["a loop stops early", "scratch", put("0 to 4", "0 to 3"), /in m\[3\]/],
  ["a loop goes on too long", "scratch", put("0 to 4", "0 to 5"), /out of bounds/],
  [
    "loops with a dependence are interchanged",
    "stencil",
    put(/(affine.for %i.*?\{) (affine.for %j.*?\{)/, "$2 $1"),
    /leaves/,
  ],
  ["the last tile is not cut short", "tiles", put("(t + 8, n)", "(t + 8)"), /out of bounds/],
  ["only the first tile is done", "tiles", put("(t + 8, n)", "(8, n)"), /in m\[8\]/],
  [
    "a loop that may be empty is peeled",
    "tiles",
    before("scf.for %tile", "memref.store %x, %m[%c0] : memref<?xf32>"),
    /dense<\[\]>.*out of bounds/,
  ],
  [
    "a dynamic layout is taken for none",
    "strided",
    put(
      /%v = .*/,
      "%r = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [1] : memref<2xi32, strided<[?], offset: ?>> to memref<2xi32>\n%v = memref.load %r[%c1] : memref<2xi32>",
    ),
    /with gaps/,
  ],
  ["the factors of a product are swapped", "matmul", put("%a, %b :", "%b, %a :"), /./],
  ["a factor is transposed", "matmul", put("matmul ", "matmul_transpose_b "), /./],
  [
    "the accumulator is left out",
    "matmul",
    put(
      /%r = (.*)outs\(%c/,
      "%zero = arith.constant 0.0 : f32\n%z = linalg.fill ins(%zero : f32) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>\n%r = $1outs(%z",
    ),
    /gives 1.0 at \[0, 0\], your result gives 0.0/,
  ],
  ["a fill is dropped", "sums", put("outs(%start", "outs(%empty"), /undef/],
  ["the other dimension is reduced", "sums", put("[1]", "[0]"), /gives/],
  ["a maximum is unsigned", "sums", put("maxsi", "maxui"), /gives 0 at .*-1/],
  ["a stride is lost", "slices", put("[1] [2] [2]", "[1] [2] [1]"), /at \[5\] of result 0/],
  ["an offset is lost", "slices", put("%t[4]", "%t[0]"), /result 0/],
  ["a slice is taken after an insertion", "slices", put("%t[0] [%n]", "%r[0] [%n]"), /result 1/],
  [
    "a slice is taken for the whole",
    "slices",
    put(/%head = .*/, "%head = tensor.cast %t : tensor<6xi8> to tensor<?xi8>"),
    /shape 0, your result 6/,
  ],
  ["x + 0 becomes x", "floats", put("return %sum", "return %t"), /gives 0.0 .* gives -0.0/],
  ["x - x becomes 0", "floats", put("%sum, %difference", "%sum, %zero"), /gives nan/],
  ["a division becomes a product", "floats", put("divf %t, %three", "mulf %t, %third"), /result 2/],
  ["an extension loses its sign", "integers", put("extsi", "extui"), /gives -/],
  [
    "a product is promised not to overflow",
    "integers",
    put("%narrow :", "%narrow overflow<nsw> :"),
    /poison/,
  ],
  [
    "a read is said to be in bounds",
    "vectors",
    put("%pad : memref", "%pad {in_bounds = [true]} : memref"),
    /out of bounds/,
  ],
  ["the padding changes", "vectors", put("constant 7", "constant 0"), /gives 7/],
  ["a shuffle is dropped", "vectors", put("return %r", "return %v"), /gives/],
  [
    "a transposition before a print is dropped",
    "prints",
    put("cast %turned", "cast %t"),
    /prints "\[\[.* as line 2/,
  ],
  [
    "a print is dropped",
    "prints",
    put(/vector.print.*/, ""),
    /prints "4\\n" as line 4, your result nothing/,
  ],
  ["a constant global changes", "prints", put("[3, 4]", "[3, 5]"), /"5\\n"/],
  [
    "a struct loses its padding",
    "pointers",
    put("struct<(", "struct<packed ("),
    /leaves .* in p\[\d\]/,
  ],
];

test.each(mistakes)("%s", async (_, name, spoil, message) => {
  expect(await checked(programs[name], spoil(programs[name]))).toMatchObject({
    verdict: "differs",
    summary: expect.stringMatching(message),
  });
});

test.each(Object.entries(programs))(
  "%s agrees with itself, beside a dead constant",
  async (_, text) => {
    const padded = text.replace(/^ *(llvm\.)?return/m, "%unused = arith.constant 1234 : i32\n$&");
    expect(await checked(text, padded)).toMatchObject({ verdict: "agrees" });
  },
);

test("a counterexample is as small as can be, and shows the first element that differs", async () => {
  const { functions } = await checked(
    programs.tiles,
    programs.tiles.replace("(t + 8, n)", "(8, n)"),
  );
  const { arguments: args, difference } = functions[0].counterexample;
  const numbers = args.flatMap(({ value }) => value.match(/[\d.]+/g).map(Number));
  // Nine elements reach the second tile, and one number must differ from another.
  expect(numbers.toSorted()).toEqual([...Array(9).fill(0), 1]);
  expect(difference).toMatchObject({ in: "argument", name: "m", aspect: "value", element: [8] });
});

test("a wrong lowering is caught across the change of signature", async () => {
  const pipeline =
    "builtin.module(one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)";
  const { output } = await run({ ir: programs.matmul, pipeline });
  expect(await checked(programs.matmul, output)).toMatchObject({ verdict: "agrees" });
  expect(await checked(programs.matmul, output.replace("llvm.fadd", "llvm.fsub"))).toMatchObject({
    verdict: "differs",
    functions: [
      {
        counterexample: {
          arguments: [
            { value: "dense<[[1.0]]>" },
            { value: "dense<[[1.0]]>" },
            { value: "dense<[[0.0]]>" },
          ],
        },
      },
    ],
  });
});

test("few enough bits are all tried, which is a proof", async () => {
  const sum = (order) => `func.func @f(%m: memref<2xi4>) -> i4 {
    %a = affine.load %m[0] : memref<2xi4>
    %b = affine.load %m[1] : memref<2xi4>
    %r = arith.addi ${order} : i4
    return %r : i4
  }`;
  const { functions } = await checked(sum("%a, %b"), sum("%b, %a"));
  expect(functions).toMatchObject([{ verdict: "agrees", exhaustive: true, compared: 256 }]);
});

test.each([
  [
    "an address is returned",
    "llvm.func @f() -> i64 {\n%n = llvm.mlir.constant(1 : i64) : i64\n%p = llvm.alloca %n x i8 : (i64) -> !llvm.ptr\n%r = llvm.ptrtoint %p : !llvm.ptr to i64\nllvm.return %r : i64\n}",
    before("%p =", "%q = llvm.alloca %n x i8 : (i64) -> !llvm.ptr"),
    /depends on its addresses/,
  ],
  [
    "the elements change",
    programs.integers,
    (text) => text.replaceAll("i64", "i48"),
    /its type changed/,
  ],
  [
    "the input is never defined",
    programs.stencil.replace("0 to 4", "0 to 5"),
    put("1 to 5", "1 to 4"),
    /undefined in every case.*index 5 is out of bounds.* on line 3/,
  ],
  [
    "the result never ends",
    programs.stencil,
    put("return", "cf.br ^again\n^again:\ncf.br ^again"),
    /the result runs too long/,
  ],
])("the verdict is unknown where %s", async (_, text, change, summary) => {
  expect(await checked(text, change(text))).toMatchObject({
    verdict: "unknown",
    summary: expect.stringMatching(summary),
  });
});
