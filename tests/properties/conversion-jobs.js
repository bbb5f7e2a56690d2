// Random conversions over a small alphabet, in the form that the native driver takes.

import { Choices } from "./generators.js";

/** Patterns mostly lead from one name to a later one. */
const names = ["a.x", "a.y", "b.x", "b.y", "arith.subi", "c.x", "arith.addi", "c.y"];
const isArith = (name) => name.startsWith("arith.");

function randomOps(choose, type, visible, counter, depth) {
  const value = () => visible[visible.length - 1 - choose.below(Math.min(visible.length, 3))];
  return choose
    .times(1, depth > 0 ? 2 : 6, () => {
      const result = `%v${counter.next++}`;
      const inner = (...more) => {
        const values = [...visible, ...more];
        return [randomOps(choose, type, values, counter, depth + 1), values.at(-1)];
      };
      const kind = choose.below(depth > 1 ? 15 : 20);
      let line = `"${choose.pick(names.slice(0, 5))}"(${value()}, ${value()}) : (${type}, ${type}) -> ${type}`;
      if (kind === 12 || kind === 13) line = `arith.constant ${choose.below(2)} : ${type}`;
      // No symbol is found from inside an unregistered op.
      if (kind === 14 && depth === 0) line = `func.call @g(${value()}) : (${type}) -> ${type}`;
      if (kind === 15 || kind === 16) {
        const [body, last] = inner();
        line = `scf.if %c -> ${type} {\n${body}\nscf.yield ${last} : ${type}\n} else {\nscf.yield ${value()} : ${type}\n}`;
      }
      if (kind === 17) {
        const [body, last] = inner(`${result}_in`);
        line = `scf.for ${result}_i = %n to %n step %n iter_args(${result}_in = ${value()}) -> ${type} {\n${body}\nscf.yield ${last} : ${type}\n}`;
      }
      if (kind > 17) line = `"d.box"() ({\n${inner()[0]}\n}) : () -> ${type}`;
      visible.push(result);
      return `${result} = ${line}`;
    })
    .join("\n");
}

function randomIR(choose, type) {
  const [visible, counter] = [["%p"], { next: 0 }];
  const lines = [randomOps(choose, type, visible, counter, 0)];
  if (choose.chance(30)) {
    lines.push(`cf.cond_br %c, ^next(${visible.at(-1)} : ${type}), ^next(%p : ${type})`);
    lines.push(`^next(%q: ${type}):`);
    visible.push("%q");
    lines.push(randomOps(choose, type, visible, counter, 1));
  }
  return `func.func private @g(${type}) -> ${type}
func.func @f(%p: ${type}, %c: i1, %n: index) -> ${type} {
${lines.join("\n")}
return ${visible.at(-1)} : ${type}
}`;
}

function randomPattern(choose, root, targets, benefit, converts) {
  const both = "!pdl.value, !pdl.value";
  const match = ["%t = type", "%x = operand"];
  if (choose.chance(15)) {
    match.push(`%inner = operation "${choose.pick(names)}"(%x, %x : ${both}) -> (%t : !pdl.type)`);
    match.push("%y = result 0 of %inner");
  } else {
    match.push("%y = operand");
  }
  const rewrite = [];
  const convert = (handle, kind, name) => {
    if (!converts || choose.chance(4)) return handle;
    rewrite.push(
      `${handle}2 = apply_native_rewrite "${name}"(${handle} : !pdl.${kind}) : !pdl.${kind}`,
    );
    return `${handle}2`;
  };
  const values = ["%x", "%y"].map((handle) => convert(handle, "value", "convertValue"));
  const type = convert("%t", "type", "convertType");
  choose.times(choose.chance(10) ? 0 : 1, 2, (index) => {
    const operands = `${choose.pick(values)}, ${values.at(-1)}`;
    rewrite.push(
      `%op${index} = operation "${choose.pick(targets)}"(${operands} : ${both}) -> (${type} : !pdl.type)`,
    );
    rewrite.push(`%r${index} = result 0 of %op${index}`);
    values.push(`%r${index}`);
  });
  rewrite.push(
    choose.chance(3) ? "erase %root" : `replace %root with (${values.at(-1)} : !pdl.value)`,
  );
  return `pdl.pattern @p${benefit} : benefit(${benefit}) {
${match.join("\n")}
%root = operation "${root}"(%x, %y : ${both}) -> (%t : !pdl.type)
rewrite %root {\n${rewrite.join("\n")}\n}\n}`;
}

/**
 * Upstream orders the patterns of an op by addresses where their benefits are equal, and where
 * they go in a circle. So benefits differ, and with circles no op has a second pattern.
 */
function randomPatterns(choose, converts) {
  const hasCircles = choose.chance(20);
  const patterns = [];
  names.slice(0, 6).forEach((root, index) => {
    const targets = hasCircles ? names : [...names.slice(index + 1), ...names.slice(-2)];
    choose.times(index > 0 && choose.chance(12) ? 0 : 1, hasCircles ? 1 : 3, () => {
      const benefit = 1 + patterns.length + 32 * choose.below(3);
      patterns.push(randomPattern(choose, root, targets, benefit, converts));
    });
  });
  return patterns.join("\n");
}

function randomRules(choose) {
  const rules = ["builtin", "func", "scf", "cf", "arith", "c", "d"]
    .filter(() => !choose.chance(5))
    .map((name) => ["legal", name]);
  for (const name of ["a", "b"]) if (choose.chance(70)) rules.push(["illegal", name]);
  if (choose.chance(40)) rules.push(["illegal", "arith.subi"]);
  choose.times(0, 2, () => {
    const name = choose.pick([
      ...names.filter((each) => !isArith(each)),
      "a",
      "b",
      "c",
      "arith.addi",
    ]);
    rules.push([choose.pick(["legal", "illegal", "by-types"]), name]);
  });
  if (choose.chance(15)) rules.push(["by-types", ""]);
  if (choose.chance(25)) rules.push(["legal", "d.box"], ["recursive", "d.box"]);
  return rules;
}

export function randomConversion(numbers) {
  const choose = new Choices(numbers);
  const converts = choose.chance(60);
  const types = { i1: "i1", index: "index", i16: "i32", i32: "i32" };
  if (choose.chance(8)) delete types[choose.pick(Object.keys(types))];
  return {
    mode: choose.pick(["partial", "partial", "full", "full", "analysis"]),
    types: converts ? types : {},
    materializations: ["source", "target", "argument"].filter(() => choose.chance(75)),
    structural: converts && choose.chance(65),
    rules: randomRules(choose),
    ir: randomIR(choose, "i16"),
    patterns: randomPatterns(choose, converts),
  };
}
