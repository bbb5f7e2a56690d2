// Damages the cases that have a `.td` file: a word or a line of the dialect, the rules or the IR.

import { run } from "mlir-lab";
import { Choices, numbersOf } from "../properties/generators.js";
import { problemWith } from "../properties/mutation-trial.js";
import { cases } from "../support/cases.js";

const corpus = cases.filter(
  ({ dialectFile, spec }) => dialectFile === "dialect.td" && spec.expect.includes("ok"),
);

const token = /`[^`\n]*`|[$%]?\w+|\s+|./g;
const classOf = (word) =>
  [/^`/, /^\$/, /^%/, /^\d/, /^[A-Z]/, /^\w/].findIndex((start) => start.test(word));
const strangers =
  `Involution Idempotent ConstantLike Terminator IsolatedFromAbove SymbolTable NoTerminator SingleBlock
  AttrSizedResultSegments SameVariadicOperandSize SameOperandsShape Elementwise ResultsAreBoolLike AnyAttr AnyType
  I32Attr UnitAttr TypeAttr Index results operands regions successors ref params 0 4294967296 \`\\n\` \`\` \`{\``.split(
    /\s+/,
  );

function mutate(text, choose) {
  const byLine = choose.chance(15);
  const parts = byLine ? text.split(/^/m) : text.match(token);
  const at = choose.pick(
    [...parts.keys()].filter(
      (index) => parts[index].trim() && (byLine || classOf(parts[index]) >= 0),
    ),
  );
  const others = byLine
    ? parts
    : [...parts, ...strangers, ...strangers].filter((word) => classOf(word) === classOf(parts[at]));
  parts[at] = choose.chance(10) ? "" : choose.pick(others);
  return parts.join("");
}

/** Words of an include and of a record's head mostly give one and the same error. */
function mutateDeclarations(text, choose) {
  const spans = [
    ...text.matchAll(
      choose.pick([
        /(?<=assemblyFormat = )[^;]*/g,
        /(?<=\((ins|outs|region) ).*/g,
        /(?<=", \[).*/g,
        /(?<=Pat<)[^;]*/g,
        /.+/gs,
      ]),
    ),
  ];
  const { index, 0: span } = choose.pick(spans) ?? { index: 0, 0: text };
  return (
    text.slice(0, index) +
    (/\w/.test(span) ? mutate(span, choose) : span) +
    text.slice(index + span.length)
  );
}

export function prepare(witness) {
  return async (seed) => {
    const choose = new Choices(numbersOf(seed));
    const { job: base } = choose.pick(corpus);
    const texts = [base.dialects[0].text, base.patterns, base.ir];
    const at = choose.pick([0, 0, 0, base.patterns ? 1 : 0, 2]);
    texts[at] = (at === 2 ? mutate : mutateDeclarations)(texts[at], choose);
    const [text, patterns, ir] = texts;
    const pipeline =
      "builtin.module(inline,cse,canonicalize,sccp,loop-invariant-code-motion,symbol-dce)";
    const dialects = [{ language: "ods", text }];
    const job = {
      ...base,
      ir,
      patterns,
      dialects,
      includes: { "dialect.td": text },
      pipeline,
      options: { maxRewrites: 60 },
    };
    witness.begin(job);
    const result = await run(job);
    witness.count(
      result.diagnostics.find(({ severity }) => severity === "error")?.code ?? result.status,
    );
    const problem = problemWith(result);
    if (problem) witness.fault(problem);
  };
}
