import { readFileSync } from "node:fs";
import {
  AffineMap,
  Builder,
  Context,
  IntegerAttr,
  Location,
  MLIRError,
  Module,
  Operation,
  OpView,
  StringAttr,
  UnitAttr,
} from "mlir-lab";
import * as affine from "mlir-lab/dialects/affine";
import * as arith from "mlir-lab/dialects/arith";
import * as cf from "mlir-lab/dialects/cf";
import * as func from "mlir-lab/dialects/func";
import * as llvm from "mlir-lab/dialects/llvm";
import * as memref from "mlir-lab/dialects/memref";
import * as scf from "mlir-lab/dialects/scf";
import { describe, expect, test } from "vitest";
import { expectIR, startBuilding } from "../support/building.js";
import { findOp, testContext } from "../support/contexts.js";

const docs = JSON.parse(readFileSync(new URL("../../dist/lib/ods-docs.json", import.meta.url)));

test("every op that ODS defines has a builder, a view and documentation", async () => {
  const { ctx } = await testContext({ engine: "full" });
  for (const name of ctx.dialectNames) ctx.loadDialect(name);
  const withoutOds = ["affine.dma_start", "affine.dma_wait"];
  expect([...Object.keys(docs.ops), ...withoutOds].sort()).toEqual(ctx.operationNames.sort());
  for (const [name, { builder }] of Object.entries(docs.ops)) {
    const [dialect, exported] = builder.split(".");
    const entryPoint = await import(`../../dist/lib/dialects/${dialect}.js`);
    expect(entryPoint[exported], builder).toBeTypeOf("function");
    const View = Object.values(entryPoint).find(({ operationName }) => operationName === name);
    const { operands, attributes, results, successors, regions } = View.definition;
    const accessors = [operands, attributes, results, successors, regions]
      .flat()
      .flatMap(({ accessor }) => accessor ?? []);
    const hidden = accessors.filter(
      (accessor) => accessor in OpView.prototype || ["context", "id"].includes(accessor),
    );
    expect(hidden, name).toEqual([]);
    expect(new Set(accessors).size, name).toBe(accessors.length);
  }
  expect(docs.ops["arith.addi"]).toMatchObject({
    summary: "integer addition operation",
    operands: [{ name: "lhs" }, { name: "rhs" }],
    builder: "arith.addi",
  });
});

describe("builders", () => {
  test("take result types, then operands and attributes, then options", async () => {
    const { b, module } = await startBuilding();
    func.fromFunction(b, "f", ["i32", "f32"], (b, x, y) => {
      const sum = arith.addi(b, x, x, { overflowFlags: ["nsw", "nuw"], attributes: { tag: "a" } });
      const less = arith.cmpi(b, "slt", sum, x);
      const { low } = arith.mulsiExtended(b, x, sum);
      const wide = arith.extsi(b, "i64", arith.select(b, less, low, x));
      return [
        wide,
        arith.mulf(b, y, y, { fastmath: "fast" }),
        llvm.add(b, x, x, { overflowFlags: "nsw" }),
      ];
    });
    expectIR(
      module,
      `func.func @f(%x: i32, %y: f32) -> (i64, f32, i32) {
      %sum = arith.addi %x, %x overflow<nsw, nuw> {tag = "a"} : i32
      %less = arith.cmpi slt, %sum, %x : i32
      %low, %high = arith.mulsi_extended %x, %sum : i32
      %chosen = arith.select %less, %low, %x : i32
      %wide = arith.extsi %chosen : i32 to i64
      %square = arith.mulf %y, %y fastmath<fast> : f32
      %twice = llvm.add %x, %x overflow<nsw> : i32
      return %wide, %square, %twice : i64, f32, i32
    }`,
    );
  });

  test("work out segment sizes, and take successors", async () => {
    const { b, module } = await startBuilding();
    const f = func.fromFunction(b, "f", ["i32", "index"], (b, x, n) => {
      const exit = b.createBlock(b.block.region, ["i32"]);
      const other = b.createBlock(b.block.region);
      memref.alloc(b, "memref<?xf32>", [n], [], { alignment: 16 });
      cf.switch(b, x, [], [[x], []], other, [exit, other], { caseValues: [4, -5] });
      b.within(other, () => cf.br(b, [x], exit));
      b.setInsertionPointToEnd(exit);
      return exit.arguments;
    });
    expectIR(
      module,
      `func.func @f(%x: i32, %n: index) -> i32 {
      %buffer = memref.alloc(%n) {alignment = 16} : memref<?xf32>
      cf.switch %x : i32, [default: ^other, 4: ^exit(%x : i32), -5: ^other]
    ^exit(%result: i32):
      return %result : i32
    ^other:
      cf.br ^exit(%x : i32)
    }`,
    );
    const branch = f.entryBlock.terminator;
    expect(branch.caseOperands.map((list) => list.length)).toEqual([1, 0]);
    expect(branch.defaultDestination).toBe(f.body.blocks[2]);
  });

  test("give regions their arguments and their terminators", async () => {
    const { b, ctx, module } = await startBuilding();
    func.fromFunction(b, "f", ["i32", "index"], (b, x, n) => {
      const loop = scf.while(
        b,
        ["i32"],
        [x],
        (b, y) => [arith.cmpi(b, "ne", y, x), y],
        (b, y) => arith.addi(b, y, y),
      );
      const bounds = [AffineMap.getConstant(ctx, 0), "()[s0] -> (s0)"];
      const total = affine.for(
        b,
        ["index"],
        [],
        [n],
        [n],
        ...bounds,
        2,
        (b, i, sum) => affine.apply(b, "(d0)[s0] -> (d0 + s0)", [i, n]) && sum,
      );
      return scf.indexSwitch(b, ["i32"], total, [7], () => x, [() => loop]);
    });
    expectIR(
      module,
      `func.func @f(%x: i32, %n: index) -> i32 {
      %loop = scf.while (%y = %x) : (i32) -> i32 {
        %differs = arith.cmpi ne, %y, %x : i32
        scf.condition(%differs) %y : i32
      } do {
      ^bb0(%y: i32):
        %twice = arith.addi %y, %y : i32
        scf.yield %twice : i32
      }
      %total = affine.for %i = 0 to %n step 2 iter_args(%sum = %n) -> index {
        %shifted = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%n]
        affine.yield %sum : index
      }
      %chosen = scf.index_switch %total -> i32
      case 7 { scf.yield %loop : i32 }
      default { scf.yield %x : i32 }
      return %chosen : i32
    }`,
    );
  });

  test("use the builder's location unless given one", async () => {
    const { b, ctx } = await startBuilding();
    b.loc = Location.file(ctx, "a.ts", 1, 2);
    const one = arith.constant(b, "i8", 1);
    const two = arith.addi(b, one, one, { loc: Location.file(ctx, "b.ts", 3, 4) });
    expect([one, two].map(({ location }) => String(location))).toEqual([
      'loc("a.ts":1:2)',
      'loc("b.ts":3:4)',
    ]);
  });

  test("do not keep reading a type as unregistered once its dialect is defined", async () => {
    const { b, ctx } = await startBuilding({ allowUnregisteredDialects: true });
    const early = llvm.mlirUndef(b, "!toy.thing").type;
    ctx.loadIRDL("irdl.dialect @toy { irdl.type @thing }");
    expect(llvm.mlirUndef(b, "!toy.thing").type).not.toBe(early);
  });
});

describe("views", () => {
  const text = `func.func @f(%x: i32, %m: memref<?x?xf32>, %i: index) {
    %less = arith.cmpi slt, %x, %x : i32
    %sum = arith.addi %x, %x overflow<nuw> : i32
    %product = llvm.mul %x, %x overflow<nsw, nuw> : i32
    %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
    %part = memref.subview %m[0, 0] [%i, %offset] [1, 1] : memref<?x?xf32> to memref<?x?xf32, strided<[?, 1]>>
    return
  }`;

  test("name the parts of parsed ops", async () => {
    const { ctx } = await testContext();
    const module = Module.parse(ctx, text);
    const [x, m, i] = findOp(module, "func.func").arguments;
    const less = findOp(module, "arith.cmpi");
    expect(less).toBeInstanceOf(arith.CmpIOp);
    expect(less).toBeInstanceOf(Operation);
    expect(less.predicate).toBe("slt");
    expect(less.lhs).toBe(x);
    expect(findOp(module, "arith.addi").overflowFlags).toEqual(["nuw"]);
    expect(findOp(module, "llvm.mul").overflowFlags).toEqual(["nsw", "nuw"]);

    const metadata = findOp(module, "memref.extract_strided_metadata");
    expect(metadata.strides.map(({ resultNumber }) => resultNumber)).toEqual([4, 5]);
    const part = findOp(module, "memref.subview");
    expect([part.source, ...part.offsets, ...part.sizes].map(String)).toEqual(
      [m, i, metadata.offset].map(String),
    );
    expect(part.staticStrides.values).toEqual([1n, 1n]);
  });

  test("set operands and attributes", async () => {
    const { ctx } = await testContext();
    const module = Module.parse(ctx, text);
    const less = findOp(module, "arith.cmpi");
    less.rhs = arith.constant(Builder.before(less), "i32", 3);
    less.predicate = "uge";
    findOp(module, "func.func").symVisibility = "private";
    expect(String(module)).toContain("func.func private @f");
    expect(String(module)).toContain("arith.cmpi uge, %arg0, %c3_i32");
    findOp(module, "func.func").symVisibility = undefined;
    expect(String(module)).toContain("func.func @f");
  });

  test("say what an invalid op lacks, and throw once it is erased", async () => {
    const { b } = await startBuilding();
    const op = b.create("arith.cmpi", { results: ["i1"] });
    expect(() => op.rhs).toThrow("this 'arith.cmpi' is invalid: it has no 'rhs'");
    expect(() => op.predicate).toThrow("it has no 'predicate'");
    op.erase();
    expect(() => op.lhs).toThrow(/erased/);
  });
});

const other = await Context.create();
const foreign = arith.constant(Builder.atEnd(Module.create(other).body), "i32", 1);

describe("misuse throws, and leaves the IR as it was", () => {
  const cyclic = [];
  cyclic.push(cyclic);

  test.each([
    [
      "no builder",
      (_, x) => arith.addi(x, x),
      TypeError,
      /first argument of arith.addi must be a Builder/,
    ],
    [
      "a missing operand",
      (b, x) => arith.addi(b, x),
      TypeError,
      /'rhs' of arith.addi: expected a Value, not undefined/,
    ],
    ["a number as an operand", (b, x) => arith.addi(b, 1, x), TypeError, /'lhs' of arith.addi/],
    ["an operand too many", (b, x) => arith.addi(b, x, x, x), TypeError, /an argument too many/],
    [
      "a misspelt option",
      (b, x) => arith.addi(b, x, x, { overflow: "nsw" }),
      TypeError,
      /no option 'overflow'; it has overflowFlags/,
    ],
    [
      "an unknown case",
      (b, x) => arith.cmpi(b, "lt", x, x),
      RangeError,
      /'predicate' of arith.cmpi: expected one of "eq"/,
    ],
    [
      "an operand of the wrong type",
      (b, x) => arith.addf(b, x, x),
      MLIRError,
      /must be floating-point-like/,
    ],
    ["a missing result type", (b, x) => arith.extsi(b, x), TypeError, /of arith.extsi/],
    ["a misspelt type", (b, x) => arith.extsi(b, "int", x), MLIRError, /invalid type "int"/],
    [
      "two types for one result",
      (b, x) => arith.addi(b, x, x, { results: ["i32", "i32"] }),
      RangeError,
      /one type, not 2/,
    ],
    [
      "an attribute of the wrong kind",
      (b) => memref.alloc(b, "memref<f32>", [], [], { alignment: StringAttr.get(b.context, "a") }),
      MLIRError,
      /not of the kind that it takes as 'alignment'/,
    ],
    [
      "a property of the wrong kind",
      (b, x) => llvm.add(b, x, x, { overflowFlags: UnitAttr.get(b.context) }),
      MLIRError,
      /IntegerOverflowFlagsAttr/,
    ],
    [
      "an attribute given twice",
      (b, x) => arith.cmpi(b, "eq", x, x, { attributes: { predicate: 1 } }),
      MLIRError,
      /two attributes named 'predicate'/,
    ],
    [
      "an attribute that contains itself",
      (b, x) => arith.addi(b, x, x, { attributes: { cyclic } }),
      RangeError,
      /contains itself/,
    ],
    [
      "a value of another context",
      (b, x) => arith.addi(b, x, foreign),
      MLIRError,
      /another context/,
    ],
    [
      "an attribute of another context",
      (b) => arith.constant(b, IntegerAttr.get(foreign.type, 1)),
      MLIRError,
      /another context/,
    ],
    ["a value as a successor", (b, x) => cf.br(b, [], x), TypeError, /expected a Block/],
    [
      "a value as a region",
      (b, x) => scf.executeRegion(b, [], x),
      TypeError,
      /'region' of scf.execute_region: expected a function/,
    ],
    [
      "an async callback",
      (b) => scf.executeRegion(b, [], async () => {}),
      TypeError,
      /cannot be async/,
    ],
    [
      "a callback that returns no value",
      (b) => func.fromFunction(b, "f", [], () => 3),
      TypeError,
      /'body' of func.func: expected a Value/,
    ],
    [
      "a callback that throws",
      (b, x) => func.fromFunction(b, "f", [], (b) => arith.addi(b, x, x) && JSON.parse("{")),
      SyntaxError,
      /JSON/,
    ],
    [
      "a function whose type is none",
      (b) => func.func(b, "f", "i32", () => {}),
      TypeError,
      /must be a function type/,
    ],
  ])("%s", async (_, misuse, Failure, message) => {
    const { b, module } = await startBuilding();
    const x = arith.constant(b, "i32", 1);
    expect(() => misuse(b, x)).toThrow(Failure);
    expect(() => misuse(b, x)).toThrow(message);
    arith.addi(b, x, x);
    expect(module.body.operations.map(({ name }) => name)).toEqual([
      "arith.constant",
      "arith.addi",
    ]);
    expect(x.uses).toHaveLength(2);
  });
});
