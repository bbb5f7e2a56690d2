import { Attribute, Builder, DialectRegistry, Module, Type } from "mlir-lab";
import * as irdl from "mlir-lab/dialects/irdl";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { thrownBy } from "../support/rewriting.js";

async function loaded(...dialects) {
  const { ctx } = await testContext();
  for (const dialect of dialects) ctx.loadIRDL(dialect);
  return ctx;
}

/** The body of the op is on line 4. */
const defining = (body) => `irdl.dialect @d {
  irdl.type @box { %t = irdl.any irdl.parameters(content: %t) }
  irdl.operation @op { %t = irdl.any %r = irdl.region
    ${body}
  }
}`;

const named = `irdl.dialect @d {
  irdl.type @box { %t = irdl.any irdl.parameters(content: %t) }
  irdl.operation @op {
    %any = irdl.any
    %t = irdl.parametric @box<%any>
    %r = irdl.region
    irdl.operands(variadic: %t, "the rest": variadic %t)
    irdl.results(i32: single %any, optional: optional %any)
    irdl.regions(then: %r)
  }
}`;

test("named lists print as text that native MLIR 19 reads, and that keeps the names", async () => {
  const ctx = await loaded();
  const printed = Module.parse(ctx, named).toString();
  expect(printed).toContain('irdl.operands(%1, variadic %1) {names = ["variadic", "the rest"]}');
  expect(printed).toContain("irdl.parametric @d::@box<%0>");
  expect(runNative("mlir-opt", [], printed).stdout.trim()).toBe(printed.trim());
  expect(Module.parse(ctx, printed).toString()).toBe(printed);
});

test("the generic form may hold names as properties, and may lack variadicities", async () => {
  const ctx = await loaded(`"irdl.dialect"() <{sym_name = "d"}> ({
    "irdl.type"() <{sym_name = "box"}> ({
      %0 = "irdl.any"() : () -> !irdl.attribute
      "irdl.parameters"(%0) <{names = ["content"]}> : (!irdl.attribute) -> ()
    }) : () -> ()
    "irdl.operation"() <{sym_name = "op"}> ({
      %0 = "irdl.any"() : () -> !irdl.attribute
      %1 = "irdl.region"() : () -> !irdl.region
      "irdl.operands"(%0) <{names = ["xs"], variadicity = #irdl<variadicity_array[ variadic]>}> : (!irdl.attribute) -> ()
      "irdl.results"(%0) <{names = ["out"]}> : (!irdl.attribute) -> ()
      "irdl.regions"(%1) <{names = ["body"]}> : (!irdl.region) -> ()
    }) : () -> ()
  }) : () -> ()`);
  const [op] = Module.parse(ctx, '%x = "d.op"() ({}) : () -> !d.box<i8>').body.operations;
  expect(op.xs).toEqual([]);
  expect(op.body).toBe(op.regions[0]);
  expect(String(op.out.type.content)).toBe("i8");
});

test.each([
  ["irdl.base @box", "a reference without its dialect"],
  ["irdl.parametric @box<%t>", "the same with parameters"],
  ['irdl.base "!d.box"', "the name of a type in the same file"],
])("%s takes that type and no other: %s", async (constraint) => {
  const ctx = await loaded(defining(`%c = ${constraint} irdl.results(%c) irdl.regions(%r)`));
  expect(() => Module.parse(ctx, '"d.op"() ({}) : () -> !d.box<i8>')).not.toThrow();
  expect(() => Module.parse(ctx, '"d.op"() ({}) : () -> i8')).toThrow(/expected base type 'd.box'/);
});

test("a reference without its dialect finds a type that is called as the dialect is", async () => {
  const ctx = await loaded(`irdl.dialect @poly {
    irdl.type @poly
    irdl.operation @zero { %p = irdl.parametric @poly<> irdl.results(%p) }
  }`);
  expect(() => Module.parse(ctx, '"poly.zero"() : () -> !poly.poly')).not.toThrow();
});

test("irdl.base reaches a dialect from an earlier file", async () => {
  const user =
    "irdl.dialect @e { irdl.operation @op { %b = irdl.base @d::@box irdl.results(%b) } }";
  const ctx = await loaded(defining(""), user);
  expect(() => Module.parse(ctx, '"e.op"() : () -> !d.box<i8>')).not.toThrow();
  expect(() => Module.parse(ctx, '"e.op"() : () -> i8')).toThrow(/expected base type 'd.box'/);
});

test("the sigils of tblgen-to-irdl, and a later name for dense attributes, are understood", async () => {
  const ctx = await loaded(`irdl.dialect @d {
    irdl.type @"!token"
    irdl.attribute @"#flag"
    irdl.operation @op {
      %token = irdl.base @d::@"!token"
      %flag = irdl.base @d::@"#flag"
      %dense = irdl.base "#builtin.dense_typed_elements"
      irdl.attributes {"flag" = %flag, "data" = %dense}
      irdl.results(out: %token)
    }
  }`);
  const using = (data) => `"d.op"() {flag = #d.flag, data = ${data}} : () -> !d.token`;
  expect(() => Module.parse(ctx, using("dense<1> : tensor<2xi8>"))).not.toThrow();
  expect(() => Module.parse(ctx, using("1"))).toThrow(/expected base attribute/);
});

test.each([
  ["irdl.operands(a: %t, %t)", "%t)", /name all of them, or none/],
  ["irdl.operands(a %t)", "a %t", /written 'name: %t'/],
  ["irdl.operands(a: varadic %t)", "varadic", /expected 'optional', 'variadic'/],
  ["irdl.regions(a: variadic %r)", "variadic", /only operands and results/],
  ["irdl.results(a: %t, a: %t)", "irdl.results", /two entries with the name "a"/],
  ['irdl.operands(%t) {names = ["a", "b"]}', "irdl.operands", /1 constraint, but its names/],
  ["irdl.operands(%t) {names = [1]}", "irdl.operands", /cannot be the name/],
  ["irdl.operands(long_name: %t, other: %missing)", "%missing", /undeclared SSA value/],
  ["%b = irdl.base @bocks", "irdl.base", /'@bocks' not found/],
  ["%b = irdl.any_of(%t)", "irdl.any_of", /none may be irdl.any/],
  ['%b = irdl.base "!builtin.string"', "irdl.base", /write "#builtin.string"/],
  ['%b = irdl.base "!builtin.token"', "irdl.base", /this is MLIR 19/],
  ["%b = irdl.is !d.box<i8>", "irdl.is", /irdl.base @d::@box.*irdl.parametric @d::@box</s],
  ["%b = irdl.is tensor<2x!d.bit>", "irdl.is", /define it in this dialect: `irdl.type @bit`/],
  ["%b = irdl.is !other.bit", "irdl.is", /dialect 'other', which is not here/],
])("%s is refused at its place, and nothing loads", async (body, place, message) => {
  const ctx = await loaded();
  const error = thrownBy(() => ctx.loadIRDL(defining(body)));
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain("allowUnregisteredDialects()");
  expect(error.diagnostics[0]).toMatchObject({ line: 4, column: 5 + body.lastIndexOf(place) });
  expect(ctx.dialectNames).not.toContain("d");
});

test("named regions are checked in the order of their list", async () => {
  const ctx = await loaded(defining("%one = irdl.region(%t) irdl.regions(a: %one, b: %r, c: %r)"));
  const taking = "{ ^entry(%x: i8): llvm.unreachable }";
  expect(() => Module.parse(ctx, `"d.op"() (${taking}, {}, {}) : () -> ()`)).not.toThrow();
  expect(() => Module.parse(ctx, `"d.op"() ({}, ${taking}, {}) : () -> ()`)).toThrow(
    "expected region 0 to have 1 arguments",
  );
});

test("an operand and a result may share a name, as in xDSL", async () => {
  const ctx = await loaded(defining("irdl.operands(x: %t) irdl.results(x: %t) irdl.regions(%r)"));
  const ir = '%0 = arith.constant 1 : i8\n%1 = "d.op"(%0) ({}) : (i8) -> i8';
  const [constant, op] = Module.parse(ctx, ir).body.operations;
  expect(op.x.equals(constant.result)).toBe(true);
});

test("a definition outside its dialect is refused", async () => {
  const ctx = await loaded();
  const text = "irdl.dialect @d {}\nirdl.operation @op {}";
  expect(thrownBy(() => ctx.loadIRDL(text)).diagnostics[0].line).toBe(2);
});

test("parameters have accessors, also where the dialect loads on first use", async () => {
  const registry = new DialectRegistry().addIRDL(`irdl.dialect @d {
    irdl.type @row { %a = irdl.any %b = irdl.any irdl.parameters(element_type: %a, size: %b) }
    irdl.attribute @tag { %a = irdl.any %b = irdl.any irdl.parameters(text: %a, context: %b) }
  }`);
  const { ctx } = await testContext({ registry });
  const row = Type.parse(ctx, "!d.row<f32, 4>");
  expect(row.elementType.equals(Type.parse(ctx, "f32"))).toBe(true);
  expect(row.element_type.equals(row.elementType)).toBe(true);
  expect(String(row.size)).toBe("4 : i64");
  const tag = Attribute.parse(ctx, '#d.tag<"a", "b">');
  expect([tag.text.value, tag.context_.value, tag.context]).toEqual(["a", "b", ctx]);
});

test("the builders take names", async () => {
  const ctx = await loaded();
  const definitions = Module.create(ctx);
  irdl.dialect(Builder.atEnd(definitions.body), "d", (b) => {
    irdl.type(b, "box", (b) => void irdl.parameters(b, { content: irdl.any(b) }));
    irdl.operation(b, "op", (b) => {
      irdl.operands(b, { xs: { variadic: irdl.any(b) } });
      irdl.results(b, { out: irdl.any(b) });
      irdl.regions(b, { body: irdl.region(b, []) });
    });
  });
  ctx.loadIRDL(definitions);
  const [op] = Module.parse(ctx, '%x = "d.op"() ({}) : () -> !d.box<i8>').body.operations;
  expect([op.xs, String(op.out.type.content), op.body]).toEqual([[], "i8", op.regions[0]]);
});
