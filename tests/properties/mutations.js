// Damages valid jobs in the ways that editing does: a wrong word, a lost or misplaced line.

import { cases } from "../support/cases.js";
import { Choices, randomJob } from "./generators.js";

const token = /"(?:[^"\\\n]|\\.)*"|[%@^!#]?[\w.$]+|\s+|./g;
const classes = [/^\d/, /^([if]\d|index$)/, /^"\w+\./, /^\w+\./, /^\w/];
const classOf = (text) => classes.find((pattern) => pattern.test(text))?.source ?? text[0];

// A .td file takes far longer to read than any other input. tests/ods damages those.
const corpus = cases
  .filter(({ spec, job }) => !spec.expect.includes("timeout") && !job.patterns?.includes(".td"))
  .filter(({ dialectFile }) => dialectFile !== "dialect.td")
  // Upstream gives up on this one as it stands, which is what it is there to show.
  .filter(({ folder }) => !folder.endsWith("mem2reg-scalable-vector"))
  .map(({ job }) => job);

const vocabulary = {};
const extraWords = `"" "scf.if" "scf.yield" "func.func" "func.call" "cf.br" "builtin.module" "linalg.matmul"
  "tensor.extract" "tensor.pad" "memref.subview" "memref.dim" "llvm.getelementptr" "affine.apply"
  "arith.select" "arith.cmpi" "pdl.pattern" "operandSegmentSizes" 0 2 65536 4294967296 i0 i1 f16 index
  pdl.range irdl.region irdl.regions irdl.all_of irdl.attribute variadic optional results not erase`;
const corpusTexts = corpus.flatMap(({ ir, patterns, dialects }) => [
  ir,
  patterns ?? "",
  ...dialects,
]);
for (const word of new Set([extraWords, ...corpusTexts].join("\n").match(token))) {
  vocabulary[classOf(word)] ??= [];
  vocabulary[classOf(word)].push(word);
}

function mutateWord(text, choose) {
  const tokens = text.match(token) ?? [""];
  // Most changes keep the syntax, so that they get past the parser: a use, an op's name, a number.
  const wanted = choose.pick([/^%/, /^%/, /^"/, /^"/, /^(\d|[if]\d)/, /^\w+\./, /^[\w"%@^!#]/]);
  const isDefinition = (index) => tokens[index + 2] === "=";
  const words = tokens.flatMap((word, index) =>
    wanted.test(word) && !isDefinition(index) ? [index] : [],
  );
  const at =
    words.length > 0 && choose.chance(90) ? choose.pick(words) : choose.below(tokens.length);
  const kind = classOf(tokens[at]);
  const nearby = (kind === "%" ? tokens.slice(0, at + 1) : tokens).filter(
    (word) => classOf(word) === kind,
  );
  const others = kind === "%" || choose.chance(50) ? nearby : vocabulary[kind];
  tokens[at] = choose.chance(3) ? "" : choose.pick(others ?? [""]);
  return tokens.join("");
}

function mutateLine(text, choose) {
  const lines = text.split("\n");
  const [line] = lines.splice(choose.below(lines.length), 1);
  const stranger = choose.pick(choose.pick(corpusTexts).split("\n"));
  const inserted = choose.pick([[], [line], [line], [line, line], [line, stranger]]);
  for (const text of inserted) lines.splice(choose.below(lines.length + 1), 0, text);
  return lines.join("\n");
}

export function mutatedJob(numbers) {
  const choose = new Choices(numbers);
  const base = choose.chance(40) ? randomJob(numbers.slice(40)) : choose.pick(corpus);
  const texts = [base.ir, base.patterns ?? "", ...(base.dialects ?? [])];
  if (choose.chance(15)) texts[0] = choose.pick(corpus).ir;
  choose.times(1, choose.pick([1, 1, 3]), () => {
    const at = choose.pick([0, 1, 1, texts.length - 1]);
    texts[at] = (choose.chance(85) ? mutateWord : mutateLine)(texts[at], choose);
  });
  const [ir, patterns, ...dialects] = texts;
  return {
    ...base,
    ...{ ir, patterns, dialects },
    pipeline: choose.chance(10) ? "builtin.module(inline,cse,sccp,sroa,mem2reg)" : undefined,
    explain: choose.chance(15),
    options: {
      allowUnregisteredDialects: choose.chance(90),
      fold: choose.chance(80),
      topDown: choose.chance(20),
      trace: choose.chance(40),
      maxRewrites: 60,
    },
  };
}
