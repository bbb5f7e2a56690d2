// What the check takes ops and their flags to mean. Expected values are those of C and IEEE 754,
// through JavaScript's own arithmetic.

import { Context, checkRewrite, Module } from "mlir-lab";
import { describe, expect, test } from "vitest";

async function check(before, after) {
  using ctx = await Context.create();
  return checkRewrite(Module.parse(ctx, before), Module.parse(ctx, after));
}

const func = (body, type = "f32", result = type) =>
  `func.func @f(%x: ${type}, %y: ${type}) -> ${result} {\n${body}\nreturn %r : ${result}\n}`;

const checkBodies = (before, after, ...types) =>
  check(func(before, ...types), func(after, ...types));

const looseFlags = ["reassoc", "nsz", "arcp", "contract", "afn"];

describe("a flag that a rewrite adds", () => {
  const ops = ["arith.addf %x, %y", "arith.negf %x", "math.sqrt %x", "math.powf %x, %y"];
  const adding = (op, flag) =>
    checkBodies(`%r = ${op} : f32`, `%r = ${op} fastmath<${flag}> : f32`);

  test.each(looseFlags)("is named if it is %s", async (flag) => {
    for (const op of ops) {
      const { verdict, summary } = await adding(op, flag);
      expect([verdict, summary]).toEqual(["unknown", expect.stringContaining(`'${flag}' to`)]);
    }
  });

  test.each(["nnan", "ninf", "fast"])("makes poison if it is %s", async (flag) => {
    for (const op of ops) {
      expect((await adding(op, flag)).functions[0].counterexample.after).toBe("poison");
    }
  });

  test("is seen where another op already has it", async () => {
    const body = (flags) =>
      `%s = arith.addf %x, %y fastmath<nsz> : f32\n%r = arith.mulf %s, %y ${flags} : f32`;
    expect((await checkBodies(body(""), body("fastmath<nsz>"))).summary).toMatch(/'arith.mulf'/);
  });

  test("is seen where an op is merged with a twin that has it", async () => {
    const twins = (second) => `func.func @f(%x: f32) -> (f32, f32) {
      %a = arith.addf %x, %x fastmath<nsz> : f32
      %b = arith.addf %x, %x : f32
      return %a, ${second} : f32, f32
    }`;
    expect((await check(twins("%b"), twins("%a"))).summary).toMatch(/adds .* 'nsz'/);
  });

  test.each([
    ["llvm", (flag) => `%v = llvm.fadd %x, %y {fastmathFlags = #llvm.fastmath<${flag}>} : f32`],
    [
      "complex",
      (flag) => `%c = complex.create %x, %y : complex<f32>
        %v = complex.abs %c fastmath<${flag}> : complex<f32>`,
    ],
    ["math.fma", (flag) => `%v = math.fma %x, %y, %y fastmath<${flag}> : f32`],
  ])("is not passed over in a branch that has %s, which is not run", async (_, op) => {
    const body = (flag) => `%less = arith.cmpf olt, %x, %y : f32
      %r = scf.if %less -> f32 { ${op(flag)} scf.yield %v : f32 } else { scf.yield %x : f32 }`;
    expect((await checkBodies(body("none"), body("nsz"))).verdict).toBe("unknown");
  });

  test("is not passed over in an llvm.func, beside a function that agrees", async () => {
    const module = (operands, flags) => `${func(`%r = arith.addi ${operands} : i4`, "i4")}
      llvm.func @g(%x: i8) -> i8 { %r = llvm.add %x, %x ${flags} : i8  llvm.return %r : i8 }`;
    const verdictFor = async (flags) =>
      (await check(module("%x, %y", ""), module("%y, %x", flags))).verdict;
    expect([await verdictFor(""), await verdictFor("overflow<nsw>")]).toEqual([
      "agrees",
      "unknown",
    ]);
  });

  test("may be an attribute of an argument", async () => {
    const text = func("%r = arith.addi %x, %y : i4", "i4");
    const promising = text.replace("%x: i4", "%x: i4 {llvm.noundef}");
    expect((await check(text, promising)).summary).toContain("'llvm.noundef'");
    expect((await check(promising, text)).verdict).toBe("agrees");
  });
});

test("a flag may be kept, moved to an op of the same value, or dropped", async () => {
  const doubling = "%two = arith.constant 2.0 : f32\n%r = arith.mulf %x, %two fastmath<fast> : f32";
  for (const flags of ["fast", "nsz,nnan", "none"]) {
    const sum = `%r = arith.addf %x, %x fastmath<${flags}> : f32`;
    expect((await checkBodies(doubling, sum)).verdict).toBe("agrees");
  }
});

test("overflow flags mean nothing to an op that does not take them", async () => {
  const stray = "%r = arith.andi %x, %y {overflowFlags = #arith.overflow<nsw>} : i4";
  const { functions } = await checkBodies("%r = arith.andi %x, %y : i4", stray, "i4");
  expect(functions[0]).toMatchObject({ verdict: "agrees", compared: 256 });
});

test("a rounding mode counts", async () => {
  const narrowing = (mode) => `%r = arith.truncf %x ${mode} : f64 to f32`;
  const against = (mode) => checkBodies(narrowing(""), narrowing(mode), "f64", "f32");
  expect((await against("to_nearest_even")).functions[0]).toMatchObject({
    verdict: "agrees",
    unevaluated: 0,
  });
  // The nearest f32 lies above 0.1.
  expect((await against("downward")).summary).toMatch(/x = 0.1.*0.100000001.*0.099999994/);
  for (const mode of ["upward", "toward_zero", "to_nearest_away"]) {
    const tie = `%t = arith.constant 16777217.0 : f64\n%r = arith.truncf %t ${mode} : f64 to f32`;
    const rounded = `%r = arith.constant ${mode === "toward_zero" ? 16777216 : 16777218}.0 : f32`;
    expect((await checkBodies(tie, rounded)).verdict).toBe("agrees");
  }
});

test("operands with no dependable result cast doubt only where the op changed", async () => {
  const greater = (op, operands) => `%r = arith.${op} ${operands} : f32`;
  const against = async (...op) =>
    (await checkBodies(greater("maxnumf", "%x, %y"), greater(...op))).verdict;
  expect(await against("maxnumf", "%y, %x")).toBe("agrees");
  expect(await against("maximumf", "%x, %y")).toBe("unknown");
});

describe("the last bits of a library's function", () => {
  const square = (op) => `%two = arith.constant 2.0 : f32\n%r = ${op} : f32`;

  test.each([
    ["%r = math.tanh %x : f32", "%s = math.tanh %w : f64"],
    ["%r = math.sinh %x : f32", "%s = math.sinh %w : f64"],
    ["%r = math.atan2 %x, %x : f32", "%s = math.atan2 %w, %w : f64"],
  ])("are no counterexample to doing %s in f64", async (narrow, wide) => {
    const widened = `%w = arith.extf %x : f32 to f64\n${wide}\n%r = arith.truncf %s : f64 to f32`;
    expect((await checkBodies(narrow, widened)).verdict).not.toBe("differs");
  });

  test("are none after they have been magnified", async () => {
    // The constant is one unit above the nearest f32 to e.
    const excess = (e) => `%one = arith.constant 1.0 : f32\n%e = ${e} : f32
      %near = arith.constant 2.718 : f32\n%r = arith.subf %e, %near : f32`;
    const against = (bits) =>
      checkBodies(excess("math.exp %one"), excess(`arith.constant ${bits}`));
    expect((await against("0x402DF855")).summary).toMatch(/last bits/);
    expect((await against("0x402DF864")).verdict).toBe("differs");
  });

  test("do not excuse a real difference", async () => {
    const verdictOf = async (...bodies) => (await checkBodies(...bodies)).verdict;
    expect(await verdictOf(square("math.powf %x, %two"), square("arith.mulf %x, %two"))).toBe(
      "differs",
    );
    // pow(-0, 0.5) is 0, and sqrt(-0) is -0.
    const root = "%half = arith.constant 0.5 : f32\n%r = math.powf %x, %half : f32";
    expect(await verdictOf(root, "%r = math.sqrt %x : f32")).toBe("differs");
    const scaled = (op, by) => `%s = math.sin %x : f32
      %k = arith.constant ${by} : f32\n%r = arith.${op} %s, %k : f32`;
    expect(await verdictOf(scaled("divf", "10.0"), scaled("mulf", "0.1"))).toBe("differs");
  });
});

/** Checks `op` on each list of operands against a constant, and returns what is not accepted. */
async function disagreements(op, type, cases, accepts = ({ verdict }) => verdict === "agrees") {
  const module = (bodyOf) =>
    cases
      .map(
        (each, at) => `func.func @f${at}() -> ${type} {\n${bodyOf(each)}\nreturn %r : ${type}\n}`,
      )
      .join("\n");
  const constant = (name, value) => `${name} = arith.constant ${value} : ${type}`;
  const { functions } = await check(
    module(({ operands }) =>
      [
        ...operands.map((value, at) => constant(`%a${at}`, value)),
        `%r = ${op} ${operands.map((_, at) => `%a${at}`)} : ${type}`,
      ].join("\n"),
    ),
    module(({ result }) => constant("%r", result)),
  );
  expect(functions).toHaveLength(cases.length);
  return functions.flatMap((outcome, at) =>
    accepts(outcome, cases[at]) ? [] : `${op} ${cases[at].operands}: ${outcome.message}`,
  );
}

const listsOf = (values, length) =>
  length === 1 ? values.map((x) => [x]) : values.flatMap((x) => values.map((y) => [x, y]));

describe.each(["f32", "f64"])("on special values of %s", (type) => {
  const narrow = type === "f32" ? Math.fround : Number;
  const bitsOf = (number) => {
    const bytes = Buffer.alloc(type === "f32" ? 4 : 8);
    bytes[type === "f32" ? "writeFloatBE" : "writeDoubleBE"](number);
    return `0x${bytes.toString("hex")}`;
  };
  const extremes =
    type === "f32" ? [2 ** -149, 3.4028234e38] : [Number.MIN_VALUE, Number.MAX_VALUE];
  const magnitudes = [0, 0.5, 1, 1.5, 2, 2.5, 3, ...extremes, Infinity].map(narrow);
  const values = [...magnitudes.flatMap((x) => [x, -x]), Number.NaN];
  const casesOf = (meaning) =>
    listsOf(values, meaning.length).map((operands) => {
      const number = narrow(meaning(...operands));
      return { number, operands: operands.map(bitsOf), result: bitsOf(number) };
    });
  const hasSign = (x) => x < 0 || Object.is(x, -0);
  const signed = (magnitude, x) => (hasSign(x) ? -magnitude : magnitude);
  const away = (x) => signed(Math.round(Math.abs(x)), x);

  test("exact ops give IEEE 754's results", async () => {
    const meanings = {
      "arith.addf": (x, y) => x + y,
      "arith.subf": (x, y) => x - y,
      "arith.mulf": (x, y) => x * y,
      "arith.divf": (x, y) => x / y,
      "arith.remf": (x, y) => x % y,
      "arith.negf": (x) => -x,
      "arith.maximumf": Math.max,
      "arith.minimumf": Math.min,
      "math.absf": Math.abs,
      "math.ceil": Math.ceil,
      "math.floor": Math.floor,
      "math.trunc": Math.trunc,
      "math.sqrt": Math.sqrt,
      "math.round": away,
      "math.roundeven": (x) => (Math.abs(x % 1) === 0.5 ? 2 * away(x / 2) : away(x)),
    };
    for (const [op, meaning] of Object.entries(meanings)) {
      expect(await disagreements(op, type, casesOf(meaning))).toEqual([]);
    }
  });

  test("library functions give C's results, up to their last bits", async () => {
    const shared = `acos acosh asin asinh atan atan2 atanh cos cosh exp expm1 log log10 log1p log2
      sin sinh tan tanh`.split(/\s+/);
    const meanings = {
      ...Object.fromEntries(shared.map((name) => [name, Math[name]])),
      exp2: (x) => 2 ** x,
      // JavaScript departs from C in these two cases.
      powf: (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y),
    };
    const accepts = ({ verdict, message }, { number }) =>
      verdict === "agrees" ||
      (Number.isFinite(number) && number !== 0 && /last bits/.test(message));
    for (const [name, meaning] of Object.entries(meanings)) {
      expect(await disagreements(`math.${name}`, type, casesOf(meaning), accepts)).toEqual([]);
    }
  });
});

test.each([1, 3, 64, 128])("integer ops are exact at the edges of i%d", async (width) => {
  const signed = (n) => BigInt.asIntN(width, n);
  const unsigned = (n) => BigInt.asUintN(width, n);
  const least = -(1n << BigInt(width - 1));
  const values = [
    ...new Set([0n, 1n, -1n, 2n, -2n, 3n, -3n, least, least + 1n, ~least].map(signed)),
  ];
  const floor = (x, y) => x / y - BigInt(x % y !== 0n && x < 0n !== y < 0n);
  // Undefined and poison results are left out.
  const dividing = (meaning) => (x, y) =>
    y === 0n || (x === least && y === -1n) ? null : meaning(x, y);
  const onUnsigned = (meaning) => (x, y) => meaning(unsigned(x), unsigned(y));
  const shifting = (meaning) => (x, y) => (unsigned(y) < width ? meaning(x, unsigned(y)) : null);
  const ordered = (x, y) => (x < y ? [x, y] : [y, x]);
  const digits = (x) => unsigned(x).toString(2).padStart(width, "0");
  const meanings = {
    "arith.addi": (x, y) => x + y,
    "arith.subi": (x, y) => x - y,
    "arith.muli": (x, y) => x * y,
    "arith.divsi": dividing((x, y) => x / y),
    "arith.remsi": dividing((x, y) => x % y),
    "arith.floordivsi": dividing(floor),
    "arith.ceildivsi": dividing((x, y) => -floor(-x, y)),
    "arith.divui": onUnsigned(dividing((x, y) => x / y)),
    "arith.remui": onUnsigned(dividing((x, y) => x % y)),
    "arith.ceildivui": onUnsigned(dividing((x, y) => -floor(-x, y))),
    "arith.maxsi": (x, y) => ordered(x, y)[1],
    "arith.minsi": (x, y) => ordered(x, y)[0],
    "arith.maxui": onUnsigned((x, y) => ordered(x, y)[1]),
    "arith.minui": onUnsigned((x, y) => ordered(x, y)[0]),
    "arith.shli": shifting((x, y) => x << y),
    "arith.shrsi": shifting((x, y) => x >> y),
    "arith.shrui": shifting((x, y) => unsigned(x) >> y),
    "math.absi": (x) => (x < 0n ? -x : x),
    "math.ctlz": (x) => BigInt(digits(x).match(/^0*/)[0].length),
    "math.cttz": (x) => BigInt(digits(x).match(/0*$/)[0].length),
    "math.ctpop": (x) => BigInt(digits(x).replaceAll("0", "").length),
    "math.ipowi": (x, y) => {
      if (y > 3n || (y < 0n && x === 0n)) return null;
      return y < 0n ? (x * x === 1n ? x ** (y & 1n) : 0n) : x ** y;
    },
  };
  for (const [op, meaning] of Object.entries(meanings)) {
    const cases = listsOf(values, meaning.length)
      .filter((operands) => meaning(...operands) !== null)
      .map((operands) => ({ operands, result: signed(meaning(...operands)) }));
    expect(await disagreements(op, `i${width}`, cases)).toEqual([]);
  }
});

test("bits that a float does not keep are no counterexample", async () => {
  for (const [integer, float] of [
    ["i32", "tf32"],
    ["i80", "f80"],
  ]) {
    const through = `%f = arith.bitcast %x : ${integer} to ${float}
      %r = arith.bitcast %f : ${float} to ${integer}`;
    const { verdict } = await checkBodies(through, `%r = arith.ori %x, %x : ${integer}`, integer);
    expect(verdict).toBe("unknown");
  }
});
