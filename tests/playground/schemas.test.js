import { expect, test } from "vitest";
import { replies } from "../../web/playground/protocol/messages.ts";
import { read } from "../../web/playground/protocol/schemas.ts";
import { deserialize, NewerFormatError } from "../../web/playground/work/workspace.ts";

const open = (fields) => deserialize(JSON.stringify({ version: 1, ...fields }));

test("stored work needs only its version, and has the documented defaults", () => {
  expect(open({})).toStrictEqual({
    title: "Untitled",
    ir: "",
    patterns: "",
    patternLanguage: "pdll",
    dialect: "",
    script: "",
    pipeline: "",
    options: {
      fold: true,
      dce: true,
      cseConstants: true,
      topDown: false,
      regionSimplification: undefined,
      maxIterations: undefined,
      maxRewrites: undefined,
      allowUnregisteredDialects: false,
      pipelineOnly: false,
    },
    check: false,
    struct: expect.stringMatching(/^!llvm.struct</),
    target: "x86_64-linux-gnu",
    view: "result",
    step: 0,
    op: undefined,
  });
});

test("null stands for the default, and unknown fields are dropped", () => {
  const defaults = open({});
  const nulls = (fields) => Object.fromEntries(Object.keys(fields).map((name) => [name, null]));
  expect(open({ ...nulls(defaults), later: 1 })).toStrictEqual(defaults);
  expect(open({ options: { ...nulls(defaults.options), later: 1 } })).toStrictEqual(defaults);
});

test("every kind of line end becomes an editor's", () => {
  expect(open({ script: "a\r\nb\rc\n" }).script).toBe("a\nb\nc\n");
});

test.each([
  [{ ir: 7 }, "ir: expected text"],
  [{ check: "yes" }, "check: expected true or false"],
  [{ patternLanguage: "drr" }, "patternLanguage: expected one of pdl, pdll"],
  [{ options: "none" }, "options: expected an object"],
  [{ op: { name: "a.b", line: 1, column: 1 } }, "op: made: expected a value"],
  ...[0, 1.5, "1", 2 ** 31].map((maxIterations) => [
    { options: { maxIterations } },
    "options: maxIterations: expected a whole number from 1 to 2147483647",
  ]),
])("%j is refused by its field's name", (fields, message) => {
  expect(() => open(fields)).toThrow(new TypeError(message));
});

test("a newer version is refused as such, whatever its fields hold", () => {
  expect(() => open({ version: 2, ir: 7 })).toThrow(NewerFormatError);
});

test("a reply keeps only what is named, and no notes of notes", () => {
  const error = { file: "a", line: 1, column: 2, severity: "error", message: "wrong" };
  const note = { ...error, severity: "note", notes: [] };
  const forged = { ...error, markup: "<b>", notes: [{ ...note, notes: [note] }] };
  expect(read(replies.emit, { output: "", diagnostics: [forged], more: 1 })).toEqual({
    output: "",
    diagnostics: [{ ...error, notes: [note] }],
  });
});

test("a reply's list of holes is refused at the first", () => {
  const diagnostics = new Array(2 ** 32 - 1);
  expect(() => read(replies.emit, { output: "", diagnostics })).toThrow(
    "diagnostics: expected an object",
  );
});
