import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { examples, workspaceOf } from "../../web/playground/examples/catalog.ts";
import { filesOf, nodeScriptOf } from "../../web/playground/work/exporting.ts";
import { openFiles } from "../../web/playground/work/opening.ts";
import { jobOf, readWorkspace, serialize, textOf } from "../../web/playground/work/workspace.ts";

const shown = readWorkspace({
  ir: "// shown",
  patterns: "// shown",
  script: "// shown",
  dialects: [{ name: "shown.td", text: "// shown" }],
  pipeline: "builtin.module(sccp)",
  options: { fold: false },
  check: true,
});

function open(texts) {
  const files = Object.entries(texts).map(([name, text]) => new File([text], name));
  return openFiles(files, () => shown);
}

const exported = (work) => Object.fromEntries(filesOf(work).map(({ name, text }) => [name, text]));
const asWindowsSaves = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

const awkward = readWorkspace({
  ir: `// \`\${x}\` \\\` \\n größer \u2028 a: b\n,\n});\n`,
  patterns: "// Only a comment.",
  patternLanguage: "pdl",
  script: 'const a = { b: "c" }; // `',
  dialects: [
    { name: "dialect.mlir", text: "// Nothing\n// yet." },
    { name: "it's größer-2.td", text: '// `a` text: "b"\n' },
  ],
  pipeline: "builtin.module(canonicalize{top-down=false})",
  options: { maxRewrites: 0, regionSimplification: "normal" },
});

describe.each([...examples.map((it) => [it.id, workspaceOf(it)]), ["awkward texts", awkward]])(
  "the exports of %s open over other work as the same job",
  (_, work) => {
    const script = { "rewrite.mjs": nodeScriptOf(work) };
    const saved = { "playground.json": serialize(work) };
    const all = { ...exported(work), "output.mlir": "module {}", ...script, ...saved };
    const resaved = Object.entries({ ...exported(work), ...script }).map(([name, text]) => [
      name.replace(".", " (1)."),
      asWindowsSaves(text),
    ]);
    test.each([
      ["files", exported(work)],
      ["Node script", script],
      ["playground.json", saved],
      ["all at once", all],
      ["numbered, with a BOM and CRLF", Object.fromEntries(resaved)],
    ])("%s", async (_, files) => {
      expect(jobOf((await open(files)).workspace)).toEqual(jobOf(work));
    });
  },
);

test.each(["1", "2", "2-conversion"])("exports of version %s open whole", async (version) => {
  const frozen = (name) => readFileSync(`tests/browser/version-${version}/${name}`, "utf8");
  const { stamp: _, version: __, dialect, ...stored } = JSON.parse(frozen("draft.txt"));
  const work = { dialects: [{ name: "dialect.mlir", text: dialect }], ...stored };
  const { title, struct, view, step, ...job } = work;
  const { ir, pipeline, options, check } = work;
  for (const [name, sample, expected] of [
    ["playground.json", "playground.txt", work],
    ["rewrite.mjs", "rewrite.txt", job],
    ["input.mlir", "input.txt", { ir, pipeline, options, check }],
  ]) {
    expect((await open({ [name]: frozen(sample) })).workspace).toMatchObject(expected);
  }
});

test("a result is the input only if there is no other, and either is said", async () => {
  const alone = await open({ "output.mlir": "// result" });
  expect(alone.workspace).toMatchObject({ ir: "// result", patterns: "" });
  expect(alone.remarks[0]).toMatch(/holds no patterns, nor the dialect/);
  const beside = await open({ "output.mlir": "// result", "a.mlir": "// input" });
  expect(beside.workspace.ir).toBe("// input");
  expect(beside.remarks[0]).toMatch(/output.mlir was left out/);
});

test("a Node script's texts may be edited, but not its code", async () => {
  const script = nodeScriptOf(readWorkspace({ ir: "// one\n" }));
  const edited = await open({ "rewrite.mjs": script.replace("one", "two") });
  expect(edited.workspace.ir).toBe("// two\n");
  for (const changed of [`${script}run();`, script.replace("one", `\${one}`)]) {
    await expect(open({ "rewrite.mjs": changed })).rejects.toThrow(/code has been changed/);
  }
  const both = await open({ "rewrite.mjs": script, "playground.json": '{"version":1}' });
  expect(both.remarks[0]).toMatch(/rewrite.mjs holds other work/);
});

test("a file replaces its part of playground.json, in either order", async () => {
  const saved = { "playground.json": '{"version":1,"ir":"// saved","patterns":"// kept"}' };
  const file = { "a.mlir": "// file" };
  for (const files of [
    { ...saved, ...file },
    { ...file, ...saved },
  ]) {
    expect((await open(files)).workspace).toMatchObject({ ir: "// file", patterns: "// kept" });
  }
});

test("files without an input join the work that is shown", async () => {
  const { workspace, remarks } = await open({ "a.pdll": "// new" });
  expect([workspace, remarks]).toEqual([{ ...shown, patterns: "// new" }, []]);
});

const dialect =
  'irdl.dialect @d { irdl.operation @op { %0 = irdl.base "!builtin.integer" irdl.results(%0) } }';

test.each([
  ["dialect", "d.irdl", `module { ${dialect} }`],
  ["dialect", "empty.irdl", "// Not yet."],
  ["dialect", "d.mlir", `module { ${dialect} } // for func.func`],
  ["patterns", "p.mlir", 'module { pdl.pattern : benefit(1) { %0 = operation "a.b" } }'],
  ["patterns", "p.mlir", '"builtin.module"() ({ "pdl.pattern"() ({}) : () -> () })'],
  ["ir", "a.mlir", 'func.func private @f() attributes {a = "pdl.pattern"} // irdl.dialect'],
  ["ir", "both.mlir", `${dialect} %0 = "d.op"() : () -> i32`],
])("%s takes %s with %s", async (source, name, text) => {
  expect(textOf((await open({ [name]: text })).workspace, source)).toContain(text);
});

const ods = (name) => `def D : Dialect {\n  let name = "${name}";\n}`;
const rule = "def R : Pat<(D_AOp $x), (D_BOp $x)>;";

test.each([
  ["drr", "Rules.td", `include "Ops.td" // def D : Dialect\n${rule}`],
  ["drr", "patterns.td", "// Not yet."],
  ["pdll", "Both.td", `${ods("d")}\n${rule}`],
  ["pdll", "Ops.td", `// ${rule}\ndef D_AOp : D_Op<"a">;`],
])("the patterns are in %s after opening %s", async (language, name, text) => {
  const { patternLanguage, dialects } = (await open({ [name]: text })).workspace;
  expect([patternLanguage, dialects.length]).toEqual([language, language === "drr" ? 1 : 2]);
});

test("a dialect's file joins the others, or replaces that with its name or its dialect", async () => {
  const dialects = ["a", "b", "c"].map((name) => ({ name: `${name}.td`, text: ods(name) }));
  const texts = { "new.td": ods("n"), "c (1).td": "// c", "a.irdl": "irdl.dialect @a {}" };
  const files = Object.entries(texts).map(([name, text]) => new File([text], name));
  const { workspace, remarks } = await openFiles(files, () => readWorkspace({ dialects }));
  expect(workspace.dialects).toEqual([
    { name: "a.irdl", text: texts["a.irdl"] },
    dialects[1],
    { name: "c.td", text: "// c" },
    { name: "new.td", text: ods("n") },
  ]);
  expect(remarks).toEqual(["a.td was replaced, as it defined the same dialect."]);
});

test("two files of one name are refused", async () => {
  await expect(open({ "a.td": "", "a (1).td": "" })).rejects.toThrow(
    "a (1).td was not opened: there is already a file a.td.",
  );
});
