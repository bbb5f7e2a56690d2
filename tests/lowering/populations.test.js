import * as lab from "mlir-lab";
import * as lowering from "mlir-lab/lowering";
import { describe, expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";

const { LLVMConversionTarget, LLVMTypeConverter } = lowering;
const populate = { ...lowering };
const fullContext = async (options) => (await testContext({ engine: "full", ...options })).ctx;

function natively(ir, pass) {
  const { stdout, stderr } = runNative("mlir-opt", [`--pass-pipeline=builtin.module(${pass})`], ir);
  expect(stderr).toBe("");
  return stdout.trim();
}

function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("it succeeded");
}

const copying = `func.func @f(%m: memref<4xf32>, %i: index) -> memref<4xf32> {
  %x = memref.load %m[%i] : memref<4xf32>
  %new = memref.alloc() : memref<4xf32>
  memref.store %x, %new[%i] : memref<4xf32>
  return %new : memref<4xf32>
}`;
const unary = (op, type) =>
  `func.func @f(%x: ${type}) -> ${type} { %y = ${op} : ${type}  return %y : ${type} }`;

describe("a set of patterns gives what upstream's pass does", () => {
  test.each([
    ["Arith", "convert-arith-to-llvm", unary("arith.addi %x, %x", "index")],
    [
      "Arith",
      "convert-arith-to-llvm{index-bitwidth=32}",
      unary("arith.addi %x, %x", "index"),
      { indexBitwidth: 32 },
    ],
    ["Complex", "convert-complex-to-llvm", unary("complex.add %x, %x", "complex<f32>")],
    ["ControlFlow", "convert-cf-to-llvm", "func.func @f() { cf.br ^a  ^a: return }"],
    ["FinalizeMemRef", "finalize-memref-to-llvm", copying],
    [
      "FinalizeMemRef",
      "finalize-memref-to-llvm{use-aligned-alloc}",
      copying,
      { useAlignedAlloc: true },
    ],
    [
      "FinalizeMemRef",
      "finalize-memref-to-llvm{use-generic-functions}",
      copying,
      { useGenericFunctions: true },
    ],
    ["Func", "convert-func-to-llvm", copying],
    [
      "Func",
      "convert-func-to-llvm{use-bare-ptr-memref-call-conv}",
      copying,
      { useBarePtrCallConv: true },
    ],
    [
      "Index",
      "convert-index-to-llvm",
      "func.func @f(%x: index) -> index { %y = index.ceildivs %x, %x  return %y : index }",
    ],
    ["Math", "convert-math-to-llvm", unary("math.rsqrt %x", "vector<2x2xf32>")],
    ["UB", "convert-ub-to-llvm", unary("ub.poison", "index")],
    ["Vector", "convert-vector-to-llvm", unary("vector.fma %x, %x, %x", "vector<4xf32>")],
  ])("%s, as %s", async (name, pass, ir, options) => {
    const ctx = await fullContext();
    const module = lab.Module.parse(ctx, ir);
    const patterns = new lab.RewritePatternSet(ctx);
    const converter = new LLVMTypeConverter(ctx, options);
    populate[`populate${name}ToLLVMConversionPatterns`](converter, patterns);
    lab.applyPartialConversion(module, new LLVMConversionTarget(ctx), patterns.freeze());
    expect(module.toString()).toContain("llvm.");
    expect(module.toString().trim()).toBe(natively(ir, pass));
  });

  const loop = (head) => `func.func private @g()
    func.func @f(%n: index) { ${head} { func.call @g() : () -> () }  return }`;

  test.each([
    ["AffineToStdConversion", "lower-affine", "affine.for", loop("affine.for %i = 0 to %n")],
    [
      "SCFToControlFlowConversion",
      "convert-scf-to-cf",
      "scf.for",
      loop("scf.for %i = %n to %n step %n"),
    ],
    [
      "ArithExpandOps",
      "arith-expand",
      "arith.maximumf",
      unary("arith.maximumf %x, %x", "f32")
        .replace("%x: f32", "%x: f32, %z: f32")
        .replace("%x, %x", "%x, %z"),
    ],
    [
      "ComplexToStandardConversion",
      "convert-complex-to-standard",
      "complex.neg",
      unary("complex.neg %x", "complex<f32>"),
    ],
    ["MathToLibmConversion", "convert-math-to-libm", "math.tanh", unary("math.tanh %x", "f32")],
  ])("%s, as %s", async (name, pass, illegal, ir) => {
    const ctx = await fullContext();
    const module = lab.Module.parse(ctx, ir);
    const patterns = new lab.RewritePatternSet(ctx);
    populate[`populate${name}Patterns`](patterns);
    const target = new lab.ConversionTarget(ctx).markUnknownOpDynamicallyLegal(
      (op) => op.name !== illegal && op.name !== "affine.yield",
    );
    lab.applyPartialConversion(module, target, patterns.freeze());
    expect(module.toString().trim()).toBe(natively(ir, pass));
  });

  test.each([
    [
      "ExpandStridedMetadata",
      "memref.collapse_shape",
      "memref.reinterpret_cast",
      `func.func @f(%m: memref<2x2xf32>) -> memref<4xf32> {
        %r = memref.collapse_shape %m [[0, 1]] : memref<2x2xf32> into memref<4xf32>
        return %r : memref<4xf32>
      }`,
    ],
    [
      "VectorToSCFConversion",
      "vector.print",
      "scf.for",
      "func.func @f(%v: vector<4xf32>) { vector.print %v : vector<4xf32>  return }",
    ],
  ])("%s turns %s into %s", async (name, from, to, ir) => {
    const ctx = await fullContext();
    const module = lab.Module.parse(ctx, ir);
    const patterns = new lab.RewritePatternSet(ctx);
    populate[`populate${name}Patterns`](patterns);
    const isShaped = ({ type }) => type instanceof lab.ShapedType;
    const target = new lab.ConversionTarget(ctx).markUnknownOpDynamicallyLegal(
      (op) => op.name !== from || !op.operands.some(isShaped),
    );
    lab.applyFullConversion(module, target, patterns.freeze());
    expect(module.toString()).toContain(to);
  });
});

describe("an LLVMTypeConverter", () => {
  test.each([
    ["index", "i64"],
    ["ui8", "i8"],
    ["complex<f32>", "!llvm.struct<(f32, f32)>"],
    ["vector<2x4xindex>", "!llvm.array<2 x vector<4xi64>>"],
    ["memref<?xf32>", "!llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>"],
    ["tensor<f32>", "null"],
  ])("turns %s into %s", async (from, to) => {
    expect(`${new LLVMTypeConverter(await fullContext()).convertType(from)}`).toBe(to);
  });

  test("asks what was added first, also for the parts of a type", async () => {
    const converter = new LLVMTypeConverter(await fullContext()).addConversion((type) =>
      `${type}` === "f16" ? "f32" : `${type}` === "f64" ? false : null,
    );
    expect(`${converter.convertType("complex<f16>")}`).toBe("!llvm.struct<(f32, f32)>");
    expect(converter.convertType("memref<f64>")).toBeNull();
  });

  test("serves upstream's patterns and one's own alike", async () => {
    const ctx = await fullContext({ allowUnregisteredDialects: true });
    const module = lab.Module.parse(
      ctx,
      `func.func @f(%x: !my.int) -> !my.int {
        %y = "my.twice"(%x) : (!my.int) -> !my.int
        return %y : !my.int
      }`,
    );
    const typeConverter = new LLVMTypeConverter(ctx).addConversion((type) =>
      `${type}` === "!my.int" ? "i32" : null,
    );
    const twice = (op, { operands: [x] }, rewriter) => {
      rewriter.replaceOp(op, rewriter.create("arith.addi", { operands: [x, x] }));
      return true;
    };
    const patterns = new lab.RewritePatternSet(ctx).addConversion("my.twice", twice, {
      typeConverter,
    });
    lowering.populateArithToLLVMConversionPatterns(typeConverter, patterns);
    lowering.populateFuncToLLVMConversionPatterns(typeConverter, patterns);
    const target = new LLVMConversionTarget(ctx).addLegalOp("builtin.module");
    lab.applyFullConversion(module, target, patterns.freeze());
    expect(module.toString().trim()).toBe(
      natively(unary("arith.addi %x, %x", "i32"), "convert-arith-to-llvm,convert-func-to-llvm"),
    );
  });
});

describe("mistakes", () => {
  async function setUp(ir = copying) {
    const ctx = await fullContext();
    const converter = new LLVMTypeConverter(ctx);
    const patterns = new lab.RewritePatternSet(ctx);
    lowering.populateFuncToLLVMConversionPatterns(converter, patterns);
    const target = new LLVMConversionTarget(ctx).addLegalOp("builtin.module");
    const module = lab.Module.parse(ctx, ir);
    const before = module.toString();
    const failure = () => {
      const error = errorOf(() => lab.applyFullConversion(module, target, patterns.freeze()));
      expect(module.toString()).toBe(before);
      return error;
    };
    return { converter, patterns, module, failure };
  }

  test("a set that is missing leaves the module as it was, and names the op", async () => {
    expect((await setUp()).failure().message).toMatch(
      /no pattern.*'memref.load'|'memref.load'.*no pattern/s,
    );
  });

  test("an invalid op is kept from upstream's patterns, and its pattern is named", async () => {
    const { converter, patterns, failure } = await setUp();
    lowering.populateFinalizeMemRefToLLVMConversionPatterns(converter, patterns);
    const dropIndex = (op, _, rewriter) => {
      if (op.operands.length < 2) return false;
      const options = { operands: [op.operands[0]], results: ["f32"] };
      rewriter.replaceOp(op, rewriter.create("memref.load", options));
      return true;
    };
    patterns.addConversion("memref.load", dropIndex, { benefit: 2 });
    expect(failure().message).toMatch(/pattern 'dropIndex' leaves invalid IR.*number of indices/);
  });

  test("a type conversion that throws inside upstream's pattern is an error", async () => {
    const { converter, failure } = await setUp();
    converter.addConversion((type) => {
      if (`${type}` === "f32") throw new Error("no floats");
    });
    expect(failure().message).toContain("no floats");
  });

  test("the greedy driver refuses the patterns", async () => {
    const { patterns, module } = await setUp();
    expect(() => lab.applyPatternsGreedily(module, patterns.freeze())).toThrow(
      "cannot apply those of populateFuncToLLVMConversionPatterns",
    );
  });

  test("the small engine says how to get the full one", async () => {
    const { ctx } = await testContext();
    expect(() => new LLVMTypeConverter(ctx)).toThrow('engine: "full"');
    const patterns = new lab.RewritePatternSet(ctx);
    expect(() => lowering.populateArithExpandOpsPatterns(patterns)).toThrow('engine: "full"');
  });

  test("the arguments the other way round are refused", async () => {
    const { converter, patterns } = await setUp();
    expect(() => lowering.populateArithToLLVMConversionPatterns(patterns, converter)).toThrow(
      "takes an LLVMTypeConverter first",
    );
  });
});

test("a job's script gets the full engine by importing the lowerings", async () => {
  const ir = unary("arith.addi %x, %x", "i32");
  const script = `import { LLVMTypeConverter, populateArithToLLVMConversionPatterns } from "mlir-lab/lowering";
    export default ({ ctx, patterns }) =>
      populateArithToLLVMConversionPatterns(new LLVMTypeConverter(ctx), patterns);`;
  const options = { driver: "partial", legal: ["llvm"] };
  const { diagnostics, output } = await lab.run({ ir, script, options });
  expect(diagnostics).toEqual([]);
  expect(output.trim()).toBe(natively(ir, "convert-arith-to-llvm"));
});
