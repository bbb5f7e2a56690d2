// Answers that break one sentence of a lesson's task. Each is the solution with some text replaced:
// [what is wrong, the start of the name of a test that it must fail, file, ...[text, replacement]].

const [ir, pdl, pdll, script, irdl] = [
  "input.mlir",
  "patterns.mlir",
  "patterns.pdll",
  "script.js",
  "dialect.mlir",
];

/** The last occurrence of `text`. */
const last = (text) => new RegExp(`${text}(?![\\s\\S]*${text})`);

/** Gives an op other operands or results, which may use `%any`. */
const declaring = (op, kind, list) => [
  new RegExp(`(@${op} \\{[\\s\\S]*?)irdl\\.${kind}\\(.*\\)`),
  `$1%any${kind} = irdl.any\nirdl.${kind}(${list.replaceAll("%any", `%any${kind}`)})`,
];

const turns = /%turns = .*/;
const effectOf = (op, kind) => [
  "getEffects: () => []",
  `getEffects: () => (name === "image.${op}" ? [{ kind: "${kind}" }] : [])`,
];

// biome-ignore format: a table
export const wrongAnswers = {
  "ops-and-values": [
    ["b - a", "@f", ir, ["subi %a, %b", "subi %b, %a"]],
    ["the sum is returned", "@f", ir, ["return %product", "return %sum"]],
    ["another function", "@f", ir, ["@f", "@g"]],
    ["another type", "@f", ir, [/i32/g, "i64"]],
  ],
  regions: [
    ["a signed division", "@safe_divide", ir, ["divui", "divsi"]],
    ["the regions are swapped", "@safe_divide", ir, ["cmpi eq", "cmpi ne"]],
    ["a for b = 0", "@safe_divide", ir, ["yield %zero", "yield %a"]],
    ["0 for a large b", "@safe_divide", ir, ["cmpi eq", "cmpi sle"]],
  ],
  "first-pattern": [
    ["only f32", "Both patterns", pdl, [last("%t = type"), "%t = type : f32"]],
    ["the first pattern is gone", "Both patterns", pdl, [/^[\s\S]*?\n}\n/, ""]],
    ["any op for the negation", "x - |y|", pdl, [last('"arith.negf"'), ""]],
    ["any root", "x - |y|", pdl, ['%root = operation "arith.subf"', "%root = operation "]],
  ],
  "types-and-attributes": [
    ["the 3 stays an i64", "x * 8", pdl, ["3 : i32", "3"]],
    ["a shift by 8", "x * 8", pdl, ["3 : i32", "8 : i32"]],
    ["any root", "x * 6", pdl, ['"arith.muli"', ""]],
  ],
  pdll: [
    ["one order", "x | (y & x)", pdll, [/Pattern AbsorbRight[\s\S]*/, ""]],
    ["any inner op", "x | (x + y)", pdll, ["op<arith.andi>", "op<>"]],
    ["any inner op in the second", "x | (x + y)", pdll, [last("op<arith.andi>"), "op<>"]],
    ["any root", "x | (x + y)", pdll, ["op<arith.ori>", "op<>"]],
  ],
  folding: [
    ["any constant", "x * 3", pdll, [' {value = attr<"2 : i32">}', ""]],
    ["any root", "x - 2", pdll, ["op<arith.muli>", "op<>"]],
  ],
  "is-it-right": [
    ["floordivsi", "x / 2", pdll, [/shrsi>.*/, 'floordivsi>(biased.0, Constant(attr<"2 : i32">));']],
    ["a remainder", "x / 2", pdll, [/shrui>.*?\)\)/, 'remsi>(x, Constant(attr<"2 : i32">))'], ["addi", "subi"]],
    ["a signed shift for the sign", "x / 2", pdll, ["shrui", "shrsi"]],
    ["any root", "An unsigned", pdll, ["op<arith.divsi>", "op<>"]],
  ],
  benefit: [
    ["Add wins", "a * b + c", pdll, ["Add with benefit(1)", "Add with benefit(3)"]],
    ["a tie", "a * b + c", pdll, ["benefit(2)", "benefit(1)"]],
    ["Multiply is gone", "It also wins", pdll, [/Pattern Multiply [\s\S]*/, ""]],
  ],
  convergence: [
    ["no pattern for >=", "a >= b", pdll, [/Pattern AtLeast[\s\S]*/, ""]],
    ["the operands stay", "a > b", pdll, ["(b, a)", "(a, b)"]],
    ["any comparison", "Other comparisons", pdll, ["op<arith.cmpf>", "op<>"]],
  ],
  ranges: [
    ["i32 in the match", "It does so", pdll, ["(t: Type, t)", '(type<"i32">, type<"i32">)'], [/\(t\)/g, '(type<"i32">)']],
    ["i32 in the replacement", "It does so", pdll, [/\(t\)/g, '(type<"i32">)']],
    ["a signed division", "num.divmod", pdll, ["divui", "divsi"]],
    ["lists of i32", "The first of a list of seven", pdll, ["first: Value", 'first: Value<type<"i32">>']],
    ["any op for list.make", "Other ops", pdll, ["op<list.make>", "op<>"]],
    ["any op for list.first", "Other ops", pdll, ["op<list.first>", "op<>"]],
    ["any op for num.divmod", "Other ops", pdll, ["op<num.divmod>", "op<>"]],
  ],
  constraints: [
    ["zero counts", "x % 0", script, ["n > 0n && ", ""]],
    ["2 does not count", "So do 2", script, ["n > 0n", "n > 2n"]],
    ["multiples of 16", "Numbers with two bits", script, ["(n & (n - 1n))", "n % 16n"]],
  ],
  "constant-folding": [
    ["the sum does not wrap", "On i8, 100 * 100", script, [", { wrap: true }", ""]],
    ["only a negative sum wraps", "On i8, 100 + 100", script, ["a.value + b.value,", "a.value + b.value > 127n ? 127n : a.value + b.value,"]],
    ["a sum of numbers", "A large product", script, ["a.value + b.value", "BigInt(Number(a.value) + Number(b.value))"]],
    ["any op is multiplied", "Other ops", pdll, ["op<calc.mul>", "op<>"]],
    ["any op is a constant", "Other ops", pdll, ["op<calc.constant>", "op<>"]],
  ],
  irdl: [
    ["scale takes anything", "Scaling a vector of f64", irdl, declaring("scale", "operands", "%any, %element")],
    ["scale gives anything", "Scaling cannot", irdl, declaring("scale", "results", "%any")],
    ["scale knows no vectors", "Scaling a number", irdl, [/(@scale[\s\S]*?%vector = ).*/, "$1irdl.any"]],
    ["dot's first is anything", "A dot product whose first", irdl, declaring("dot", "operands", "%any, %vector")],
    ["dot's second is anything", "A dot product of two different", irdl, declaring("dot", "operands", "%vector, %any")],
    ["dot gives anything", "A dot product of f32", irdl, declaring("dot", "results", "%any")],
    ["dot knows no vectors", "A dot product of two numbers", irdl, [/(@dot[\s\S]*?%vector = ).*/, "$1irdl.any"]],
    ["dot is variadic", "A dot product of three", irdl, declaring("dot", "operands", "variadic %vector")],
  ],
  "side-effects": [
    ["a distance reads", "Equal distances", script, ["() => []", '() => [{ kind: "read" }]']],
    ["a position allocates", "Two positions", script, ['"read"', '"allocate"']],
    ["a move reads", "Moves stay", script, ['"write"', '"read"']],
  ],
  structs: [
    ["only field 0 is written back", "It does so", pdll, ["field: Attr", 'attr<"array<i64: 0>">'], ["= field}", '= attr<"array<i64: 0>">}']],
    ["any struct is written back", "Copying", pdll, ["(s: Value)", "(_: Value)"], ["(s, read.0)", "(s: Value, read.0)"]],
    ["the first write counts", "Of two writes", pdll, ["_: Value", "old: Value"], ["(s, v)", "(s, old)"]],
    ["any two writes", "Writes to two", pdll, ["_: Value) {position = field: Attr}", "_: Value)"], ["v: Value) {position = field}", "v: Value) {position = field: Attr}"]],
  ],
  builders: [
    ["powers of x", "2x²", script, [/constants.reduce.*/, "constants.map((c, i) => constants.slice(i + 1).reduce((term) => term.mul(x), c)).reduce((a, c) => a.add(c));"]],
    ["three coefficients", "5x³", script, ["constants.reduce", "constants.slice(0, 3).reduce"]],
  ],
  "patterns-and-passes": [
    ["1 is refused", "x³", script, ["n < 1n", "n < 2n"]],
    ["2 is refused", "x²", script, ["n < 1n", "n === 2n || n < 1n"]],
    ["4 is refused", "x²", script, ["n > 4n", "n >= 4n"]],
    ["0 is taken", "The exponents", script, ["n < 1n", "n < 0n"]],
    ["5 is taken", "The exponents", script, ["n > 4n", "n > 5n"]],
    ["any op is a constant", "An exponent", script, ['exponent.definingOp?.name !== "arith.constant"', "!exponent.definingOp"]],
    ["one count for all", "Each function", script, ["let count = 0;", ""], ["export", "let count = 0; export"]],
    ["all of arith counts", "Only arith.muli", script, ['op.name === "arith.muli"', 'op.name.startsWith("arith.")']],
    ["mulf counts", "Only arith.muli", script, ['op.name === "arith.muli"', 'op.name.includes("mul")']],
  ],
  "final-project": [
    ["any turns", "Four turns", irdl, [turns, "%turns = irdl.any"]],
    ["any integer for the turns", "Negative turns", irdl, [turns, '%turns = irdl.base "#builtin.integer"']],
    ["an i64 does too", "Turns that are", irdl, [turns, "%long = irdl.is 1\n%turns = irdl.any_of(%zero, %one, %two, %three, %long)"]],
    ["no turn of 0", "A rotation by 0", irdl, ["any_of(%zero, ", "any_of("]],
    ["flip takes anything", "A flip that takes", irdl, declaring("flip", "operands", "%any")],
    ["flip gives anything", "A flip that gives", irdl, declaring("flip", "results", "%any")],
    ["rotate takes anything", "A rotation that takes", irdl, declaring("rotate", "operands", "%any")],
    ["rotate gives anything", "A rotation that gives", irdl, declaring("rotate", "results", "%any")],
    ["rotate knows no images", "Rotating a number", irdl, [/(@rotate[\s\S]*?%image = ).*/, "$1irdl.any"]],
    ["flip reads", "Equal ops", script, effectOf("flip", "read")],
    ["rotate reads", "Equal ops", script, effectOf("rotate", "read")],
    ["show has no effects", "The ops are defined", script, ['["image.flip"', '["image.show", "image.flip"']],
    ["no pattern for a turn of 0", "A rotation by 0", pdll, [/Pattern NoTurn.*/, 'Pattern Around => replace op<image.flip>(op<image.rotate>(op<image.flip>(x: Value).0) {turns = attr<"0 : i32">}.0) with x;']],
    ["a flip cancels any op", "A flip and a rotation", pdll, ["(op<image.flip>(x", "(op<>(x"]],
    ["the difference of the turns", "1 + 1 turns", script, ["a.value + b.value", "4n + b.value - a.value"]],
  ],
};
