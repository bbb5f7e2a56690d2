import { TraceReplay } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { findOp } from "../support/contexts.js";
import { both, castWith, into, lowerBoth, setUp } from "./flags.js";

const one = `func.func @f(%x: i32) -> i32 {
  %a = "t.a"(%x) : (i32) -> i32
  return %a : i32
}`;

const pdll = (name, from, to) =>
  `Pattern ${name} => replace op<${from}>(x: Value) with op<${to}>(x) -> (type<"i32">);\n`;

/** MLIR rules out a PDL pattern beforehand, and rolls back a JavaScript one. */
describe.each([
  [
    "PDLL",
    "ruled-out",
    "foreseen",
    (s, links) => s.addPDLL(links.map((link) => pdll(...link)).join("")),
  ],
  [
    "JavaScript",
    "rolled-back",
    "created",
    (s, links) => links.map(([name, from, to]) => s.add(from, name, into(to))),
  ],
])("with patterns in %s", (_, outcome, role, addChain) => {
  async function failureOf(...links) {
    const s = await setUp(one, { structural: false });
    s.target.addIllegalDialect("t");
    addChain(s, links);
    return s.failure();
  }

  test("the error leads with the op at the end of the chain, at the op of the input", async () => {
    const failure = await failureOf(
      ["AtoB", "t.a", "t.b"],
      ["BtoC", "t.b", "t.c"],
      ["Short", "t.a", "t.d"],
    );
    expect(failure).toMatchObject({ code: "no-pattern", data: { op: "t.c" }, line: 2 });
    expect(failure.message).toContain("'t.c', which pattern 'BtoC' creates from 't.b'");
    expect(failure.notes).toContain("failed to legalize operation 't.a'");
    expect(failure.notes).toContain("pattern 'Short'");
    const [root] = failure.conversion.tree;
    expect(root).toMatchObject({ name: "t.a", legality: "illegal", outcome: "failed" });
    expect(root.attempts.find(({ name }) => name === "AtoB")).toMatchObject({
      outcome,
      legalizations: [{ name: "t.b", role }],
    });
    expect(failure.conversion.operations.map(({ legality }) => legality)).toEqual([
      "legal",
      "legal",
      "illegal",
      "legal",
    ]);
  });

  test("a new op of another dialect is to be marked legal", async () => {
    const failure = await failureOf(["Lower", "t.a", "u.a"]);
    expect(failure).toMatchObject({
      code: "op-not-marked-legal",
      data: { op: "u.a", pattern: "Lower" },
    });
    expect(failure.message).toContain("--legal u");
  });

  test("patterns in a circle are named in their order", async () => {
    const failure = await failureOf(
      ["In", "t.a", "t.b"],
      ["There", "t.b", "t.c"],
      ["Back", "t.c", "t.b"],
    );
    expect(failure.code).toBe("conversion-circle");
    expect(failure.message).toContain(
      "circle, 't.b' -> pattern 'There' -> 't.c' -> pattern 'Back' -> 't.b',",
    );
  });
});

test("a pattern that does not match is shown with the check that fails", async () => {
  const { addPDLL, failure } = await setUp();
  addPDLL("Pattern Same => replace op<flag.both>(x: Value, x) with x;");
  const { code, message, conversion } = failure();
  expect([code, message]).toEqual([
    "no-pattern-applies",
    expect.stringMatching(/'Same' does not match 'flag.both': .*operand/),
  ]);
  expect(conversion.tree[0].attempts).toMatchObject([
    { outcome: "mismatch", reasonSpan: { line: 1 } },
  ]);
});

test("a pattern or a rewrite function that declines is shown with its reason", async () => {
  const { add, addPDLL, failure } = await setUp();
  add("flag.both", "Picky", (_, __, rewriter) => rewriter.notifyMatchFailure("only on Sundays"));
  addPDLL(
    "Rewrite no(x: Value) -> Value; Pattern P => replace op<flag.both>(x: Value, _: Value) with no(x);",
  ).registerRewriteFunction("no", () => false);
  const { message, conversion } = failure();
  expect(message).toContain("only on Sundays");
  expect(conversion.tree[0].attempts[1].reason).toContain("rewrite function 'no' declined");
});

test.each([
  ["of an operand", true],
  ["in a signature", false],
])("a type with no conversion is named: %s", async (_, ofOperand) => {
  const { add, typeConverter, failure } = await setUp(both, { structural: !ofOperand });
  typeConverter.addConversion((type) => (`${type}` === "!flag.bit" ? false : null));
  add("flag.both", "Lower", lowerBoth);
  expect(failure()).toMatchObject({
    code: "no-type-conversion",
    line: ofOperand ? 2 : 1,
    message: expect.stringContaining("the type !flag.bit has no conversion"),
  });
});

test("so is a new type that lacks the conversion to itself", async () => {
  const { typeConverter, failure } = await setUp();
  typeConverter.addConversion((type) => (`${type}` === "i1" ? false : null));
  expect(failure().message).toMatch(
    /the type i1 has no conversion.*a type which stays needs one too/,
  );
});

test("a type converter that never comes to rest is blamed", async () => {
  const { typeConverter, failure } = await setUp(one);
  typeConverter.addConversion((type) => `i${type.width * 2}`);
  expect(failure().message).toMatch(/circle.*i64, which must become i128; let the type converter/);
});

test("a user that still needs the old type is the place of the error", async () => {
  const { add, typeConverter, failure } = await setUp(both, { structural: false });
  typeConverter.addTargetMaterialization(castWith("t.target"));
  add("flag.both", "Lower", lowerBoth);
  const { conversion, message, ...rest } = failure();
  expect(rest).toMatchObject({
    code: "old-type-needed",
    data: { op: "func.return", pattern: "Lower" },
    line: 3,
  });
  expect(message).toMatch(/addStructuralConversions.*addSourceMaterialization/);
  expect(conversion.casts).toMatchObject([
    {
      from: ["i1"],
      to: ["!flag.bit"],
      producer: { name: "arith.andi" },
      consumer: { name: "func.return" },
    },
  ]);
});

test("so is the user of a converted argument", async () => {
  const { failure } = await setUp(
    'func.func @f(%a: !flag.bit) {\n"t.use"(%a) : (!flag.bit) -> ()\nreturn }',
  );
  expect(failure()).toMatchObject({
    code: "old-type-needed",
    data: { op: "t.use" },
    line: 2,
    message: expect.stringContaining("addArgumentMaterialization"),
  });
});

test("a missing target materialization names the op that keeps the old type", async () => {
  const { add, failure } = await setUp(`func.func @f() -> !flag.bit {
    %a = "t.make"() : () -> !flag.bit
    %r = "flag.both"(%a, %a) : (!flag.bit, !flag.bit) -> !flag.bit
    return %r : !flag.bit
  }`);
  add("flag.both", "Lower", lowerBoth);
  expect(failure()).toMatchObject({
    code: "missing-materialization",
    line: 3,
    message: expect.stringMatching(/turns !flag.bit into i1.*'t.make' on line 2/),
  });
});

test("an erased op that is still used names its user", async () => {
  const { add, failure } = await setUp(one);
  add("t.a", "Drop", (op, _, rewriter) => rewriter.eraseOp(op) ?? true);
  expect(failure().message).toContain(
    "pattern 'Drop' erases 't.a', whose result 'func.return' on line 3 still uses",
  );
});

test.each([
  ["whose types are inferred", "arith.andi", undefined],
  ["that does not verify in the end", "arith.andi", ["i1"]],
  ["that is legal only with new types", "u.typed", ["i1"]],
  ["that takes any type", "u.any", ["i1"]],
])("old operands are blamed in an op %s", async (_, name, results) => {
  const { add, target, typeConverter, failure } = await setUp();
  target.addLegalDialect("u").addDynamicallyLegalOp("u.typed", (op) => typeConverter.isLegal(op));
  if (name === "arith.andi") typeConverter.addArgumentMaterialization(castWith("u.argument"));
  add("flag.both", "Lower", (op, __, rewriter) => {
    rewriter.replaceOp(op, rewriter.create(name, { operands: op.operands, results }));
    return true;
  });
  expect(failure()).toMatchObject({
    code: "old-operand",
    data: { pattern: "Lower" },
    line: 2,
    message: expect.stringContaining("adaptor.operands"),
  });
});

test("old operands in PDLL are to be converted", async () => {
  const { addPDLL, failure } = await setUp();
  addPDLL(
    'Pattern P => replace op<flag.both>(x: Value, y: Value) with op<arith.andi>(x, y) -> (type<"i1">);',
  );
  expect(failure().message).toContain("convertValue");
});

test("a pattern that leaves invalid IR is named, and the trace ends in the IR as it was", async () => {
  const { add, failure } = await setUp(one);
  add("t.a", "Unary", into("arith.addi"));
  const { message, error } = failure(undefined, { trace: true });
  expect(message).toContain(
    "pattern 'Unary' leaves invalid IR: 'arith.addi' op expected 2 operands",
  );
  expect(error.steps.map(({ kind, rolledBack }) => [kind, rolledBack])).toEqual([
    ["pattern", true],
    ["rollback", undefined],
  ]);
  expect(new TraceReplay(error).irAt(2)).toMatch(/\{\n *%\d = "t.a"/);
});

test("ops keep their handles through a failure", async () => {
  const { module, failure } = await setUp();
  const op = findOp(module, "flag.both");
  failure();
  expect(op.operands[0].type.toString()).toBe("!flag.bit");
});

test("patterns that branch into each other are stopped", async () => {
  const { add, target, failure } = await setUp(one);
  target.addIllegalDialect("t");
  for (let i = 0; i < 20; i++) add("t.a", `Again${i}`, into("t.a"));
  expect(failure(undefined, { maxRewrites: 500 })).toMatchObject({
    code: "conversion-too-long",
    line: 2,
  });
});

test("recursion that is not bounded after all is stopped", async () => {
  const { add, failure } = await setUp(one);
  add("t.a", "Again", into("t.a"), { hasBoundedRewriteRecursion: true });
  expect(failure().message).toMatch(/more than 200 patterns deep.*'Again'/);
});
