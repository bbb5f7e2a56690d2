import { Attribute, Module, run } from "mlir-lab";
import { expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";
import { bodyOf } from "../support/rewriting.js";

const dialect = `irdl.dialect @d {
  irdl.operation @zip { %t = irdl.is i32 irdl.operands(left: variadic %t, right: variadic %t) }
  irdl.operation @maybe { %t = irdl.is i32 irdl.operands(first: optional %t, rest: variadic %t) }
  irdl.operation @middle { %t = irdl.is i32 irdl.operands(head: %t, body: variadic %t, tail: %t) }
  irdl.operation @split { %t = irdl.is i32 irdl.results(low: variadic %t, high: variadic %t) }
  irdl.operation @divide { %t = irdl.is i32 irdl.results(quotient: %t, remainder: %t) }
  irdl.operation @sink { %t = irdl.is i32 irdl.operands(values: variadic %t) }
  irdl.operation @done { %t = irdl.is i32 irdl.operands(values: variadic %t) }
  irdl.operation @one {
    %t = irdl.is i32 %any = irdl.any
    irdl.operands(name: optional %t) irdl.results(result: %t) irdl.attributes {"some_tag" = %any}
  }
}`;
const withoutNames = dialect.replace(/\w+: /g, "");

const inFunction = (body) => `func.func @f(%a: i32, %b: i32, %c: i32, %d: i32) {
  ${body}
  return
}`;
const onAll = (name, attributes = "") =>
  `"d.${name}"(%a, %b, %c, %d) ${attributes} : (i32, i32, i32, i32) -> ()`;
const sized = (sizes, name = "operandSegmentSizes") => `{${name} = array<i32: ${sizes}>}`;

async function rewritten(body, patterns, more) {
  const job = {
    ir: inFunction(body),
    dialects: [dialect],
    patterns,
    patternLanguage: "pdll",
    ...more,
  };
  const { output, diagnostics, attempts } = await run(job);
  const lines = bodyOf(output).map((line) => line.replace(/ : \(.*/, "").replaceAll("%arg", ""));
  return { ops: lines.slice(0, -1), messages: diagnostics.map((d) => d.message), attempts };
}

const keeping = (match, kept) => `Pattern => replace ${match} with op<d.done>(${kept});`;

test.each([
  [dialect, sized("1, 3")],
  [dialect, `<${sized("1, 3")}>`],
  [dialect, sized("1, 3", "operand_segment_sizes")],
  [withoutNames, sized("1, 3")],
  [withoutNames, sized("1, 3", "operand_segment_sizes")],
])("two variadic groups bind by their sizes (%#)", async (text, sizes) => {
  const match = "op<d.zip>(left: ValueRange, right: ValueRange)";
  const keep = (kept) => rewritten(onAll("zip", sizes), keeping(match, kept), { dialects: [text] });
  expect(await keep("left")).toMatchObject({ ops: ['"d.done"(0)'], messages: [] });
  expect(await keep("right")).toMatchObject({ ops: ['"d.done"(1, 2, 3)'], messages: [] });
});

test("a single value matches an optional group only when that is there, as explain says too", async () => {
  const pattern = keeping("op<d.maybe>(first: Value, rest: ValueRange)", "first");
  const [present, absent] = [onAll("maybe", sized("1, 3")), onAll("maybe", sized("0, 4"))];
  expect((await rewritten(present, pattern)).ops).toEqual(['"d.done"(0)']);
  expect((await rewritten(absent, pattern)).ops[0]).toContain("d.maybe");
  const { attempts } = await rewritten(`${present}\n${absent}`, pattern, { explain: true });
  expect(attempts.map(({ matched }) => matched)).toEqual([true, false]);
});

test("a named variadic group in the middle leaves the last operand alone", async () => {
  const pattern = keeping("op<d.middle>(h: Value, body: ValueRange, t: Value)", "t, body");
  expect(await rewritten(onAll("middle"), pattern)).toMatchObject({
    ops: ['"d.done"(3, 1, 2)'],
    messages: [],
  });
  const { messages } = await rewritten(onAll("middle"), pattern, { dialects: [withoutNames] });
  expect(messages).toEqual([expect.stringContaining("name the groups")]);
});

test("the values of a named group can still be listed one by one, as in native PDLL", async () => {
  const pattern = keeping("op<d.sink>(x: Value, y: Value, rest: ValueRange)", "rest, x");
  expect(await rewritten(onAll("sink"), pattern)).toMatchObject({
    ops: ['"d.done"(2, 3, 0)'],
    messages: [],
  });
});

test("a pattern that lists other groups than the op has gets a warning", async () => {
  const pattern = keeping("op<d.middle>(h: Value, rest: ValueRange)", "rest");
  const { messages } = await rewritten(onAll("middle"), pattern);
  expect(messages).toEqual([expect.stringContaining("'d.middle' has 3 groups")]);
});

test("PDLL takes results by name, in the match and in the rewrite", async () => {
  const divide = '%r:2 = "d.divide"() : () -> (i32, i32)\n"d.sink"(%r#1) : (i32) -> ()';
  const by = (name) => `Pattern {
    let division = op<d.divide>;
    replace op<d.sink>(division.${name}) with op<d.done>(division.quotient);
  }`;
  expect((await rewritten(divide, by("remainder"))).ops[1]).toBe('"d.done"(%0#0)');
  expect((await rewritten(divide, by("quotient"))).ops[1]).toBe('"d.sink"(%0#1)');
  expect((await rewritten(divide, by("rest"))).messages[0]).toContain("invalid member access");

  const split = `%r:3 = "d.split"() ${sized("1, 2", "resultSegmentSizes")} : () -> (i32, i32, i32)
    "d.sink"(%r#0) : (i32) -> ()`;
  const pattern = `Pattern {
    let parts = op<d.split>;
    replace op<d.sink>(parts.low) with op<d.done>(parts.high);
  }`;
  expect((await rewritten(split, pattern)).ops[1]).toBe('"d.done"(%0#1, %0#2)');
});

test("an op that a pattern creates gets the sizes of its groups", async () => {
  const creating = (op) => `Pattern {
    let root = op<d.sink>(x: Value<t: Type>, rest: ValueRange<ts: TypeRange>);
    rewrite root with { ${op}; erase root; };
  }`;
  const created = async (op) => (await rewritten(onAll("sink"), creating(op))).ops;
  expect(await created("op<d.zip>(rest, x)")).toEqual([`"d.zip"(1, 2, 3, 0) ${sized("3, 1")}`]);
  expect(await created("op<d.zip>")).toEqual([`"d.zip"() ${sized("0, 0")}`]);
  expect(await created("op<d.split> -> (t, ts)")).toEqual([
    `%0:4 = "d.split"() ${sized("1, 3", "resultSegmentSizes")}`,
  ]);
  const stated = '{operand_segment_sizes = attr<"array<i32: 2, 2>">}';
  expect(await created(`op<d.zip>(rest, x) ${stated}`)).toEqual([
    `"d.zip"(1, 2, 3, 0) ${sized("2, 2", "operand_segment_sizes")}`,
  ]);
});

test.each([
  ["", /say how many operands go to each of the 2 groups: \{operandSegmentSizes/],
  [sized("1, 1"), /sum of elements in 'operandSegmentSizes'/],
  [sized("4"), /'operandSegmentSizes' attribute .* must have 2 elements/],
])("sizes that are missing or wrong are refused: %s", async (sizes, message) => {
  const { ctx } = await testContext();
  ctx.loadIRDL(dialect);
  expect(() => Module.parse(ctx, inFunction(onAll("zip", sizes)))).toThrow(message);
});

test("an op has an accessor for each named part", async () => {
  const { ctx } = await testContext();
  ctx.loadIRDL(dialect);
  const body = [
    onAll("zip", sized("1, 3", "operand_segment_sizes")),
    onAll("maybe", sized("0, 4")),
    onAll("middle"),
    `%r:3 = "d.split"() ${sized("2, 1", "resultSegmentSizes")} : () -> (i32, i32, i32)`,
    '%s = "d.one"(%a) {some_tag = "x"} : (i32) -> i32',
  ];
  const module = Module.parse(ctx, inFunction(body.join("\n")));
  const [zip, maybe, middle, split, one] = ["zip", "maybe", "middle", "split", "one"].map((name) =>
    findOp(module, `d.${name}`),
  );
  const [a, b, c, d] = zip.operands;
  const ids = (...values) => values.flat().map((value) => value?.id);
  expect([ids(zip.left), ids(zip.right)]).toEqual([ids(a), ids(b, c, d)]);
  expect([maybe.first, maybe.rest.length]).toEqual([undefined, 4]);
  expect(ids(middle.tail, middle.body, middle.head)).toEqual(ids(d, b, c, a));
  expect(ids(split.high)).toEqual(ids(split.results[2]));
  expect([one.name, one.name_.id, one.result_.id]).toEqual(["d.one", a.id, one.result.id]);

  middle.tail = a;
  one.someTag = Attribute.parse(ctx, '"y"');
  expect(ids(middle.operands)).toEqual(ids(a, b, c, a));
  expect(one.attributes.get("some_tag").value).toBe("y");
  zip.setOperands([a]);
  expect(() => zip.right).toThrow("this 'd.zip' is invalid");
});

test("a mixin builds on the accessors", async () => {
  const { ctx } = await testContext();
  const counting = (Base) =>
    class extends Base {
      get count() {
        return this.values.length;
      }
    };
  ctx.extendOpViews({ "d.sink": counting });
  ctx.loadIRDL(dialect);
  expect(findOp(Module.parse(ctx, inFunction(onAll("sink"))), "d.sink").count).toBe(4);
});

test.each([
  ["an op that infers them", "let n = op<arith.muli>(x, x); replace root with n.0;", 0],
  ["a replacement", "let n = op<arith.bitcast>(x); replace root with n;", 0],
  ["an op without results", "op<d.sink>(x); op<cf.assert>(x); replace root with x;", 0],
  ["an op that nobody knows", "op<unknown.op>(x); replace root with x;", 1],
])("PDLL doubts result types only with cause: %s", async (_, rewrite, warnings) => {
  const patterns = `Pattern { let root = op<arith.addi>(x: Value, x); rewrite root with { ${rewrite} }; }`;
  const job = { ir: "", dialects: [dialect], patterns, patternLanguage: "pdll", emit: "pdl" };
  const { diagnostics } = await run(job);
  const doubt = expect.stringContaining("marked to be inferred");
  expect(diagnostics.map(({ message }) => message)).toEqual(Array(warnings).fill(doubt));
});
