import { expect, test } from "vitest";
import { cases } from "../support/cases.js";
import { mlirLab, overheard } from "../support/command.js";
import { holdsEngineReport } from "../support/engine-reports/overhearing.js";

/** `opt` has no `--json`, and `exec` is judged by what it writes. */
function resultOfStreams({ code, stdout, stderr }) {
  const line = Number(/:(\d+):\d+: error/.exec(stderr)?.[1] ?? 0);
  const diagnostics = [{ message: stderr, line, notes: [] }];
  return { status: code === 0 ? "ok" : "error", output: stdout, diagnostics };
}

test.each(cases)("$title", async ({ folder, patternFile, dialectFile, spec, expected, job }) => {
  const isPlain = ["opt", "exec"].includes(spec.command);
  const args = [
    ...[spec.command ?? "run", "input.mlir", ...(spec.args ?? [])],
    ...(isPlain ? [] : ["--json"]),
    ...(patternFile ? ["--patterns", patternFile] : []),
    ...(dialectFile ? ["--dialect", dialectFile] : []),
    ...(job.script ? ["--script", "script.js"] : []),
  ];
  const outcome = await mlirLab(args, { cwd: folder, nodeFlags: overheard });
  const { code, stdout, stderr } = outcome;
  expect(holdsEngineReport(stderr), stderr).toBe(false);
  const {
    status,
    output,
    diagnostics,
    steps = [],
    attempts = [],
  } = isPlain ? resultOfStreams(outcome) : JSON.parse(stdout);

  expect(spec.expect).toContain(status);
  expect(code).toBe(status === "ok" ? 0 : 1);
  for (const error of status === "error" ? diagnostics : []) expect(error.line).toBeGreaterThan(0);
  if (spec.line) expect(diagnostics.map(({ line }) => line)).toContain(spec.line);
  if (expected) expect(output.trim()).toBe(expected.trim());
  for (const unwanted of spec.lacks ?? []) expect(output).not.toMatch(new RegExp(unwanted));

  const texts = {
    mentions: diagnostics.flatMap((d) => [d, ...d.notes]).map(({ message }) => message),
    contains: [output],
    steps: steps.map(({ kind, name }) => `${kind} ${name}`),
    reasons: attempts.map(({ reason }) => reason),
  };
  for (const unfounded of spec.neverMentions ?? []) {
    expect(texts.mentions).not.toContainEqual(expect.stringMatching(new RegExp(unfounded, "is")));
  }
  for (const [field, found] of Object.entries(texts)) {
    for (const wanted of spec[field] ?? []) {
      expect(found).toContainEqual(expect.stringMatching(new RegExp(wanted, "is")));
    }
  }
});
