import { Context, checkRewrite, Module, run } from "mlir-lab";
import { describe, expect, test } from "vitest";

const func = (parameters, type, ...lines) =>
  `func.func @f(${parameters}) -> (${type}) {\n${lines.join("\n")}\nreturn %r : ${type}\n}`;

async function check(before, after, options) {
  using ctx = await Context.create({ allowUnregisteredDialects: true });
  const modules = [before, after].map((text) => Module.parse(ctx, text));
  const texts = modules.map(String);
  const result = checkRewrite(...modules, options);
  expect(modules.map(String)).toEqual(texts);
  return result;
}

/** Compares two bodies, each of which computes %r from %x and %y. */
async function checkBodies(type, before, after, resultType = type) {
  const text = (body) => func(`%x: ${type}, %y: ${type}`, resultType, body);
  return (await check(text(before), text(after))).functions[0];
}

/** A change that cannot change a result. */
const padded = (body) => `%unused = arith.constant 0 : i1\n${body}`;

const halving = (op, amount) =>
  func("%x: i32", "i32", `%c = arith.constant ${amount} : i32`, `%r = arith.${op} %x, %c : i32`);

test("a shift in place of a signed division has a simple counterexample", async () => {
  const { verdict, functions } = await check(halving("divsi", 2), halving("shrsi", 1));
  expect(verdict).toBe("differs");
  expect(functions[0]).toMatchObject({
    name: "f",
    line: 1,
    message: "for x = -1 the input gives 0, your result gives -1",
    counterexample: {
      arguments: [{ name: "x", type: "i32", value: "-1" }],
      before: "0",
      after: "-1",
    },
  });
});

test("a sample is not called a proof", async () => {
  const { verdict, summary, functions } = await check(halving("divui", 2), halving("shrui", 1));
  expect([verdict, functions[0].exhaustive]).toEqual(["agrees", false]);
  expect(summary).toContain("no proof");
});

test("sixteen bits of arguments are tried in full", async () => {
  const swapped = await checkBodies(
    "i8",
    "%r = arith.addi %x, %y : i8",
    "%r = arith.addi %y, %x : i8",
  );
  expect(swapped).toMatchObject({ verdict: "agrees", exhaustive: true, compared: 65536 });
});

test("a difference at one of 65,536 arguments is found", async () => {
  // 3x is 30,001 for exactly one x, since 3 is odd; neither that x nor a neighbour is in the IR.
  const before = `%k = arith.constant 3 : i16
    %n = arith.constant 30001 : i16
    %p = arith.muli %x, %k : i16
    %r = arith.cmpi eq, %p, %n : i16`;
  const { functions } = await check(
    func("%x: i16", "i1", before),
    func("%x: i16", "i1", "%r = arith.constant false"),
  );
  const x = BigInt(functions[0].counterexample.arguments[0].value);
  expect(BigInt.asUintN(16, 3n * x)).toBe(30001n);
});

test.each(["i64", "i128", "index"])("the constants in the IR are tried as %s", async (type) => {
  const compare = (predicate) =>
    `%n = arith.constant 123456789 : ${type}\n%r = arith.cmpi ${predicate}, %x, %n : ${type}`;
  const { counterexample } = await checkBodies(type, compare("slt"), compare("sle"), "i1");
  expect(counterexample).toMatchObject({
    arguments: [{ value: "123456789" }, {}],
    before: "false",
    after: "true",
  });
});

describe("arguments for which the input is undefined or poison", () => {
  const signed = (n) => (n << 28) >> 28;
  const isSigned = (n) => n >= -8 && n < 8;
  const isUnsigned = (n) => n >= 0 && n < 16;
  const overflows = (x, y) => y === 0 || (signed(x) === -8 && signed(y) === -1);
  test.each([
    ["divui", "", (_, y) => y === 0],
    ["ceildivui", "", (_, y) => y === 0],
    ["remui", "", (_, y) => y === 0],
    ["remsi", "", (_, y) => y === 0],
    ["divsi", "", overflows],
    ["floordivsi", "", overflows],
    ["ceildivsi", "", overflows],
    ["shli", "", (_, y) => y >= 4],
    ["shrsi", "", (_, y) => y >= 4],
    ["shrui", "", (_, y) => y >= 4],
    ["addi", "", () => false],
    ["addi", "overflow<nsw>", (x, y) => !isSigned(signed(x) + signed(y))],
    ["addi", "overflow<nuw>", (x, y) => !isUnsigned(x + y)],
    ["subi", "overflow<nsw>", (x, y) => !isSigned(signed(x) - signed(y))],
    ["subi", "overflow<nuw>", (x, y) => !isUnsigned(x - y)],
    [
      "muli",
      "overflow<nsw, nuw>",
      (x, y) => !isSigned(signed(x) * signed(y)) || !isUnsigned(x * y),
    ],
    ["shli", "overflow<nsw>", (x, y) => y >= 4 || !isSigned(signed(x) << y)],
    ["shli", "overflow<nuw>", (x, y) => y >= 4 || !isUnsigned(x << y)],
  ])("are skipped for %s %s", async (op, flags, isUndefined) => {
    const body = `%r = arith.${op} %x, %y ${flags} : i4`;
    const all = Array.from({ length: 256 }, (_, bits) => isUndefined(bits >> 4, bits & 15));
    const { verdict, undefinedInputs, compared, unevaluated } = await checkBodies(
      "i4",
      body,
      padded(body),
    );
    expect([verdict, undefinedInputs]).toEqual(["agrees", all.filter(Boolean).length]);
    expect(compared + unevaluated + undefinedInputs).toBe(256);
  });

  test("let x + 1 > x become true only without wrapping", async () => {
    const greater = (flags) => `%one = arith.constant 1 : i32
      %next = arith.addi %x, %one ${flags} : i32
      %r = arith.cmpi sgt, %next, %x : i32`;
    const against = (flags) => checkBodies("i32", greater(flags), "%r = arith.constant true", "i1");
    expect((await against("overflow<nsw>")).verdict).toBe("agrees");
    expect((await against("")).counterexample.arguments[0].value).toBe("2147483647");
  });

  test("do not include poison that a select leaves aside", async () => {
    const body = `%p = ub.poison : i1\n%r = arith.select %x, %y, %p : i1`;
    expect(await checkBodies("i1", body, "%r = arith.andi %x, %y : i1")).toMatchObject({
      verdict: "agrees",
      compared: 2,
      undefinedInputs: 2,
    });
  });

  test("prove nothing if they are all there is", async () => {
    const { verdict, message } = await checkBodies(
      "i4",
      "%r = ub.poison : i4",
      "%r = arith.addi %x, %y : i4",
    );
    expect([verdict, message]).toEqual(["unknown", expect.stringContaining("undefined")]);
  });
});

test("a result may not be less defined than the input", async () => {
  const sum = "%r = arith.addi %x, %y : i8";
  const flagged = await checkBodies("i8", sum, "%r = arith.addi %x, %y overflow<nuw> : i8");
  expect(flagged.counterexample.after).toBe("poison");
  const dividing = await checkBodies("i8", sum, `%q = arith.divui %x, %y : i8\n${sum}`);
  expect(dividing.message).toBe(
    "for x = 0, y = 0 the input gives 0, your result has undefined behaviour in 'arith.divui'",
  );
});

describe("floats", () => {
  const plus = (zero, flags = "") =>
    `%z = arith.constant ${zero} : f32\n%r = arith.addf %x, %z ${flags} : f32`;
  const justX = "%n = arith.negf %x : f32\n%r = arith.negf %n : f32";

  test("the two zeros differ, and all NaNs are alike", async () => {
    expect((await checkBodies("f32", plus("0.0"), justX)).message).toMatch(
      /^for x = -0, .* gives 0, your result gives -0$/,
    );
    expect((await checkBodies("f32", plus("-0.0"), justX)).verdict).toBe("agrees");
    const negated = "%m = arith.constant -1.0 : f32\n%r = arith.mulf %x, %m : f32";
    expect((await checkBodies("f32", negated, "%r = arith.negf %x : f32")).verdict).toBe("agrees");
  });

  test("x - x is 0 only without NaN and infinity", async () => {
    const against = (flags) =>
      checkBodies("f64", `%r = arith.subf %x, %x ${flags} : f64`, "%r = arith.constant 0.0 : f64");
    expect((await against("")).counterexample.before).toBe("NaN");
    expect((await against("fastmath<nnan>")).verdict).toBe("agrees");
  });

  test("a difference that fast-math flags may allow is no counterexample", async () => {
    const { verdict, message } = await checkBodies("f32", plus("0.0", "fastmath<nsz>"), justX);
    expect([verdict, message]).toEqual(["unknown", expect.stringContaining("fast-math")]);
  });

  test("the folder of maxnumf, which is wrong for NaN, does not vouch for maximumf", async () => {
    const result = await checkBodies(
      "f8E5M2",
      "%r = arith.maxnumf %x, %y : f8E5M2",
      "%r = arith.maximumf %x, %y : f8E5M2",
    );
    // Six of the 256 values are NaN, and there are two pairs of different zeros.
    expect(result).toMatchObject({ exhaustive: false, unevaluated: 256 ** 2 - 250 ** 2 + 2 });
    expect(result.message).toContain("could not evaluate");
  });
});

describe("control flow", () => {
  const triple = "%k = arith.constant 3 : i32\n%r = arith.muli %x, %k : i32";
  const bounds = (end) =>
    ["0", "1", end].map((n, i) => `%c${i} = arith.constant ${n} : i32`).join("\n");
  const loops = {
    "scf.for": `%r = scf.for %i = %c0 to %c2 step %c1 iter_args(%s = %c0) -> i32 : i32 {
      %t = arith.addi %s, %x : i32
      scf.yield %t : i32
    }`,
    "scf.while": `%n, %r = scf.while (%i = %c0, %s = %c0) : (i32, i32) -> (i32, i32) {
      %more = arith.cmpi slt, %i, %c2 : i32
      scf.condition(%more) %i, %s : i32, i32
    } do { ^bb0(%i: i32, %s: i32):
      %j = arith.addi %i, %c1 : i32
      %t = arith.addi %s, %x : i32
      scf.yield %j, %t : i32, i32
    }`,
    branches: `cf.br ^loop(%c0, %c0 : i32, i32)
    ^loop(%i: i32, %s: i32):
      %more = arith.cmpi slt, %i, %c2 : i32
      %j = arith.addi %i, %c1 : i32
      %t = arith.addi %s, %x : i32
      cf.cond_br %more, ^loop(%j, %t : i32, i32), ^done(%s : i32)
    ^done(%r: i32):`,
  };
  test.each(Object.keys(loops))("adding x three times with %s is 3x", async (kind) => {
    const verdictFor = async (end) =>
      (await checkBodies("i32", `${bounds(end)}\n${loops[kind]}`, triple)).verdict;
    expect([await verdictFor(3), await verdictFor(4)]).toEqual(["agrees", "differs"]);
  });

  test("a private function is judged through its callers", async () => {
    const module = (body) => `${func("%x: i8", "i8", body).replace("@f", "private @g")}
      ${func("", "i8", "%two = arith.constant 2 : i8", "%r = call @g(%two) : (i8) -> i8")}`;
    const square = module("%r = arith.muli %x, %x : i8");
    expect((await check(square, module("%r = arith.constant 4 : i8"))).verdict).toBe("agrees");
    const wrong = await check(square, module("%r = arith.constant 5 : i8"));
    expect(wrong.summary).toBe("@f: the input gives 4, your result gives 5");
  });

  test.each([
    ["recursion", "%r = call @f(%x, %y) : (i32, i32) -> i32"],
    ["a loop", "cf.br ^spin(%x : i32)\n^spin(%r: i32):\ncf.br ^spin(%r : i32)\n^never:"],
  ])("endless %s is given up on", async (_, body) => {
    const { verdict, message } = await checkBodies("i32", triple, body);
    expect([verdict, message]).toEqual(["unknown", expect.stringContaining("too long")]);
  });
});

test.each([
  ["f32", "%r = math.fma %x, %y, %y : f32", /folder.*'math.fma'/],
  ["i32", `%r = "my.op"(%x) : (i32) -> i32`, /'my.op'/],
  ["vector<2xi8>", "%r = arith.addi %x, %y : vector<2xi8>", /vector<2xi8> is not/],
  ["i256", "%r = arith.addi %x, %y : i256", /i256 is not/],
])("it says why it cannot evaluate %s: %s", async (type, body, reason) => {
  const { verdict, message } = await checkBodies(type, body, padded(body));
  expect([verdict, message]).toEqual(["unknown", expect.stringMatching(reason)]);
});

test("a function that is gone or has another type, or no function at all, is not right", async () => {
  const before = halving("divui", 2);
  expect((await check(before, "")).summary).toMatch(/could not evaluate.*no such/);
  expect((await check(before, before.replaceAll("i32", "i8"))).summary).toMatch(/type changed/);
  expect((await check("%a = arith.constant 1", "%a = arith.constant 2")).verdict).toBe("unknown");
});

test("functions in nested modules are paired", async () => {
  const nest = (text) => `module { module {} module { module @m { ${text} } } }`;
  expect((await check(nest(halving("divsi", 2)), nest(halving("shrsi", 1)))).verdict).toBe(
    "differs",
  );
});

test("IR is identical up to names and the order of pure ops, but no further", async () => {
  const [a, b] = ["%a = arith.addi %x, %x : i8", "%b = arith.muli %x, %x : i8"];
  const [print, flush] = [`"io.print"() : () -> ()`, `"io.flush"() : () -> ()`];
  const last = "%r = arith.subi %a, %b : i8";
  const identical = async (...lines) =>
    (
      await check(
        func("%x: i8", "i8", a, b, print, flush, last),
        func("%x: i8", "i8", ...lines).replaceAll("%x", "%other"),
      )
    ).identical;
  expect(await identical(b, print, a, flush, last)).toBe(true);
  expect(await identical(a, b, flush, print, last)).toBe(false);
  expect(await identical(a, b, print, flush, "%r = arith.subi %b, %a : i8")).toBe(false);
  expect(await identical(a, b, print, flush, "%r = arith.subi %a, %b overflow<nsw> : i8")).toBe(
    false,
  );
});

test("the seed chooses the random arguments", async () => {
  // No edge has these four bits in its middle, but some random arguments have.
  const body = `%n = arith.constant 12 : i32
    %s = arith.shrui %x, %n : i32
    %b = arith.trunci %s : i32 to i4
    %k = arith.constant 5 : i4
    %r = arith.cmpi eq, %b, %k : i4`;
  const found = async (seed) =>
    (
      await check(func("%x: i32", "i1", body), func("%x: i32", "i1", "%r = arith.constant false"), {
        seed,
      })
    ).summary;
  expect(await found(1)).toBe(await found(1));
  expect(await found(1)).not.toBe(await found(2));
});

test("in a job a counterexample is an error, and the output is kept", async () => {
  const patterns =
    "Pattern => replace op<arith.divsi>(x: Value, y: Value) with op<arith.divui>(x, y);";
  const result = await run({
    ir: halving("divsi", 2),
    patterns,
    patternLanguage: "pdll",
    check: true,
  });
  expect(result).toMatchObject({
    status: "error",
    check: { verdict: "differs" },
    output: expect.stringContaining("divui"),
  });
  expect(result.diagnostics).toMatchObject([{ severity: "error", file: "<input>", line: 1 }]);
});
