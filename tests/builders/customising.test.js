import {
  FloatType,
  IntegerAttr,
  MLIRError,
  Module,
  OpResult,
  OpView,
  StringAttr,
  Type,
} from "mlir-lab";
import * as arith from "mlir-lab/dialects/arith";
import * as func from "mlir-lab/dialects/func";
import * as memref from "mlir-lab/dialects/memref";
import * as scf from "mlir-lab/dialects/scf";
import { describe, expect, test } from "vitest";
import { expectIR, startBuilding } from "../support/building.js";
import { findOp } from "../support/contexts.js";

const tagging = (tag) => (value) => ({ value, tag });

describe("value builders", () => {
  test("wrap results and the arguments of regions, but not what inspection gives", async () => {
    const { b, ctx, module } = await startBuilding();
    class Scalar {
      constructor(value) {
        this.value = value;
      }
      add(other) {
        return arith.addf(b, this, other);
      }
    }
    const one = arith.constant(b, "f64", 1);
    ctx.registerValueBuilder("f64", (value) => new Scalar(value));
    const three = arith.constant(b, "f64", 1).add(one).add(one);
    func.fromFunction(b, "f", ["f64", "index"], (b, x, n) =>
      scf.for(b, n, n, n, [x], (_b, _i, sum) => sum.add(x)),
    );
    expect(three).toBeInstanceOf(Scalar);
    expect(three.value.owner.lhs).toBeInstanceOf(OpResult);
    expectIR(
      module,
      `%one = arith.constant 1.0 : f64
      %0 = arith.constant 1.0 : f64
      %1 = arith.addf %0, %one : f64
      %2 = arith.addf %1, %one : f64
      func.func @f(%x: f64, %n: index) -> f64 {
        %loop = scf.for %i = %n to %n step %n iter_args(%sum = %x) -> f64 {
          %next = arith.addf %sum, %x : f64
          scf.yield %next : f64
        }
        return %loop : f64
      }`,
    );
  });

  test("an exact type wins, then the first RegExp, then the nearest class, whenever registered", async () => {
    const { b, ctx } = await startBuilding();
    const tags = () => ["f64", "f32", "bf16", "i8"].map((type) => arith.constant(b, type, 1).tag);
    expect(tags()).toEqual([undefined, undefined, undefined, undefined]);
    ctx.registerValueBuilder(Type, tagging("any"));
    ctx.registerValueBuilder(FloatType, tagging("float"));
    expect(tags()).toEqual(["float", "float", "float", "any"]);
    ctx.registerValueBuilder(/f\d+/g, tagging("first"));
    ctx.registerValueBuilder(/f32/, tagging("second"));
    expect(tags()).toEqual(["first", "first", "float", "any"]);
    ctx.registerValueBuilder(Type.parse(ctx, "f64"), tagging("exact"));
    ctx.registerValueBuilder(/^i/, tagging("prefix"));
    expect(tags()).toEqual(["exact", "first", "float", "prefix"]);
  });

  test("are found by their key, once only, and in their own context alone", async () => {
    const [{ ctx }, other] = [await startBuilding(), await startBuilding()];
    const builder = tagging("a");
    for (const [key, name] of [
      ["f64", "'f64'"],
      [/^tensor<.*>$/, "^tensor<.*>$"],
      [FloatType, "FloatType"],
    ]) {
      ctx.registerValueBuilder(key, builder);
      expect(ctx.valueBuilderFor(key)).toBe(builder);
      expect(other.ctx.valueBuilderFor(key)).toBeUndefined();
      expect(() => ctx.registerValueBuilder(key, builder)).toThrow(name);
    }
    expect(ctx.valueBuilderFor("tensor<2 x i8>")).toBe(builder);
    expect(ctx.valueBuilderFor("i8")).toBeUndefined();
    expect(() => ctx.registerValueBuilder(Type.parse(ctx, "f64"), builder)).toThrow("'f64'");
    expect(() => ctx.registerValueBuilder(Type.parse(other.ctx, "i1"), builder)).toThrow(
      "another context",
    );
    expect(() => ctx.registerValueBuilder("float", builder)).toThrow(MLIRError);
    expect(() => ctx.registerValueBuilder(Date, builder)).toThrow(TypeError);
    expect(() => ctx.registerValueBuilder("i8")).toThrow(TypeError);
  });

  test("must return something", async () => {
    const { b, ctx } = await startBuilding();
    ctx.registerValueBuilder("i8", () => {});
    expect(() => arith.constant(b, "i8", 1)).toThrow(
      "the value builder for 'i8' returned undefined",
    );
  });
});

describe("attribute builders", () => {
  test("by default, a plain value's type decides", async () => {
    const { b, module } = await startBuilding({ allowUnregisteredDialects: true });
    const op = b.create("toy.op", {
      attributes: { a: 1, b: 0.5, c: [true, "x"], d: { e: -2n }, f: undefined },
    });
    op.attributes.set("g", Type.parse(op.context, "i8"));
    expectIR(
      module,
      '"toy.op"() {a = 1, b = 0.5, c = [true, "x"], d = {e = -2}, g = i8} : () -> ()',
    );
    expect(() => op.attributes.set("h", new Date())).toThrow(
      "'h' of toy.op: a Date is no Attribute",
    );
  });

  test("are chosen by ODS's kind, by class or by typeof", async () => {
    const { b, ctx, module } = await startBuilding();
    const integer = (type, value) => IntegerAttr.get(Type.parse(ctx, type), value);
    ctx.registerAttributeBuilder("I64Attr", (text) => integer("i64", Number.parseInt(text, 16)));
    ctx.registerAttributeBuilder(Date, (date, context) =>
      StringAttr.get(context, String(date.getTime())),
    );
    ctx.registerAttributeBuilder("number", (value) => integer("i16", value));
    memref.alloc(b, "memref<f32>", [], [], {
      alignment: "40",
      attributes: { made: [new Date(5), 6] },
    });
    expectIR(module, '%0 = memref.alloc() {alignment = 64, made = ["5", 6 : i16]} : memref<f32>');
    expect(() => ctx.registerAttributeBuilder("I64Attr", () => {})).toThrow(
      "'I64Attr' is already registered",
    );
    ctx.registerAttributeBuilder("string", (text) => text);
    expect(() => module.operation.attributes.set("a.b", "c")).toThrow("must return an Attribute");
  });
});

describe("extendOpViews", () => {
  const marking = (mark) => (Base) =>
    class extends Base {
      get marks() {
        return [...(super.marks ?? []), mark];
      }
    };

  test("a mixin by name wins over select, which is asked once for each name", async () => {
    const [{ b, ctx }, other] = [await startBuilding(), await startBuilding()];
    const asked = [];
    const select = ({ operationName }) => {
      asked.push(operationName);
      return operationName.endsWith("i") ? marking("selected") : undefined;
    };
    ctx.extendOpViews({ "arith.addi": marking("named") }, { select });
    const x = arith.constant(b, "i8", 1);
    const values = [x, arith.addi(b, x, x), arith.muli(b, x, x), arith.muli(b, x, x)];
    expect(values.map(({ owner }) => owner.marks)).toEqual([
      undefined,
      ["named"],
      ["selected"],
      ["selected"],
    ]);
    expect(asked.filter((name) => name.startsWith("arith"))).toEqual([
      "arith.constant",
      "arith.muli",
    ]);
    expect(values[1].owner).toBeInstanceOf(arith.AddIOp);
    expect(values[1].owner.lhs).toBe(x);
    const y = arith.constant(other.b, "i8", 1);
    expect(arith.addi(other.b, y, y).owner.marks).toBeUndefined();
  });

  test("mixins stack, on hand-written views and on ops already seen too", async () => {
    const { b, ctx } = await startBuilding();
    const loop = scf.for(b, 0, 1, 1, () => {});
    ctx.extendOpViews({ "scf.for": marking(1) });
    ctx.extendOpViews({ "scf.for": marking(2) });
    expect(loop.marks).toEqual([1, 2]);
    expect(loop.inductionVariable.owner.owner).toBe(loop);
  });

  test("an op without ODS gets a view", async () => {
    const { ctx } = await startBuilding();
    ctx.extendOpViews({ "toy.op": marking("toy") });
    ctx.loadIRDL("irdl.dialect @toy { irdl.operation @op }");
    const op = findOp(Module.parse(ctx, '"toy.op"() : () -> ()'), "toy.op");
    expect(op).toBeInstanceOf(OpView);
    expect(op.marks).toEqual(["toy"]);
  });

  test("a bad mixin is refused whole", async () => {
    const { b, ctx } = await startBuilding();
    const mixins = { "arith.constant": marking("good"), "arith.addi": () => class {} };
    expect(() => ctx.extendOpViews(mixins)).toThrow(
      "the mixin for 'arith.addi' must return a class that extends",
    );
    expect(() => ctx.extendOpViews({ "arith.addi": {} })).toThrow(TypeError);
    expect(() => ctx.extendOpViews(null)).toThrow(TypeError);
    expect(arith.constant(b, "i8", 1).owner.marks).toBeUndefined();
  });
});
