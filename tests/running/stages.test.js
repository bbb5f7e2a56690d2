// A program means the same at each stage of its lowering.

import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { executed, onModule } from "./support.js";

const rowSums = `func.func @sums(%t: tensor<2x3xi32>, %count: memref<1xindex>) -> (tensor<2xi32>, i32) {
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<2xi32>
  %start = linalg.fill ins(%zero : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  %sums = linalg.reduce { arith.addi } ins(%t : tensor<2x3xi32>) outs(%start : tensor<2xi32>) dimensions = [1]
  %all = affine.for %i = 0 to 2 iter_args(%sum = %zero) -> i32 {
    %one = tensor.extract %sums[%i] : tensor<2xi32>
    affine.store %i, %count[0] : memref<1xindex>
    %next = arith.addi %sum, %one : i32
    affine.yield %next : i32
  }
  vector.print %all : i32
  return %sums, %all : tensor<2xi32>, i32
}`;

const bufferize = "one-shot-bufferize{bufferize-function-boundaries}";
const withoutLayouts =
  "one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map}";
const toLoops = "convert-linalg-to-loops,lower-affine";
const toLLVM = (options = "") =>
  `${toLoops},convert-scf-to-cf,convert-vector-to-llvm,finalize-memref-to-llvm${options && "{use-aligned-alloc}"},convert-func-to-llvm${options},reconcile-unrealized-casts`;
const prefixesOf = (passes) => passes.split(",").map((_, at, all) => all.slice(0, at + 1).join());

const pipelines = [
  "",
  "one-shot-bufferize",
  "one-shot-bufferize{dialect-filter=linalg allow-unknown-ops}",
  "func-bufferize",
  ...prefixesOf(`${bufferize},${toLLVM()}`),
  `${bufferize},convert-func-to-llvm`,
  `${bufferize},convert-func-to-llvm,${toLoops},convert-scf-to-cf`,
  `${bufferize},convert-arith-to-llvm,finalize-memref-to-llvm`,
  `${withoutLayouts},buffer-results-to-out-params`,
  `${withoutLayouts},${toLLVM("{use-bare-ptr-memref-call-conv}")}`,
  `${bufferize},func.func(llvm-request-c-wrappers),${toLLVM()}`,
];

test.each(pipelines)(
  "after '%s' it takes the same arguments, and checks against the input",
  async (passes) => {
    const exec = { arguments: ["dense<[[1, 2, 3], [4, 5, 6]]>", "dense<9>"] };
    const { status, diagnostics, execution, check } = await run({
      ir: rowSums,
      pipeline: onModule(passes),
      exec,
      check: true,
    });
    expect(status, JSON.stringify(diagnostics)).toBe("ok");
    expect(execution).toMatchObject({
      results: ["dense<[6, 15]>", "21"],
      printed: "21\n",
      memory: [{ name: "count", value: "dense<[1]>" }],
    });
    expect(check.verdict, check.summary).toBe(passes ? "agrees" : "unchanged");
  },
);

test("recursion, several returns and branches may carry tensors", async () => {
  const text = `func.func @doubled(%t: tensor<?xi32>, %times: i32) -> (tensor<?xi32>, tensor<?xi32>) {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %done = arith.cmpi eq, %times, %zero : i32
    cf.cond_br %done, ^end(%t : tensor<?xi32>), ^more
  ^end(%last: tensor<?xi32>):
    return %last, %last : tensor<?xi32>, tensor<?xi32>
  ^more:
    %twice = arith.addi %t, %t : tensor<?xi32>
    %fewer = arith.subi %times, %one : i32
    %r:2 = call @doubled(%twice, %fewer) : (tensor<?xi32>, i32) -> (tensor<?xi32>, tensor<?xi32>)
    return %r#0, %t : tensor<?xi32>, tensor<?xi32>
  }`;
  expect((await executed(text, { arguments: [[1, 3], 4] })).results).toEqual([
    "dense<[16, 48]>",
    "dense<[1, 3]>",
  ]);
});

const unary = (input, output, body) =>
  `func.func @f(%x: ${input}) -> ${output} {\n${body}\nreturn %r : ${output}\n}`;

test.each([
  [
    "tensor.concat",
    unary(
      "tensor<2xi8>",
      "tensor<4xi8>",
      "%r = tensor.concat dim(0) %x, %x : (tensor<2xi8>, tensor<2xi8>) -> tensor<4xi8>",
    ),
    [1, 2],
    "dense<[1, 2, 1, 2]>",
  ],
  [
    "tensor.pack",
    unary(
      "tensor<3xi8>",
      "tensor<2x2xi8>",
      "%pad = arith.constant 9 : i8\n%e = tensor.empty() : tensor<2x2xi8>\n%r = tensor.pack %x padding_value(%pad : i8) inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<3xi8> -> tensor<2x2xi8>",
    ),
    [1, 2, 3],
    "dense<[[1, 2], [3, 9]]>",
  ],
  [
    "tensor.unpack",
    unary(
      "tensor<2x2xi8>",
      "tensor<3xi8>",
      "%e = tensor.empty() : tensor<3xi8>\n%r = tensor.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %e : tensor<2x2xi8> -> tensor<3xi8>",
    ),
    [
      [1, 2],
      [3, 9],
    ],
    "dense<[1, 2, 3]>",
  ],
  [
    "linalg.softmax",
    unary(
      "tensor<1x2xf32>",
      "tensor<1x2xf32>",
      "%r = linalg.softmax dimension(1) ins(%x : tensor<1x2xf32>) outs(%x : tensor<1x2xf32>) -> tensor<1x2xf32>",
    ),
    [[3, 3]],
    "dense<[[0.5, 0.5]]>",
  ],
  [
    "vector.scan",
    unary(
      "vector<3xi8>",
      "vector<3xi8>",
      "%z = arith.constant dense<0> : vector<i8>\n%r, %all = vector.scan <add>, %x, %z {inclusive = true, reduction_dim = 0} : vector<3xi8>, vector<i8>",
    ),
    [1, 2, 3],
    "dense<[1, 3, 6]>",
  ],
  [
    "a masked vector.multi_reduction",
    unary(
      "vector<2x3xi8>",
      "vector<2xi8>",
      "%c2 = arith.constant 2 : index\n%z = arith.constant dense<0> : vector<2xi8>\n%m = vector.create_mask %c2, %c2 : vector<2x3xi1>\n%r = vector.mask %m { vector.multi_reduction <add>, %x, %z [1] : vector<2x3xi8> to vector<2xi8> } : vector<2x3xi1> -> vector<2xi8>",
    ),
    [
      [1, 2, 3],
      [4, 5, 6],
    ],
    "dense<[3, 9]>",
  ],
  [
    "a transfer from a column",
    unary(
      "memref<2xi8, strided<[?]>>",
      "vector<2xi8>",
      "%c0 = arith.constant 0 : index\n%z = arith.constant 0 : i8\n%r = vector.transfer_read %x[%c0], %z : memref<2xi8, strided<[?]>>, vector<2xi8>",
    ),
    [1, 2],
    "dense<[1, 2]>",
  ],
  [
    "a dealloc in another memory space",
    unary(
      "i8",
      "i8",
      "%m = memref.alloc() : memref<i8, 3>\nmemref.store %x, %m[] : memref<i8, 3>\n%r = memref.load %m[] : memref<i8, 3>\nmemref.dealloc %m : memref<i8, 3>",
    ),
    4,
    "4",
  ],
  [
    "vector.flat_transpose",
    unary(
      "vector<6xi8>",
      "vector<6xi8>",
      "%r = vector.flat_transpose %x {rows = 2 : i32, columns = 3 : i32} : vector<6xi8> -> vector<6xi8>",
    ),
    [0, 1, 2, 3, 4, 5],
    "dense<[0, 2, 4, 1, 3, 5]>",
  ],
  [
    "vector.matrix_multiply",
    unary(
      "vector<4xi8>",
      "vector<4xi8>",
      "%r = vector.matrix_multiply %x, %x {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32} : (vector<4xi8>, vector<4xi8>) -> vector<4xi8>",
    ),
    [1, 3, 2, 4],
    "dense<[7, 15, 10, 22]>",
  ],
  [
    "math.tanh beside math.ctlz",
    unary(
      "vector<1x2xi8>",
      "vector<1x2xf32>",
      "%n = math.ctlz %x : vector<1x2xi8>\n%f = arith.uitofp %n : vector<1x2xi8> to vector<1x2xf32>\n%r = math.tanh %f : vector<1x2xf32>",
    ),
    [[-1, 64]],
    "dense<[[0.0, 0.7615942]]>",
  ],
  ["math.ipowi", unary("i32", "i32", "%r = math.ipowi %x, %x : i32"), 5, "3125"],
  [
    "arith.floordivsi",
    unary("i32", "i32", "%c = arith.constant 4 : i32\n%r = arith.floordivsi %x, %c : i32"),
    -5,
    "-2",
  ],
])("%s is run, though no one pass takes it", async (_, text, argument, result) => {
  expect((await executed(text, { arguments: [argument] })).results).toEqual([result]);
});

const offsetsUnder = (attributes) => `module attributes {${attributes}} {
  llvm.func @main() -> !llvm.struct<(i64, i64, i8)> {
    %one = llvm.mlir.constant(1 : i64) : i64
    %p = llvm.alloca %one x !llvm.struct<(i32, i64, ptr, i8)> : (i64) -> !llvm.ptr
    %second = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64, ptr, i8)>
    %last = llvm.getelementptr %p[0, 3] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i64, ptr, i8)>
    llvm.store %one, %second : i64, !llvm.ptr
    %byte = llvm.load %second : !llvm.ptr -> i8
    %start = llvm.ptrtoint %p : !llvm.ptr to i64
    %a = llvm.ptrtoint %second : !llvm.ptr to i64
    %b = llvm.ptrtoint %last : !llvm.ptr to i64
    %x = llvm.sub %a, %start : i64
    %y = llvm.sub %b, %start : i64
    %0 = llvm.mlir.undef : !llvm.struct<(i64, i64, i8)>
    %1 = llvm.insertvalue %x, %0[0] : !llvm.struct<(i64, i64, i8)>
    %2 = llvm.insertvalue %y, %1[1] : !llvm.struct<(i64, i64, i8)>
    %3 = llvm.insertvalue %byte, %2[2] : !llvm.struct<(i64, i64, i8)>
    llvm.return %3 : !llvm.struct<(i64, i64, i8)>
  }
}`;

test.each([
  ["", "[8, 24, 1]"],
  ['llvm.target_triple = "i686-linux-gnu"', "[4, 16, 1]"],
  ['llvm.data_layout = "E-p:16:16-i64:64"', "[8, 18, 0]"],
  [
    "dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i64, dense<32> : vector<2xi64>>, #dlti.dl_entry<!llvm.ptr, dense<32> : vector<3xi64>>>",
    "[4, 16, 1]",
  ],
  ['dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<"dlti.endianness", "big">>', "[8, 24, 0]"],
])("a module with {%s} has its own offsets and order of bytes", async (attributes, result) => {
  expect((await executed(offsetsUnder(attributes))).results).toEqual([result]);
});

test("an index has the width that the module says", async () => {
  const text = `module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32>>} {
    ${unary("tensor<?xindex>", "tensor<?xindex>", "%r = arith.muli %x, %x : tensor<?xindex>")}
  }`;
  expect((await executed(text, { arguments: [[-3, 65536]] })).results).toEqual(["dense<[9, 0]>"]);
});
