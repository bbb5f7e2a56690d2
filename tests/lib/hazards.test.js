// Valid IR on which native MLIR 19 crashes, hangs, or prints garbage.

import { Context, EngineError, Module, PassManager, run } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";

const least = "-9223372036854775808";
const canonicalize = "builtin.module(canonicalize)";

/** A function that returns `%r`. */
const returning = (type, body, args = "") =>
  `func.func @f(${args}) -> ${type} {\n${body}\nreturn %r : ${type}\n}`;

/** In a module's body, which is a graph region, `t.use` keeps `%r` alive. */
const inGraph = (type, body) => `${body}\n"t.use"(%r) : (${type}) -> ()`;

const pair = "!llvm.struct<(i32, i32)>";

describe.each([
  ["the driver", undefined],
  ["canonicalize", canonicalize],
  ["sccp", "builtin.module(sccp)"],
])("%s leaves alone", (_, pipeline) => {
  test.each([
    ["arith.bitcast", returning("f32", "%p = ub.poison : i32\n%r = arith.bitcast %p : i32 to f32")],
    [
      "arith.addui_extended",
      returning(
        "i1",
        "%p = ub.poison : i8\n%s, %r = arith.addui_extended %x, %p : i8, i1",
        "%x: i8",
      ),
    ],
    [
      "arith.extsi",
      returning("i16", "%c = llvm.mlir.constant(-1 : i128) : i8\n%r = arith.extsi %c : i8 to i16"),
    ],
    [
      "llvm.zext",
      returning("i16", "%c = llvm.mlir.constant(-1 : i128) : i8\n%r = llvm.zext %c : i8 to i16"),
    ],
    [
      "tensor.from_elements",
      returning(
        "tensor<1xf32>",
        "%u = llvm.mlir.undef : f32\n%r = tensor.from_elements %u : tensor<1xf32>",
      ),
    ],
    [
      "tensor.extract",
      returning(
        "i32",
        "%t = arith.constant dense_resource<w> : tensor<i32>\n%r = tensor.extract %t[] : tensor<i32>",
      ),
    ],
    [
      "arith.index_cast",
      returning(
        "vector<2xi64>",
        "%c = arith.constant sparse<> : vector<2xindex>\n%r = arith.index_cast %c : vector<2xindex> to vector<2xi64>",
      ),
    ],
    [
      "affine.apply",
      returning(
        "index",
        `%c = arith.constant ${least} : index\n%r = affine.apply affine_map<(d) -> (d floordiv -1)>(%c)`,
      ),
    ],
    [
      "tensor.extract_slice %arg0[%0]",
      returning(
        "tensor<2xf32>",
        "%p = ub.poison : index\n%r = tensor.extract_slice %t[%p] [2] [1] : tensor<8xf32> to tensor<2xf32>",
        "%t: tensor<8xf32>",
      ),
    ],
    [
      "arith.fptosi",
      returning("i0", "%c = arith.constant 0.0 : f32\n%r = arith.fptosi %c : f32 to i0"),
    ],
    [
      "arith.cmpf",
      returning(
        "i1",
        "%c = arith.constant 3.2 : f64\n%f = arith.uitofp %x : i0 to f64\n%r = arith.cmpf oge, %f, %c : f64",
        "%x: i0",
      ),
    ],
    [
      "arith.xori",
      returning("tensor<?xi8>", "%r = arith.xori %x, %x : tensor<?xi8>", "%x: tensor<?xi8>"),
    ],
    [
      "arith.subi %0, %arg0",
      returning(
        "tensor<*xi8>",
        "%d = arith.subi %x, %y : tensor<*xi8>\n%r = arith.subi %d, %x : tensor<*xi8>",
        "%x: tensor<*xi8>, %y: tensor<*xi8>",
      ),
    ],
    [
      "tensor.expand_shape",
      returning(
        "tensor<0xi8>",
        `%c = arith.constant dense<1> : tensor<i8>
        %r = tensor.expand_shape %c [] output_shape [0] : tensor<i8> into tensor<0xi8>`,
      ),
    ],
    [
      "tensor.dim",
      returning(
        "index",
        "%far = arith.constant 2147483648 : index\n%t = tensor.empty(%n) : tensor<?xf32>\n%r = tensor.dim %t, %far : tensor<?xf32>",
        "%n: index",
      ),
    ],
    [
      "affine.load",
      `memref.global constant @g : memref<2xi8> = dense<[1, 2]>
      ${returning("i8", "%g = memref.get_global @g : memref<2xi8>\n%r = affine.load %g[5] : memref<2xi8>")}`,
    ],
    [
      "linalg.transpose",
      `func.func @f(%a: memref<2xf32>, %b: memref<2xf32>) {
        linalg.transpose ins(%a : memref<2xf32>) outs(%b : memref<2xf32>) permutation = [0]
        return
      }`,
    ],
    [
      "max #map",
      `func.func @f() {
        affine.for %i = 8 to 2 {
          affine.for %j = max affine_map<(d) -> (d floordiv 2, 0)>(%i) to 1 { "t.use"(%j) : (index) -> () }
        }
        return
      }`,
    ],
    ["complex.neg %0", inGraph("complex<f32>", "%r = complex.neg %r : complex<f32>")],
    [
      "tensor.dim %0",
      inGraph(
        "index",
        `%first = arith.constant 0 : index
        %t = tensor.empty(%r) : tensor<?xf32>
        %r = tensor.dim %t, %first : tensor<?xf32>`,
      ),
    ],
    [
      "llvm.extractvalue",
      inGraph(
        "i32",
        `%x = "t.make"() : () -> i32
        %a = llvm.insertvalue %x, %b[0] : ${pair}
        %b = llvm.insertvalue %x, %a[0] : ${pair}
        %r = llvm.extractvalue %b[1] : ${pair}`,
      ),
    ],
  ])("%s", async (kept, ir) => {
    const result = await run({ ir, pipeline, options: { allowUnregisteredDialects: true } });
    expect([result.status, result.diagnostics]).toEqual(["ok", []]);
    expect(result.output).toContain(kept);
    expect(runNative("mlir-opt", ["--allow-unregistered-dialect"], result.output).stderr).toBe("");
  });
});

test("a cycle that canonicalize makes, by merging a loop that has become unreachable, ends", async () => {
  const ir = `func.func @f(%s: ${pair}, %x: i32) {
    %false = arith.constant false
    cf.cond_br %false, ^loop(%s : ${pair}), ^exit
  ^loop(%a: ${pair}):
    %b = llvm.insertvalue %x, %a[0] : ${pair}
    %e = llvm.extractvalue %b[1] : ${pair}
    func.call @use(%e) : (i32) -> ()
    cf.br ^latch
  ^latch:
    func.call @use(%x) : (i32) -> ()
    cf.br ^loop(%b : ${pair})
  ^exit:
    return
  }
  func.func private @use(i32)`;
  const { status, output } = await run({ ir, pipeline: canonicalize });
  expect(status).toBe("ok");
  expect(output).toMatch(/%arg1: i32\) \{\n +return\n/);
});

test.each(["1, 7", "-1, 0"])("[%s] is no permutation", async (permutation) => {
  const { status, diagnostics } = await run({
    ir: `func.func @f(%a: memref<2x2xf32>) {
      linalg.transpose ins(%a : memref<2x2xf32>) outs(%a : memref<2x2xf32>) permutation = [${permutation}]
      return
    }`,
  });
  expect([status, diagnostics[0].line]).toEqual(["error", 2]);
  expect(diagnostics[0].message).toContain("permutation is not valid");
});

test("poison still folds where upstream provides for it", async () => {
  const ir = returning("i32", "%p = ub.poison : i32\n%r = arith.addi %x, %p : i32", "%x: i32");
  const { output } = await run({ ir, pipeline: canonicalize });
  expect(`${output}\n`).toBe(runNative("mlir-opt", ["--canonicalize"], ir).stdout);
  expect(output).not.toContain("arith.addi");
});

test("output that would not parse is an error, which keeps the input", async () => {
  const ir = returning(
    "index",
    `%half = arith.constant -4611686018427387904 : index
    %r = affine.apply affine_map<(d)[s] -> (d + s * 2)>(%x)[%half]`,
    "%x: index",
  );
  const { status, output, diagnostics } = await run({ ir, pipeline: canonicalize });
  expect([status, diagnostics[0].line]).toEqual(["error", 3]);
  expect(diagnostics[0].message).toContain(least);
  expect(output).toContain("-4611686018427387904");
});

test("remove-dead-values handles external functions and an scf.if without else", async () => {
  const { status, output } = await run({
    ir: `func.func private @e(i32)
    func.func @f(%c: i1, %x: i32) {
      %live = arith.addi %x, %x : i32
      %dead = arith.muli %x, %x : i32
      scf.if %c { func.call @e(%live) : (i32) -> () }
      return
    }`,
    pipeline: "builtin.module(remove-dead-values)",
  });
  expect(status).toBe("ok");
  expect(output).toMatch(/arith\.addi.*scf\.if.*call @e\(%0\)/s);
  expect(output).not.toContain("arith.muli");
});

describe("what still traps inside upstream", () => {
  // mem2reg divides by the alignment of an i0, which is 0.
  const slot = (name) => `llvm.func @${name}(%v: !llvm.struct<(i8, i0)>) {
    %one = llvm.mlir.constant(1 : i32) : i32
    %dead = llvm.mlir.constant(2 : i32) : i32
    %p = llvm.alloca %one x !llvm.struct<(i8, i0)> : (i32) -> !llvm.ptr
    llvm.store %v, %p : !llvm.struct<(i8, i0)>, !llvm.ptr
    llvm.return
  }`;

  test.each([
    ["builtin.module(cse,mem2reg)", 1, "builtin.module"],
    ["builtin.module(llvm.func(cse,mem2reg))", 2, "llvm.func"],
  ])("%s names the pass, and keeps the IR from just before it", async (pipeline, line, op) => {
    const ir = `module {\n${slot("f")}\n}`;
    const { status, output, diagnostics } = await run({ ir, pipeline });
    expect([status, diagnostics[0].line]).toEqual(["error", line]);
    expect(diagnostics[0].message).toContain(`crashed in pass 'mem2reg', on this '${op}'`);
    expect(`${output}\n`).toBe(runNative("mlir-opt", ["--cse"], ir).stdout);
  });

  // The subtraction reaches the least index, and dividing that by -1 overflows.
  const division = `func.func @f(%x: i32) -> (index, i32) {
    %c = arith.constant -9223372036854775807 : index
    %minus = arith.constant -1 : index
    %r = affine.apply affine_map<(d)[s] -> ((d - 1) floordiv s)>(%c)[%minus]
    %zero = arith.constant 0 : i32
    %same = arith.addi %x, %zero : i32
    return %r, %same : index, i32
  }`;

  test.each([false, true])("a folder is named at its op (trace: %s)", async (trace) => {
    const { status, output, diagnostics } = await run({ ir: division, options: { trace } });
    expect([status, diagnostics[0].line]).toEqual(["error", 4]);
    expect(diagnostics[0].message).toContain("crashed in the folder of 'affine.apply'");
    // The driver goes bottom-up, so the addition was folded before.
    expect(output).toContain("affine.apply");
    expect(output).not.toContain("arith.addi");
  });

  test("a verifier is named at its op", async () => {
    // It divides by m.
    const { status, diagnostics } = await run({
      ir: `func.func @f(%in: tensor<2x6x6x5xf32>, %out: tensor<6x6x1x1x2x5xf32>) {
        %r = linalg.winograd_input_transform m(0) r(3) ins(%in : tensor<2x6x6x5xf32>)
          outs(%out : tensor<6x6x1x1x2x5xf32>) -> tensor<6x6x1x1x2x5xf32>
        return
      }`,
    });
    expect([status, diagnostics[0].line]).toEqual(["error", 2]);
    expect(diagnostics[0].message).toContain(
      "in the verifier of 'linalg.winograd_input_transform'",
    );
  });

  test("the library throws an EngineError with the same facts", async () => {
    const { ctx } = await testContext();
    const module = Module.parse(ctx, division);
    const before = module.toString();
    let error;
    try {
      PassManager.parse(ctx, canonicalize).run(module);
    } catch (thrown) {
      error = thrown;
    }
    expect(error).toBeInstanceOf(EngineError);
    expect(error).toMatchObject({
      failure: "trap",
      culprit: { name: "the folder of 'affine.apply', in pass 'canonicalize'", place: { line: 4 } },
      lastValidIR: before,
    });
    using other = await Context.create();
    expect(Module.parse(other, error.lastValidIR).toString()).toBe(before);
  });
});

test.each([
  ["an op that is no call", `"t.refer"() {callee = @f} : () -> ()`],
  ["an unknown op with a region", `"t.wrap"() ({ "t.end"() : () -> () }) : () -> ()`],
])("remove-dead-values keeps the arguments of a function that %s may use", async (_, user) => {
  const { status, output } = await run({
    ir: `func.func private @f(%unused: i32) { return }\nfunc.func @g() {\n${user}\nreturn\n}`,
    pipeline: "builtin.module(remove-dead-values)",
    options: { allowUnregisteredDialects: true },
  });
  expect([status, output]).toEqual(["ok", expect.stringContaining("@f(%arg0: i32)")]);
});
