// Pairs of a later release's spelling and MLIR 19's for the same thing.

const values = `%t: tensor<4xf32>, %m: memref<4xf32>, %a: tensor<4x4xf32>, %b: tensor<2x4x4xf32>,
  %i: index, %n: i32, %c: i1, %x: f32, %p: !llvm.ptr, %tiles: tensor<2x2xf32>`;

export const inFunction = (ops) => `llvm.func @callee(i32)
func.func @f(${values}) {
  ${ops}
  return
}`;

const maps = (dimensions, ...results) =>
  `indexing_maps = [${results.map((result) => `affine_map<(${dimensions}) -> (${result})>`)}]`;
const A = "tensor<4x4xf32>";
const B = "tensor<2x4x4xf32>";
const binary = `ins(%a, %a : ${A}, ${A}) outs(%a : ${A}) -> ${A}`;
const batched = `ins(%b, %b : ${B}, ${B}) outs(%b : ${B}) -> ${B}`;
const reduced = `ins(%b, %b : ${B}, ${B}) outs(%a : ${A}) -> ${A}`;
const packing =
  "%t inner_dims_pos = [0] inner_tiles = [2] into %tiles : tensor<4xf32> -> tensor<2x2xf32>";
const unpacking =
  "%tiles inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x2xf32> -> tensor<4xf32>";
const mapOver = (inputs, parameters) =>
  `linalg.map ${inputs} outs(%t : tensor<4xf32>) (${parameters}) { linalg.yield %x : f32 }`;
const T = "tensor<4xf32>";
const mapInputs = (count) => `ins(${Array(count).fill("%t")} : ${Array(count).fill(T)})`;
const winograd = (sizes, tile) => `%w = tensor.empty() : tensor<2x3x3x5xf32>
  %o = tensor.empty() : tensor<${tile}x${tile}x5x2xf32>
  linalg.winograd_filter_transform ${sizes} ins(%w : tensor<2x3x3x5xf32>)
    outs(%o : tensor<${tile}x${tile}x5x2xf32>) -> tensor<${tile}x${tile}x5x2xf32>`;
const gep = (flags) =>
  `"llvm.getelementptr"(%p) <{elem_type = i8, ${flags}, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr) -> !llvm.ptr`;

const genericProduct = (name, indexing, type, value) =>
  `"${name}"(${value}, ${value}, ${value}) <{${indexing}, operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%u: f32, %v: f32, %w: f32):
    %0 = arith.mulf %u, %v : f32
    %1 = arith.addf %w, %0 : f32
    linalg.yield %1 : f32
  }) : (${type}, ${type}, ${type}) -> ${type}`;
const products = [
  ["_transpose_a", "k, i", "k, j"],
  ["_transpose_b", "i, k", "j, k"],
].flatMap(([suffix, left, right]) => [
  [
    genericProduct("linalg.matmul", maps("i, j, k", left, right, "i, j"), A, "%a"),
    `linalg.matmul${suffix} ${binary}`,
  ],
  [
    genericProduct(
      "linalg.batch_matmul",
      maps("h, i, j, k", `h, ${left}`, `h, ${right}`, "h, i, j"),
      B,
      "%b",
    ),
    `linalg.batch_matmul${suffix} ${batched}`,
  ],
]);

const operations = [
  ...products,
  [
    genericProduct("linalg.matmul", maps("i, j, k", "i, k", "k, j", "i, j"), A, "%a"),
    `linalg.matmul ${binary}`,
  ],
  [
    `"linalg.pack"(%t, %tiles) <{inner_dims_pos = array<i64: 0>, operandSegmentSizes = array<i32: 1, 1, 0, 0>,
      static_inner_tiles = array<i64: 2>}> : (tensor<4xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>`,
    `tensor.pack ${packing}`,
  ],
  [
    `"linalg.unpack"(%tiles, %t) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: 2>}>
      : (tensor<2x2xf32>, tensor<4xf32>) -> tensor<4xf32>`,
    `tensor.unpack ${unpacking}`,
  ],
  [
    winograd("fmr(F_2_5)", 6).replaceAll("3x3", "5x5"),
    winograd("m(2) r(5)", 6).replaceAll("3x3", "5x5"),
  ],
  ...[
    [2, 3, 4],
    [4, 3, 6],
    [2, 5, 6],
  ].map(([m, r, tile], fmr) => {
    const ours = winograd(`m(${m}) r(${r})`, tile).replaceAll("3x3", `${r}x${r}`);
    const result = `tensor<${tile}x${tile}x5x2xf32>`;
    const generic = `"linalg.winograd_filter_transform"(%w, %o) <{fmr = ${fmr} : i32}>
      : (tensor<2x${r}x${r}x5xf32>, ${result}) -> ${result}`;
    return [ours.replace(/linalg.*/s, generic), ours];
  }),
  [
    '"llvm.inline_asm"() <{asm_string = "nop", constraints = "", tail_call_kind = #llvm.tailcallkind<none>}> : () -> ()',
    'llvm.inline_asm "nop", "" : () -> ()',
  ],
  [
    "bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>",
    "bufferization.to_tensor %m : memref<4xf32>",
  ],
  [
    "bufferization.to_tensor %m restrict // to\n writable {k = 1, l} : memref<4xf32>\n to tensor<4xf32>",
    "bufferization.to_tensor %m restrict writable {k = 1, l} : memref<4xf32>",
  ],
  [
    "bufferization.to_tensor %m writable {} : memref<4xf32> to tensor<4xf32>",
    "bufferization.to_tensor %m writable : memref<4xf32>",
  ],
  [
    "bufferization.to_memref %t : tensor<4xf32> to memref<4xf32, strided<[?], offset: ?>>",
    "bufferization.to_memref %t : memref<4xf32, strided<[?], offset: ?>>",
  ],
  [
    "bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>",
    "bufferization.to_memref %t read_only : memref<4xf32>",
  ],
  ["bufferization.to_buffer %t : memref<4xf32>", "bufferization.to_memref %t : memref<4xf32>"],
  [
    '"bufferization.to_buffer"(%t) <{read_only}> : (tensor<4xf32>) -> memref<4xf32>',
    "bufferization.to_memref %t read_only : memref<4xf32>",
  ],
  [`linalg.pack ${packing}`, `tensor.pack ${packing}`],
  [`linalg.unpack ${unpacking}`, `tensor.unpack ${unpacking}`],
  [`linalg.matmul ${maps("i, j, k", "i, k", "k, j", "i, j")} ${binary}`, `linalg.matmul ${binary}`],
  [
    `linalg.matmul ${maps("d0, d1, d2", "d2, d0", "d2, d1", "d0, d1")} ${binary}`,
    `linalg.matmul_transpose_a ${binary}`,
  ],
  [
    `linalg.contract ${maps("d0, d1, d2", "d0, d2", "d1, d2", "d0, d1")} ${binary}`,
    `linalg.matmul_transpose_b ${binary}`,
  ],
  [
    `linalg.contract ${maps("h, i, j, k", "h, i, k", "h, k, j", "h, i, j")} ${batched}`,
    `linalg.batch_matmul ${batched}`,
  ],
  [
    `linalg.batch_matmul ${maps("h, i, j, k", "h, k, i", "h, k, j", "h, i, j")} ${batched}`,
    `linalg.batch_matmul_transpose_a ${batched}`,
  ],
  [
    `linalg.batch_matmul ${maps("h, i, j, k", "h, i, k", "h, j, k", "h, i, j")} ${batched}`,
    `linalg.batch_matmul_transpose_b ${batched}`,
  ],
  [
    `linalg.contract ${maps("h, i, j, k", "h, i, k", "h, k, j", "i, j")} ${reduced}`,
    `linalg.batch_reduce_matmul ${reduced}`,
  ],
  [`linalg.elementwise kind=#linalg.elementwise_kind<add> ${binary}`, `linalg.add ${binary}`],
  [`linalg.elementwise <max_signed> {k} ${binary}`, `linalg.max {k} ${binary}`],
  [`linalg.elementwise<min_signed> ${binary}`, `linalg.min ${binary}`],
  [
    "linalg.elementwise <exp> ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)",
    "linalg.exp ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)",
  ],
  [mapOver("", "%init: f32"), mapOver("", "")],
  ...["%u: f32", "%u: f32, %v: f32", "%u: f32, %v: f32, %w: f32"].map((parameters, index) => [
    mapOver(mapInputs(index + 1), `${parameters}, %init: f32`),
    mapOver(mapInputs(index + 1), parameters),
  ]),
  [winograd("fmr(F_2_3)", 4), winograd("m(2) r(3)", 4)],
  [winograd("fmr(F_4_3)", 6), winograd("m(4) r(3)", 6)],
  ...[
    "memref.assume_alignment %m, 16 : memref<4xf32>",
    '"memref.assume_alignment"(%m) <{alignment = 16 : i32}> : (memref<4xf32>) -> memref<4xf32>',
  ].map((later) => [
    `%r = ${later}\nmemref.dealloc %r : memref<4xf32>`,
    `%r = memref.cast %m : memref<4xf32> to memref<4xf32>
     memref.assume_alignment %m, 16 : memref<4xf32>
     memref.dealloc %r : memref<4xf32>`,
  ]),
  [
    "memref.alloc() alignment = 64 : memref<4xf32>",
    "memref.alloc() {alignment = 64} : memref<4xf32>",
  ],
  [
    "memref.alloca(%i) alignment = 8 {k} : memref<?xf32>",
    "memref.alloca(%i) {alignment = 8, k} : memref<?xf32>",
  ],
  [
    "memref.load %m[%i] nontemporal(true) : memref<4xf32>",
    "memref.load %m[%i] {nontemporal = true} : memref<4xf32>",
  ],
  [
    `"affine.if"(%i) <{condition = affine_set<(d0) : (d0 >= 0)>}> ({
       %r = "arith.trunci"(%n) <{overflowFlags = #arith.overflow<none>}> : (i32) -> i8
       "affine.yield"() : () -> ()
     }, {}) {k} : (index) -> ()`,
    "affine.if affine_set<(d0) : (d0 >= 0)>(%i) { arith.trunci %n : i32 to i8 } {k}",
  ],
  ['"llvm.trunc"(%n) <{overflowFlags = 0 : i32}> : (i32) -> i8', "llvm.trunc %n : i32 to i8"],
  ...["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"].map((flags, bits) => [
    `"llvm.mul"(%n, %n) <{overflowFlags = ${bits} : i32}> : (i32, i32) -> i32`,
    `llvm.mul %n, %n ${flags} : i32`,
  ]),
  [gep("noWrapFlags = 0 : i32"), "llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i8"],
  [gep("noWrapFlags = 3 : i32"), gep("inbounds")],
  ["llvm.getelementptr inbounds|nusw %p[1] : (!llvm.ptr) -> !llvm.ptr, i8", gep("inbounds")],
  [
    "llvm.load %p <alignment = 4> : !llvm.ptr -> i32",
    "llvm.load %p {alignment = 4} : !llvm.ptr -> i32",
  ],
  [
    "llvm.store %n, %p atomic release <alignment = 4, nontemporal> {k} : i32, !llvm.ptr",
    "llvm.store %n, %p atomic release {alignment = 4, nontemporal, k} : i32, !llvm.ptr",
  ],
  [
    '"llvm.call"(%n) <{callee = @callee, op_bundle_sizes = array<i32>, operandSegmentSizes = array<i32: 1, 0>}> : (i32) -> ()',
    "llvm.call @callee(%n) : (i32) -> ()",
  ],
  [
    'llvm.call_intrinsic "llvm.round"(%x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32',
    'llvm.call_intrinsic "llvm.round"(%x) : (f32) -> f32 {fastmathFlags = #llvm.fastmath<nnan>}',
  ],
  ["llvm.intr.assume %c : i1", '"llvm.intr.assume"(%c) : (i1) -> ()'],
  ["llvm.intr.trap", '"llvm.intr.trap"() : () -> ()'],
  ["llvm.intr.debugtrap {k}", '"llvm.intr.debugtrap"() {k} : () -> ()'],
  [
    "llvm.intr.ubsantrap <{failureKind = 1 : i8}>",
    '"llvm.intr.ubsantrap"() <{failureKind = 1 : i8}> : () -> ()',
  ],
  ["llvm.intr.stepvector : vector<4xi32>", "llvm.intr.experimental.stepvector : vector<4xi32>"],
  ["llvm.intr.lifetime.start %p : !llvm.ptr", "llvm.intr.lifetime.start -1, %p : !llvm.ptr"],
  ['"llvm.intr.lifetime.end"(%p) : (!llvm.ptr) -> ()', "llvm.intr.lifetime.end -1, %p : !llvm.ptr"],
];

const effects = "other = read, argMem = write, inaccessibleMem = none";
const variable =
  '#llvm.di_global_variable_expression<var = <file = <"a" in "b">, line = 1, type = #llvm.di_null_type>, expr = <>>';

export const attributes = [
  [
    '#dlti.dl_spec<!llvm.ptr<270> = dense<32> : vector<4xi64>, "k" = {a = 1}, #dlti.dl_entry<index, 32>>',
    '#dlti.dl_spec<#dlti.dl_entry<!llvm.ptr<270>, dense<32> : vector<4xi64>>, #dlti.dl_entry<"k", {a = 1}>, #dlti.dl_entry<index, 32>>',
  ],
  [
    '#dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : ui32>>',
    '#dlti.target_system_spec<"CPU" : #dlti.target_device_spec<#dlti.dl_entry<"cache", 4096 : ui32>>>',
  ],
  [
    `#llvm.memory_effects<${effects}, errnoMem = read, targetMem0 = none, targetMem1 = none>`,
    `#llvm.memory_effects<${effects}>`,
  ],
  [
    "#llvm.di_composite_type<recId = distinct[0]<>, isRecSelf = true>",
    "#llvm.di_composite_type<tag = DW_TAG_null, recId = distinct[0]<>>",
  ],
  ['loc(fused["a":1:2 to :5, "b":3:4 to 5:6])', 'loc(fused["a":1:2, "b":3:4])'],
  ["vector<4x!llvm.ptr>", "!llvm.vec<4 x ptr>"],
  ["vector<4 x !llvm.ptr<1>>", "!llvm.vec<4 x ptr<1>>"],
  ["vector<[4]x!llvm.ptr>", "!llvm.vec<? x 4 x ptr>"],
];

const constrained = (call) => `pdl.pattern : benefit(1) {
  %op = operation "bufferization.to_buffer"
  ${call}
  rewrite %op with "r"
}`;
const constructors = (list) => `llvm.func @init() { llvm.return }\n${list}`;
const oldConstructors = constructors(
  "llvm.mlir.global_ctors {ctors = [@init], priorities = [0 : i32]}",
);

const invoking = (op) => `llvm.func @callee(i32)
llvm.func @personality(...) -> i32
llvm.func @f(%n: i32) attributes {personality = @personality} {
  ${op}
^normal:
  llvm.return
^unwind:
  %0 = llvm.landingpad cleanup : i32
  llvm.return
}`;

export const modules = [
  [
    invoking(`"llvm.invoke"(%n)[^normal, ^unwind] <{callee = @callee, op_bundle_sizes = array<i32>,
      op_bundle_tags = [], operandSegmentSizes = array<i32: 1, 0, 0, 0>}> : (i32) -> ()`),
    invoking("llvm.invoke @callee(%n) to ^normal unwind ^unwind : (i32) -> ()"),
  ],
  ...operations.map((pair) => pair.map(inFunction)),
  ...attributes.map((pair) => pair.map((text) => `module attributes {my.value = ${text}} {}`)),
  [
    `#a = affine_map<(i, j, k) -> (i, k)>
     #b = affine_map<(i, j, k) -> (j, k)>
     #c = affine_map<(i, j, k) -> (i, j)>
     !T = tensor<4xf32>
     ${inFunction(`linalg.matmul indexing_maps = [#a, #b, #c] ${binary}
       bufferization.to_tensor %m : memref<4xf32> to !T`)}`,
    inFunction(`linalg.matmul_transpose_b ${binary}
       bufferization.to_tensor %m : memref<4xf32>`),
  ],
  [
    "memref.global @g : memref<2xf32> = dense<1.0> alignment = 64",
    "memref.global @g : memref<2xf32> = dense<1.0> {alignment = 64}",
  ],
  [
    constrained('apply_native_constraint "c"(%op : !pdl.operation) is_negated = true'),
    constrained('apply_native_constraint "c"(%op : !pdl.operation) {isNegated = true}'),
  ],
  [
    constrained(
      'pdl.apply_native_constraint "c"(%op : !pdl.operation) is_negated = true : !pdl.type, !pdl.value',
    ),
    constrained(
      'apply_native_constraint "c"(%op : !pdl.operation) : !pdl.type, !pdl.value {isNegated = true}',
    ),
  ],
  [
    constructors(
      "llvm.mlir.global_ctors ctors = [@init], priorities = [0 : i32], data = [#llvm.zero]",
    ),
    oldConstructors,
  ],
  [
    constructors(
      '"llvm.mlir.global_ctors"() <{ctors = [@init], data = [#llvm.zero], priorities = [0 : i32]}> : () -> ()',
    ),
    oldConstructors,
  ],
  [
    `"llvm.func"() <{function_type = !llvm.func<void ()>, memory_effects = #llvm.memory_effects<${effects}>, sym_name = "f"}> ({}) : () -> ()`,
    `llvm.func @f() attributes {memory = #llvm.memory_effects<${effects}>}`,
  ],
  [
    `llvm.mlir.global @g() {dbg_exprs = [${variable}]} : vector<2x!llvm.ptr>`,
    `llvm.mlir.global @g() {dbg_expr = ${variable}} : !llvm.vec<2 x ptr>`,
  ],
];
