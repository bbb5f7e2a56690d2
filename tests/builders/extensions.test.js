import {
  Attribute,
  applyPatternsGreedily,
  Builder,
  IntegerAttr,
  IntegerType,
  MLIRError,
  Module,
  PDLModule,
  RewritePatternSet,
  run,
} from "mlir-lab";
import * as affine from "mlir-lab/dialects/affine";
import * as arith from "mlir-lab/dialects/arith";
import * as func from "mlir-lab/dialects/func";
import * as irdl from "mlir-lab/dialects/irdl";
import * as memref from "mlir-lab/dialects/memref";
import * as pdl from "mlir-lab/dialects/pdl";
import * as scf from "mlir-lab/dialects/scf";
import * as tensor from "mlir-lab/dialects/tensor";
import { describe, expect, test } from "vitest";
import { expectIR, startBuilding } from "../support/building.js";
import { testContext } from "../support/contexts.js";

test("tensor.empty takes static, dynamic, mixed and no sizes", async () => {
  const { b, module } = await startBuilding();
  func.fromFunction(b, "sizes", ["index", "index"], (b, d0, d1) =>
    [[3, 0n], [d0, d1], [d0, 4, d1], []].map((sizes) => tensor.empty(b, sizes, "f32")),
  );
  expectIR(
    module,
    `func.func @sizes(%d0: index, %d1: index)
      -> (tensor<3x0xf32>, tensor<?x?xf32>, tensor<?x4x?xf32>, tensor<f32>) {
    %0 = tensor.empty() : tensor<3x0xf32>
    %1 = tensor.empty(%d0, %d1) : tensor<?x?xf32>
    %2 = tensor.empty(%d0, %d1) : tensor<?x4x?xf32>
    %3 = tensor.empty() : tensor<f32>
    return %0, %1, %2, %3 : tensor<3x0xf32>, tensor<?x?xf32>, tensor<?x4x?xf32>, tensor<f32>
  }`,
  );
  expect(() => tensor.empty(b, [-1], "f32")).toThrow(RangeError);
  expect(() => tensor.empty(b, [1.5], "f32")).toThrow(RangeError);
  expect(() => tensor.empty(b, ["?"], "f32")).toThrow(TypeError);
  expect(() => tensor.empty(b, [1], "(i1) -> i1")).toThrow(MLIRError);
});

test("arith.constant makes scalars, splats and dense elements", async () => {
  const { b, ctx, module } = await startBuilding();
  const one = arith.constant(b, "f64", 1);
  arith.constant(b, "i1", true);
  arith.constant(b, "index", 2);
  arith.constant(b, "i128", 2n ** 100n);
  arith.constant(b, "vector<2xi8>", -1);
  arith.constant(b, "tensor<2x2xf32>", new Float32Array([1, 2, 3, 4]));
  arith.constant(b, Attribute.parse(ctx, "7 : i16"));
  expectIR(
    module,
    `%0 = arith.constant 1.0 : f64
    %1 = arith.constant true
    %2 = arith.constant 2 : index
    %3 = arith.constant 1267650600228229401496703205376 : i128
    %4 = arith.constant dense<-1> : vector<2xi8>
    %5 = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
    %6 = arith.constant 7 : i16`,
  );
  expect(one.owner).toBeInstanceOf(arith.ConstantOp);
  expect(one.owner.value.value).toBe(1);
  expect(() => arith.constant(b, "i8", 256)).toThrow(RangeError);
  expect(arith.constant(b, "i8", 257, { wrap: true }).owner.value.value).toBe(1n);
  expect(() => arith.constant(b, "i8", 0.5)).toThrow(RangeError);
  expect(() => arith.constant(b, "f32", "1")).toThrow(TypeError);
  expect(() => arith.constant(b, "f32", one.owner.value)).toThrow("is not of type f32");
  expect(() => arith.constant(b, "tensor<3xi8>", [1, 2])).toThrow(RangeError);
});

test("func.fromFunction returns none, one or several values, and can be called", async () => {
  const { b, module } = await startBuilding();
  const swap = func.fromFunction(b, "swap", ["i1", "f32"], (_, x, y) => [y, x], {
    symVisibility: "private",
  });
  func.fromFunction(b, "nothing", [], () => {});
  func.fromFunction(b, "explicit", ["i1"], (b, x) => func.return(b, [x]));
  func.func(b, "declared", "() -> i1", undefined, { symVisibility: "private" });
  func.fromFunction(b, "calls", ["f32"], (b, y) =>
    func.call(b, swap, [func.call(b, ["i1"], "declared"), y]),
  );
  expectIR(
    module,
    `func.func private @swap(%x: i1, %y: f32) -> (f32, i1) { return %y, %x : f32, i1 }
    func.func @nothing() { return }
    func.func @explicit(%x: i1) -> i1 { return %x : i1 }
    func.func private @declared() -> i1
    func.func @calls(%y: f32) -> (f32, i1) {
      %x = call @declared() : () -> i1
      %0:2 = call @swap(%x, %y) : (i1, f32) -> (f32, i1)
      return %0#0, %0#1 : f32, i1
    }`,
  );
});

test("scf.for and scf.if infer their results", async () => {
  const { b, module } = await startBuilding();
  func.fromFunction(b, "f", ["i32", "i1", "memref<4xi32>"], (b, n, flag, buffer) => {
    const loop = scf.for(b, 0, n, 1, [n], (b, i, sum) =>
      scf.if(
        b,
        flag,
        (b) => arith.addi(b, sum, i),
        () => sum,
      ),
    );
    expect(loop.inductionVariable.argNumber).toBe(0);
    scf.for(b, 0, 4, 2, (b, i) => scf.if(b, flag, (b) => memref.store(b, loop, buffer, [i])));
  });
  expectIR(
    module,
    `func.func @f(%n: i32, %flag: i1, %buffer: memref<4xi32>) {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %loop = scf.for %i = %zero to %n step %one iter_args(%sum = %n) -> i32 : i32 {
      %next = scf.if %flag -> i32 {
        %more = arith.addi %sum, %i : i32
        scf.yield %more : i32
      } else {
        scf.yield %sum : i32
      }
      scf.yield %next : i32
    }
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c2 = arith.constant 2 : index
    scf.for %i = %c0 to %c4 step %c2 {
      scf.if %flag { memref.store %loop, %buffer[%i] : memref<4xi32> }
    }
    return
  }`,
  );
});

test("an scf.if with values but no else, or a loop that fails, leaves nothing behind", async () => {
  const { b, module } = await startBuilding();
  const flag = arith.constant(b, "i1", true);
  expect(() => scf.if(b, flag, () => flag)).toThrow("needs an 'elseBody'");
  expect(() => scf.for(b, 0, 1.5, 1, () => {})).toThrow(RangeError);
  expect(() => scf.for(b, 0, 4, 1, () => "text")).toThrow(TypeError);
  expect(module.body.operations).toHaveLength(1);
});

test("affine's DMA ops, which have no ODS, have builders too", async () => {
  const { b, module } = await startBuilding();
  func.fromFunction(b, "f", ["memref<8xf32>", "memref<i32>", "index"], (b, memref, flag, n) => {
    const tag = { memref: flag, indices: [] };
    const later = { memref, indices: [n], map: "(i) -> (i + 4)" };
    affine.dmaStart(b, { memref, indices: [n] }, later, tag, n, {
      stride: n,
      elementsPerStride: n,
    });
    affine.dmaWait(b, tag, n);
    expect(() => affine.dmaWait(b, { ...later, indices: [] }, n)).toThrow(
      "does not take 0 indices",
    );
  });
  expectIR(
    module,
    `func.func @f(%m: memref<8xf32>, %tag: memref<i32>, %n: index) {
    affine.dma_start %m[%n], %m[%n + 4], %tag[], %n, %n, %n : memref<8xf32>, memref<8xf32>, memref<i32>
    affine.dma_wait %tag[], %n : memref<i32>
    return
  }`,
  );
});

test("a rewriter builds too, regions included", async () => {
  const { ctx } = await testContext();
  const module = Module.parse(
    ctx,
    `func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
    %0 = arith.select %c, %x, %y : i32
    return %0 : i32
  }`,
  );
  const patterns = new RewritePatternSet(ctx).add("arith.select", (op, rewriter) => {
    const square = (b) => arith.muli(b, op.trueValue, op.trueValue);
    rewriter.replaceOp(
      op,
      scf.if(rewriter, op.condition, square, () => op.falseValue),
    );
    return true;
  });
  const { steps } = applyPatternsGreedily(module, patterns.freeze(), { trace: true });
  expect(steps.map(({ kind }) => kind)).toEqual(["pattern"]);
  expectIR(
    module,
    `func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
    %0 = scf.if %c -> i32 {
      %square = arith.muli %x, %x : i32
      scf.yield %square : i32
    } else {
      scf.yield %y : i32
    }
    return %0 : i32
  }`,
  );
});

describe("dialects and patterns without text", () => {
  function defineMyInt(b) {
    irdl.dialect(b, "myint", (b) => {
      irdl.operation(b, "constant", (b) => {
        irdl.attributes(b, { value: irdl.base(b, "#builtin.integer") });
        irdl.results(b, [irdl.is(b, "i32")]);
      });
      irdl.operation(b, "add", (b) => {
        const i32 = irdl.is(b, "i32");
        irdl.operands(b, [i32, i32]);
        irdl.results(b, [i32]);
      });
    });
  }

  function defineFold(b) {
    pdl.pattern(
      b,
      1,
      (b) => {
        const types = [pdl.type(b, "i32")];
        const values = [pdl.attribute(b), pdl.attribute(b)];
        const constant = (value) =>
          pdl.operation(b, "myint.constant", { attributes: { value }, types });
        const operands = values.map((value) => pdl.result(b, constant(value), 0));
        const add = pdl.operation(b, "myint.add", { operands, types });
        pdl.rewrite(b, add, (b) => {
          const sum = pdl.applyNativeRewrite(b, ["!pdl.attribute"], "add_fold", values);
          pdl.replace(b, add, constant(sum));
        });
      },
      { symName: "FoldAdd" },
    );
  }

  test("myint folds (2 + 3) + 3", async () => {
    const { b, ctx, module: dialect } = await startBuilding();
    defineMyInt(b);
    ctx.loadIRDL(dialect);
    const patterns = new PDLModule(Module.create(ctx));
    defineFold(Builder.atEnd(patterns.module.body));
    patterns.registerRewriteFunction("add_fold", (_, x, y) =>
      IntegerAttr.get(IntegerType.getSignless(ctx, 32), x.value + y.value),
    );
    const module = Module.parse(
      ctx,
      `
      %two = "myint.constant"() {value = 2} : () -> i32
      %three = "myint.constant"() {value = 3} : () -> i32
      %five = "myint.add"(%two, %three) : (i32, i32) -> i32
      %eight = "myint.add"(%five, %three) : (i32, i32) -> i32`,
    );
    applyPatternsGreedily(module, patterns.freeze());
    expect(String(module)).toContain('"myint.constant"() {value = 8 : i32}');
    expect(String(module)).not.toContain("myint.add");
  });

  test("IRDL: types, variadicity and references", async () => {
    const { b, module } = await startBuilding();
    irdl.dialect(b, "toy", (b) => {
      const box = irdl.type(b, "box", (b) => irdl.parameters(b, [irdl.any(b)]));
      irdl.operation(b, "pack", (b) => {
        const number = irdl.anyOf(b, [irdl.is(b, "i8"), irdl.base(b, ["toy", "box"])]);
        irdl.operands(b, [{ optional: number }, { variadic: number }]);
        irdl.results(b, [irdl.parametric(b, box, [number])]);
      });
    });
    expectIR(
      module,
      `irdl.dialect @toy {
      irdl.type @box { %0 = irdl.any  irdl.parameters(%0) }
      irdl.operation @pack {
        %0 = irdl.is i8
        %1 = irdl.base @toy::@box
        %2 = irdl.any_of(%0, %1)
        irdl.operands(optional %2, variadic %2)
        %3 = irdl.parametric @toy::@box<%2>
        irdl.results(%3)
      }
    }`,
    );
  });

  test("PDL: ranges, values as replacements and rewrite functions", async () => {
    const { b, module } = await startBuilding();
    pdl.pattern(b, 2, (b) => {
      const x = pdl.operand(b, pdl.type(b));
      const root = pdl.operation(b, undefined, {
        operands: [x, pdl.operands(b)],
        types: pdl.types(b, ["i1"]),
      });
      pdl.rewrite(b, root, (b) => pdl.replace(b, root, x));
    });
    pdl.pattern(b, 0, (b) => pdl.rewrite(b, pdl.operation(b, "a.b"), "mine"));
    expectIR(
      module,
      `pdl.pattern : benefit(2) {
      %type = type
      %x = operand : %type
      %rest = operands
      %types = types : [i1]
      %root = operation(%x, %rest : !pdl.value, !pdl.range<value>) -> (%types : !pdl.range<type>)
      rewrite %root { replace %root with (%x : !pdl.value) }
    }
    pdl.pattern : benefit(0) {
      %root = operation "a.b"
      rewrite %root with "mine"
    }`,
    );
  });
});

test("a job's script can import the dialects", async () => {
  const { status, output } = await run({
    ir: "func.func @f(%x: i32) -> i32 { %0 = arith.addi %x, %x : i32  return %0 : i32 }",
    script: `import * as affine from "mlir-lab/dialects/affine";
import * as arith from "mlir-lab/dialects/arith";
      export default ({ patterns }) => patterns.add("arith.addi", (op: arith.AddIOp, rewriter) => {
        rewriter.replaceOp(op, arith.shli(rewriter, op.lhs, arith.constant(rewriter, "i32", 1)));
        return true;
      });`,
  });
  expect(status).toBe("ok");
  expect(output).toContain("arith.shli %arg0, %c1_i32 : i32");
});
