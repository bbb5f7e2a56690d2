import * as lab from "mlir-lab";
import { expect, test } from "vitest";
import { findOp } from "../support/contexts.js";
import { both, lowerBoth, setUp } from "./flags.js";

const mistakes = {
  "erases behind the rewriter": [(op) => op.erase(), /behind the rewriter/],
  "modifies behind the rewriter": [
    (op) => op.attributes.set("x", 1n),
    /behind the rewriter.*modifyOpInPlace/,
  ],
  "redirects uses behind the rewriter": [
    (op, [a]) => op.result.replaceAllUsesWith(a),
    /behind the rewriter/,
  ],
  "sets a type": [
    (op, _, r) => r.modifyOpInPlace(op, () => op.result.setType("i1")),
    /cannot set the type/,
  ],
  "leaves its root": [(_, operands, r) => r.create("arith.andi", { operands }), /leaves its root/],
  "changes nothing": [() => {}, /returned true but changed nothing/],
  "replaces twice": [
    (op, [a, b], r) => r.replaceOp(op, a) ?? r.replaceOp(op, b),
    /already replaced/,
  ],
  "modifies what it has replaced": [
    (op, [a], r) => r.replaceOp(op, a) ?? r.modifyOpInPlace(op, () => {}),
    /already replaced/,
  ],
  "gives too many values": [
    (op, operands, r) => r.replaceOp(op, operands),
    /1 result, with 2 values/,
  ],
  "gives too few lists": [(op, _, r) => r.replaceOpWithMultiple(op, []), /1 result, with 0 lists/],
  "replaces an op with itself": [(op, _, r) => r.replaceOp(op, op), /its own result/],
  "erases the driver's cast": [(_, [a], r) => r.eraseOp(a.owner), /the driver has put it there/],
  "erases the module": [(op, _, r) => r.eraseOp(op.parent.parent), /that the conversion runs on/],
  "gives a short signature": [
    (op, _, r) => r.applySignatureConversion(op.block, ["i1"]),
    /2 arguments with a list of 1/,
  ],
  "fails after a change": [
    (op, [a], r) => r.replaceOp(op, a) ?? false,
    /changed the IR but returned false/,
  ],
  throws: [(op, [a], r) => r.replaceOp(op, a) ?? JSON.parse("{"), /threw SyntaxError/],
  "creates a loop without its parts": [
    (op, [a], r) => r.create("scf.for") && r.replaceOp(op, a),
    /leaves invalid IR: .*scf.for/,
  ],
};

test.each(Object.entries(mistakes))("a pattern that %s is named", async (_, [mistake, message]) => {
  const { add, failure } = await setUp();
  add(
    "flag.both",
    "Careless",
    (op, { operands }, rewriter) => mistake(op, operands, rewriter) !== false,
  );
  expect(failure()).toMatchObject({ line: 2, message: expect.stringMatching(message) });
  expect(failure().message).toContain("pattern 'Careless'");
});

test("so is a PDLL pattern that leaves its root, or replaces it twice", async () => {
  const rewrites = {
    "op<t.other>;": /leaves its root/,
    "replace root with x; erase root;": /already replaced/,
  };
  for (const [rewrite, message] of Object.entries(rewrites)) {
    const { addPDLL, target, failure } = await setUp();
    target.addLegalDialect("t");
    addPDLL(
      `Pattern Careless { let root = op<flag.both>(x: Value, _: Value); rewrite root with { ${rewrite} }; }`,
    );
    expect(failure().message).toMatch(message);
    expect(failure().message).toContain("pattern 'Careless'");
  }
});

test("a pattern may change what it has created, and build with any builder", async () => {
  const { module, add, full } = await setUp();
  add("flag.both", "Lower", (op, { operands }, rewriter) => {
    const made = lab.Builder.before(op).create("arith.andi", { operands });
    made.attributes.set("mark", 1n);
    rewriter.replaceOp(op, made);
    return true;
  });
  full();
  expect(findOp(module, "arith.andi").attributes.has("mark")).toBe(true);
});

const converters = {
  throws: [() => () => JSON.parse("{"), /threw SyntaxError/],
  "asks for the same type": [(self) => (type) => self.convertType(type), /loops/],
  "asks for ever larger types": [(self) => (type) => self.convertType(`tuple<${type}>`), /loops/],
  "returns a number": [() => () => 1, /returned the number 1, but must return a Type/],
  "returns text that is no type": [() => () => "i1x", /failed/],
  "changes the IR": [(_, module) => () => findOp(module, "func.return").erase(), /read-only/],
};

test.each(Object.entries(converters))(
  "a type conversion that %s is an error of the pattern that asks",
  async (_, [make, message]) => {
    const { module, add, typeConverter, failure } = await setUp(both, { structural: false });
    typeConverter.addConversion(make(typeConverter, module));
    add("flag.both", "Lower", lowerBoth);
    expect(failure()).toMatchObject({
      code: "type-converter-failed",
      line: 2,
      message: expect.stringMatching(message),
    });
    expect(failure().message).toContain("pattern 'Lower'");
  },
);

test.each([
  [
    "gives the wrong type",
    (_, __, [input]) => input,
    /asked for a value of type i1, and returns one of type !flag.bit/,
  ],
  [
    "gives the driver's cast",
    (_, __, [input]) => input.users.find(({ name }) => name.includes("cast")),
    /that the conversion replaces/,
  ],
  [
    "changes other ops",
    (_, __, [input]) => input.owner.operations.at(-1).erase(),
    /may only create ops/,
  ],
])("a materialization that %s is an error", async (_, materialize, message) => {
  const { add, typeConverter, failure } = await setUp(both, { structural: false });
  typeConverter.addTargetMaterialization(materialize);
  add("flag.both", "Lower", lowerBoth);
  expect(failure()).toMatchObject({
    code: "type-converter-failed",
    message: expect.stringMatching(message),
  });
});

test("a legality callback must answer, and what it throws is the cause", async () => {
  const { target, failure } = await setUp();
  target.addDynamicallyLegalOp("flag.both", () => {});
  expect(failure()).toMatchObject({
    code: "legality-callback-failed",
    line: 2,
    message: expect.stringContaining("returned undefined"),
  });
  target.addDynamicallyLegalOp("flag.both", () => JSON.parse("{"));
  expect(failure().error.cause).toBeInstanceOf(SyntaxError);
});

test("a conversion cannot begin inside another, nor can its rewriter be kept", async () => {
  const { module, add, full } = await setUp();
  let kept;
  add("flag.both", "Lower", (op, adaptor, rewriter) => {
    kept = rewriter;
    expect(full).toThrow("while a conversion is running");
    return lowerBoth(op, adaptor, rewriter);
  });
  expect(full({ fullReport: true }).conversion.tree.map(({ name }) => name)).toEqual([
    "func.func",
    "flag.both",
    "func.return",
  ]);
  expect(() => kept.eraseOp(findOp(module, "func.return"))).toThrow("cannot be kept");
});
