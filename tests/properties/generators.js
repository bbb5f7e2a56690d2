// Random IR and PDL over a small alphabet, so that patterns often match and often compete.

import fc from "fast-check";

/** Spends a list of random numbers on decisions. Shrinking the list gives simpler decisions. */
export class Choices {
  at = 0;

  constructor(numbers) {
    this.numbers = numbers;
  }

  below(count) {
    return (this.numbers[this.at++] ?? 0) % count;
  }

  chance(percent) {
    return this.below(100) >= 100 - percent;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  times(least, most, make) {
    return Array.from({ length: least + this.below(most - least + 1) }, (_, index) => make(index));
  }
}

export const choiceLists = fc.noBias(fc.array(fc.nat(9999), { minLength: 600, maxLength: 600 }));

export const numbersOf = (seed) => fc.sample(choiceLists, { seed, numRuns: 1 })[0];

const arithmetic = ["arith.addi", "arith.muli", "arith.subi"];
const binary = [...arithmetic, "llvm.or"];
const custom = ["t.a", "t.b"];
const types = (count) => Array(count).fill("i32").join(", ");

function randomOps(choose, visible, names, depth) {
  const lines = [];
  const value = () => visible[visible.length - 1 - choose.below(Math.min(visible.length, 4))];
  const define = (count) => Array.from({ length: count }, () => `%v${names.next++}`);
  choose.times(2, depth > 0 ? 3 : 10, () => {
    const kind = choose.below(20);
    const results = define(kind >= 10 && kind < 17 ? choose.pick([1, 1, 1, 0, 2]) : 1);
    const head = results.length > 0 ? `${results.join(", ")} = ` : "";
    if (kind < 7) {
      lines.push(`${head}${choose.pick(binary)} ${value()}, ${value()} : i32`);
    } else if (kind < 10 || (kind >= 17 && depth > 1)) {
      const number = `${choose.below(3)} : i32`;
      lines.push(
        head + (kind === 9 ? `llvm.mlir.constant(${number}) : i32` : `arith.constant ${number}`),
      );
    } else if (kind < 17) {
      const operands = choose.times(0, 2, value);
      const attribute = choose.chance(50) ? `{k = ${choose.below(2)} : i32} ` : "";
      const type = `(${types(operands.length)}) -> (${types(results.length)})`;
      lines.push(`${head}"${choose.pick(custom)}"(${operands.join(", ")}) ${attribute}: ${type}`);
    } else {
      const body = () => {
        const inner = [...visible];
        return [...randomOps(choose, inner, names, depth + 1), `scf.yield ${inner.at(-1)} : i32`];
      };
      const condition = choose.pick(["%flag", "%flag", "%notFlag", "%yes"]);
      lines.push(`${head}scf.if ${condition} -> i32 {`, ...body(), "} else {", ...body(), "}");
    }
    visible.push(...results);
  });
  return lines;
}

/** In the one block of an unregistered op, ops may use values that are defined after them. */
function randomCycle(choose, outside) {
  return [
    '"t.graph"() ({',
    `%head = "${choose.pick(custom)}"(%tail) : (i32) -> i32`,
    `%link = ${choose.pick(binary)} %head, ${choose.pick([...outside, "%head"])} : i32`,
    `%tail = "${choose.pick(custom)}"(${choose.pick(["%link", "%link", "%tail"])}) : (i32) -> i32`,
    "}) : () -> ()",
  ];
}

export function randomIR(choose) {
  const visible = ["%x", "%y"];
  const names = { next: 0 };
  const lines = randomOps(choose, visible, names, 0);
  if (choose.chance(20)) lines.push(...randomCycle(choose, visible));
  if (choose.chance(20)) {
    lines.push(`cf.cond_br %flag, ^left(${visible.at(-1)} : i32), ^right`, "^left(%z: i32):");
    const left = [...visible, "%z"];
    lines.push(
      ...randomOps(choose, left, names, 1),
      `return ${left.at(-1)}, %x : i32, i32`,
      "^right:",
    );
  }
  return [
    "func.func @f(%x: i32, %y: i32, %flag: i1) -> (i32, i32) {",
    "%yes = arith.constant true",
    "%notFlag = arith.xori %flag, %yes : i1",
    ...lines,
    `return ${visible.at(-1)}, ${choose.pick(visible)} : i32, i32`,
    "}",
  ].join("\n");
}

class PatternWriter {
  lines = [];
  count = 0;
  otherRoots = [];
  handles = { value: [], values: [], type: [], attribute: [], operation: [] };
  pdlTypes = new Map();

  constructor(choose) {
    this.choose = choose;
  }

  define(pdlType, text, group) {
    const name = `%h${this.count++}`;
    this.lines.push(`${name} = ${text}`);
    this.pdlTypes.set(name, pdlType);
    if (group) this.handles[group].push(name);
    return name;
  }

  list(names) {
    if (names.length === 0) return "";
    return `(${names.join(", ")} : ${names.map((name) => this.pdlTypes.get(name)).join(", ")})`;
  }

  known(group, percent) {
    const { choose } = this;
    return (
      this.handles[group].length > 0 && choose.chance(percent) && choose.pick(this.handles[group])
    );
  }

  type() {
    const literal = this.choose.pick(["", "", "", " : i32", " : i32", " : i64"]);
    return this.known("type", 50) || this.define("!pdl.type", `pdl.type${literal}`, "type");
  }

  literal() {
    return this.define(
      "!pdl.attribute",
      `pdl.attribute = ${this.choose.below(3)} : i32`,
      "attribute",
    );
  }

  attribute() {
    if (this.choose.chance(40)) return this.literal();
    return (
      this.known("attribute", 20) || this.define("!pdl.attribute", "pdl.attribute", "attribute")
    );
  }

  operation(name, operands, attribute, results, group) {
    const key = name === "arith.constant" ? "value" : "k";
    const attributes = attribute ? ` {"${key}" = ${attribute}}` : "";
    const resultList = results.length > 0 ? ` -> ${this.list(results)}` : "";
    const text = `pdl.operation ${name && `"${name}"`}${this.list(operands)}${attributes}${resultList}`;
    return this.define("!pdl.operation", text, group);
  }

  operand(depth, allowsRange) {
    const { choose } = this;
    const kind = choose.below(10);
    if (kind >= 7 && depth < 2) {
      const inner = this.match(depth + 1);
      return allowsRange && choose.chance(30)
        ? this.define("!pdl.range<value>", `pdl.results of ${inner}`, "values")
        : this.define("!pdl.value", `pdl.result ${choose.chance(10) ? 1 : 0} of ${inner}`, "value");
    }
    if (kind >= 5 && allowsRange) return this.define("!pdl.range<value>", "pdl.operands", "values");
    const type = () => (choose.chance(15) ? ` : ${this.type()}` : "");
    return this.known("value", 15) || this.define("!pdl.value", `pdl.operand${type()}`, "value");
  }

  /** An op to match; `shared` is a value that it has in common with the rest of the pattern. */
  match(depth, shared) {
    const { choose } = this;
    const name = choose.pick([...binary, ...custom, ...custom, depth > 0 ? "arith.constant" : ""]);
    const isCustom = !/^(arith|llvm)/.test(name);
    const count = name === "arith.constant" ? 0 : isCustom ? choose.below(3) : 2;
    const sharedAt = shared ? choose.below(Math.max(count, 1)) : -1;
    const operands = Array.from({ length: Math.max(count, sharedAt + 1) }, (_, index) =>
      index === sharedAt ? shared : this.operand(depth, isCustom),
    );
    const attribute = !binary.includes(name) && choose.chance(35) && this.attribute();
    const results = choose.chance(30)
      ? [this.define("!pdl.range<type>", "pdl.types")]
      : Array.from({ length: isCustom ? choose.pick([1, 1, 1, 0, 2]) : 1 }, () => this.type());
    return this.operation(name, operands, attribute, results, "operation");
  }

  matchAll() {
    const root = this.match(0);
    for (let more = 0; more < 2 && this.choose.chance(25); more++) {
      const shared = this.choose.chance(30)
        ? this.define("!pdl.value", `pdl.result 0 of ${root}`)
        : this.known("value", 100) || this.known("values", 100);
      // The verifier wants each matched op to be used.
      if (shared) this.otherRoots.push(this.match(0, shared));
    }
    return root;
  }

  create() {
    const { choose } = this;
    // Native MLIR would fold an `llvm.or` of the wrong type, which is undefined.
    const name = choose.pick([...arithmetic, "arith.xori", "arith.constant", "t.b", "t.c", "t.c"]);
    const value = () => this.known("value", 100);
    const operands = name.startsWith("t.")
      ? choose.times(0, 2, () => this.known("values", 40) || value())
      : name === "arith.constant"
        ? []
        : [value(), value()];
    const attribute = name === "arith.constant" ? this.literal() : this.known("attribute", 30);
    const type = choose.chance(8) ? "i64" : "i32";
    const results = choose.chance(70) ? [this.define("!pdl.type", `pdl.type : ${type}`)] : [];
    return this.operation(name, operands.filter(Boolean), attribute, results);
  }

  rewrite(root) {
    const { choose } = this;
    if (choose.chance(30)) this.define("!pdl.value", `pdl.result 0 of ${this.create()}`, "value");
    const targets = [...this.otherRoots, this.known("operation", 15), root].filter(Boolean);
    const actions = [...new Set(choose.chance(50) ? targets : targets.reverse())].map((op) => {
      const value = this.known("value", 40);
      if (choose.chance(12)) return `"pdl.erase"(${op}) : (!pdl.operation) -> ()`;
      // In the custom form, a `replace` would take a following `%name` as its own.
      const [by, sizes] = value ? [value, "0, 1"] : [this.create(), "1, 0"];
      const type = `(!pdl.operation, ${this.pdlTypes.get(by)}) -> ()`;
      return `"pdl.replace"(${op}, ${by}) <{operandSegmentSizes = array<i32: 1, ${sizes}>}> : ${type}`;
    });
    this.lines.push(...actions);
  }
}

export function randomPatterns(choose) {
  const patterns = choose.times(1, 4, (index) => {
    const writer = new PatternWriter(choose);
    const root = writer.matchAll();
    writer.lines.push(`pdl.rewrite ${root} {`);
    writer.rewrite(root);
    return [`pdl.pattern @p${index} : benefit(${choose.below(2)}) {`, ...writer.lines, "}}"].join(
      "\n",
    );
  });
  return patterns.join("\n");
}

/** Patterns that may call the constraints `small` and `firstOperand`, and rewrite with `probeN`. */
export function randomProbes(choose) {
  const patterns = choose.times(1, 4, (index) => {
    const writer = new PatternWriter(choose);
    const root = writer.matchAll();
    const argument = writer.known("attribute", 30) || writer.known("values", 30);
    if (argument) {
      const negation = choose.chance(30) ? " {isNegated = true}" : "";
      writer.lines.push(`pdl.apply_native_constraint "small"${writer.list([argument])}${negation}`);
    }
    if (choose.chance(20)) {
      const call = `pdl.apply_native_constraint "firstOperand"${writer.list([root])} : !pdl.value`;
      const found = writer.define("!pdl.value", call);
      writer.lines.push(`pdl.apply_native_constraint "small"${writer.list([found])}`);
    }
    const rewrite = `pdl.rewrite ${root} with "probe${index}"${writer.list(writer.otherRoots)}`;
    return [`pdl.pattern @p${index} : benefit(1) {`, ...writer.lines, rewrite, "}"].join("\n");
  });
  return patterns.join("\n");
}

export function randomJob(numbers) {
  const choose = new Choices(numbers);
  const options = { allowUnregisteredDialects: true };
  return { ir: randomIR(choose), patterns: randomPatterns(choose), options };
}
