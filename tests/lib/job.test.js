import { run } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { caseJob } from "../support/cases.js";
import { addition, bodyOf } from "../support/rewriting.js";

const place = ({ file, line, column }) => `${file}:${line}:${column}`;
const foldable = addition
  .replace("%a, %b :", "%a, %z :")
  .replace("%r =", "%z = arith.constant 0 : i32\n%r =");

test("an operand that the op's own region defines is an error", async () => {
  const { status, diagnostics } = await run({ ir: "scf.if %c {\n %c = arith.constant true\n}" });
  expect(status).toBe("error");
  expect(diagnostics).toMatchObject([
    { line: 1, column: 8, message: expect.stringMatching(/defined inside a region/) },
  ]);
});

describe("what runs", () => {
  test.each([
    ["a pipeline alone does not fold", { pipeline: "builtin.module(cse)" }, 3],
    ["empty patterns before a pipeline do", { pipeline: "builtin.module(cse)", patterns: "" }, 1],
    ["so does a job with neither", {}, 1],
  ])("%s", async (_, job, lines) => {
    expect(bodyOf((await run({ ir: foldable, ...job })).output)).toHaveLength(lines);
  });

  test("each job has a fresh context", async () => {
    const job = (body) =>
      run({ ...caseJob("callbacks/01"), ir: `llvm.func @f(!llvm.struct<"s", (${body})>)` });
    expect([(await job("i32")).status, (await job("f32")).status]).toEqual(["ok", "ok"]);
  });

  test("a malformed job throws, rather than looking like its user's mistake", async () => {
    await expect(run({ ir: addition, pattern: "" })).rejects.toThrow(/no option 'pattern'/);
    await expect(run({ ir: addition, patternLanguage: "PDLL" })).rejects.toThrow(RangeError);
    await expect(run({})).rejects.toThrow(/ir must be a string/);
  });

  test.each([
    ["builtin.module(cse, nope)", "<pipeline>:1:21", /'nope' does not refer to a registered pass/],
    ["cse", "<pipeline>:1:1", /builtin.module\(cse\)/],
    ["builtin.module(canonicalize{fast=1})", "<pipeline>:1:1", /fast/],
    ["func.func(cse)", "<pipeline>:1:1", /can't run 'func.func' pass manager on 'builtin.module'/],
  ])("the pipeline %s is an error, and the input is kept", async (pipeline, at, message) => {
    const { status, output, diagnostics } = await run({ ir: addition, pipeline });
    expect([status, place(diagnostics[0]), bodyOf(output).length]).toEqual(["error", at, 2]);
    expect(JSON.stringify(diagnostics)).toMatch(message);
  });

  test("every pass that the error lists exists", async () => {
    const { diagnostics } = await run({ ir: "", pipeline: "builtin.module(nope)" });
    const passes = diagnostics[0].notes[0].message.replace("the passes are ", "").split(", ");
    expect(passes).toContain("canonicalize");
    expect((await run({ ir: "", pipeline: `builtin.module(${passes})` })).diagnostics).toEqual([]);
  });
});

describe("PDLL", () => {
  const pdll = (patterns, more) =>
    run({ ir: addition, patterns, patternLanguage: "pdll", ...more });

  test("the generated PDL and the effective benefits are on view", async () => {
    const text = "Pattern A => erase op<t.a>;\nPattern with benefit(3) => erase op<t.b>;";
    const { output, patterns } = await pdll(text, { emit: "pdl" });
    expect(patterns).toEqual([
      { name: "A", benefit: 0 },
      { name: "#2", benefit: 3 },
    ]);
    expect(output).toContain("pdl.pattern @A : benefit(0)");
    expect((await pdll(text, { emit: "pdl-interp" })).output).toContain(
      "pdl_interp.switch_operation_name",
    );
  });

  test("an error in an included file stands in that file", async () => {
    const { diagnostics } = await pdll(`#include "lib.pdll"`, {
      includes: { "lib.pdll": "\nPattern => erase nope;" },
    });
    expect([place(diagnostics[0]), diagnostics[0].sourceLine]).toEqual([
      "lib.pdll:2:18",
      "Pattern => erase nope;",
    ]);
  });

  test.each([
    ["Affine/IR/AffineOps", "ControlFlow/IR/ControlFlowOps", "Func/IR/FuncOps", "SCF/IR/SCFOps"],
    ["Tensor/IR/TensorOps", "MemRef/IR/MemRefOps", "Complex/IR/ComplexOps", "UB/IR/UBOps"],
    ["Linalg/IR/LinalgStructuredOps", "LLVMIR/LLVMOps", "IRDL/IR/IRDLOps", "PDL/IR/PDLOps"],
  ])("%s, %s, %s and %s can be included with no set-up", async (...files) => {
    const includes = files.map((file) => `#include "mlir/Dialect/${file}.td"`).join("\n");
    expect((await pdll(includes)).diagnostics).toEqual([]);
  });

  test.each([
    ["is missing", undefined, /unable to open include file/],
    ["does not parse", "def : Nope;", /Couldn't find class 'Nope'/],
    ["stops TableGen", "class Op; def Mine : Op;", /gave up: .*Mine/],
  ])("a .td file that %s is an error", async (_, text, message) => {
    const result = await pdll(`#include "mine.td"`, { includes: text ? { "mine.td": text } : {} });
    expect([result.status, result.diagnostics[0].message]).toEqual([
      "error",
      expect.stringMatching(message),
    ]);
  });

  test("literals may be of an IRDL dialect", async () => {
    const { output } = await pdll(
      `Pattern => replace op<toy.make> with op<toy.made> {k = attr<"#toy.tag<1>">} -> (type<"!toy.box">);`,
      {
        ir: `%b = "toy.make"() : () -> !toy.box`,
        dialects: [
          `irdl.dialect @toy { irdl.type @box
          irdl.attribute @tag { %p = irdl.any irdl.parameters(%p) }
          irdl.operation @make { %t = irdl.any irdl.results(%t) }
          irdl.operation @made { %t = irdl.any irdl.results(%t) } }`,
        ],
      },
    );
    expect(output).toContain(`"toy.made"() {k = #toy.tag<1 : i64>} : () -> !toy.box`);
  });
});

describe("scripts", () => {
  const withScript = (script, includes) => run({ ir: addition, script, includes });

  test("may be TypeScript, wait, and import their own files", async () => {
    const { output } = await withScript(
      `import type { ScriptArguments } from "mlir-lab";
       import pick from "./lib/pick.ts";
       const index: number = await Promise.resolve(1);
       export default async ({ patterns }: ScriptArguments) => { patterns.add("arith.addi", pick(index)); };`,
      {
        "lib/pick.ts": `import { yes } from "../yes.js";
          export default (index: number) => (op, rewriter) => (rewriter.replaceOp(op, op.operands[index]), yes);`,
        "yes.js": "export const yes = true;",
      },
    );
    expect(bodyOf(output)).toEqual(["return %arg1 : i32"]);
  });

  test("may import each other, and what one lacks is named", async () => {
    const files = {
      "even.js": `import { odd } from "./odd.js"; export const even = (n) => n === 0 || odd(n - 1);`,
      "odd.js": `import { even } from "./even.js"; export const odd = (n) => n > 0 && even(n - 1);`,
    };
    const throwing = (name) =>
      withScript(`import { ${name} } from "./even.js"; throw new Error(${name}(4));`, files);
    expect((await throwing("even")).diagnostics[0].message).toContain("Error: true");
    expect((await throwing("odd")).diagnostics[0].message).toBe("'./even.js' has no export 'odd'");
  });

  test.each([
    ["does not parse", "export default () => {\n  let = = 1;\n}", 2, /syntax error/],
    [
      "does not parse, deep in arrows",
      "export default (a): void => {\n  f((b) => {\n\n g(1;\n});\n}",
      4,
      /syntax error/,
    ],
    ["throws as it loads", "\n\nnope();", 3, /threw ReferenceError: nope is not defined/],
    ["has no default export", "export const a = 1;", 1, /export default function/],
    [
      "imports a missing file",
      `\nimport a from "./a.js";\nexport default a;`,
      2,
      /cannot import '.\/a.js'/,
    ],
    [
      "misspells what it imports",
      `import {\n  Type,\n  Integerattr as Int,\n} from "mlir-lab";\nexport default () => Type ?? Int;`,
      3,
      /^'mlir-lab' has no export 'Integerattr'; did you mean 'IntegerAttr'\?$/,
    ],
    [
      "imports a default that is not there",
      `\nimport arith from "mlir-lab/dialects/arith";\nexport default () => arith;`,
      2,
      /has no default export/,
    ],
    ["imports a package", `import fs from "node:fs";\nexport default fs;`, 1, /only mlir-lab/],
    [
      "misuses the library",
      `import { Type } from "mlir-lab";\nexport default ({ ctx }) => {\n  Type.parse(ctx, "int");\n}`,
      3,
      /invalid type "int"/,
    ],
    ["disposes of the context", "export default ({ ctx }) => ctx.dispose();", 1, /disposed/],
  ])("one that %s is an error on its line", async (_, script, line, message) => {
    const { status, diagnostics } = await withScript(script);
    expect([status, diagnostics[0].line, diagnostics[0].message]).toEqual([
      "error",
      line,
      expect.stringMatching(message),
    ]);
  });

  test("a callback's exception shows the pattern, the op and the script's line", async () => {
    const [error] = (await run(caseJob("callbacks/02"))).diagnostics;
    expect([error, ...error.notes].map(place)).toEqual([
      "<patterns>:11:12",
      "<input>:3:9",
      "<script>:3:5",
    ]);
  });
});

describe("files as people save them", () => {
  const forms = {
    CRLF: (text) => text.replaceAll("\n", "\r\n"),
    "a BOM": (text) => `\ufeff${text}`,
    tabs: (text) => text.replaceAll("  ", "\t"),
    "no final newline": (text) => `${text}// the end`,
    "non-ASCII comments": (text) => `// größe 日本語 🙂\n${text}`,
  };

  test.each(Object.entries(forms))("%s changes nothing", async (_, save) => {
    for (const job of [
      caseJob("callbacks/01"),
      caseJob("rewrites/04-irdl-bool-fold patterns.pdll"),
    ]) {
      const saved = {
        ...job,
        ir: save(job.ir),
        patterns: save(job.patterns),
        dialects: job.dialects.map(save),
      };
      expect(await run({ ...saved, script: job.script && save(job.script) })).toEqual(
        await run(job),
      );
    }
  });

  test("a column counts characters, not bytes", async () => {
    const line = `"t.a"() {s = "größe日本"} : () -> nope`;
    const { diagnostics } = await run({
      ir: `\ufeff\r\n${line}`,
      options: { allowUnregisteredDialects: true },
    });
    expect([diagnostics[0].line, diagnostics[0].column]).toEqual([2, line.indexOf(" nope") + 1]);
  });

  test("a pasted no-break space is named", async () => {
    const { diagnostics } = await run({ ir: addition.replace("%a, %b", "%a,\u00a0%b") });
    expect(diagnostics[0].notes[0].message).toContain("U+00A0");
  });
});
