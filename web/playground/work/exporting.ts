import { fileNamesOf, isBlank, jobOf, sourceNames, type Work } from "./workspace.ts";

/** The texts that are in use, under the names that the command gives them. */
export function filesOf(work: Work): { name: string; text: string }[] {
  const names = fileNamesOf(work);
  return sourceNames
    .filter((source) => source === "ir" || !isBlank(work[source]))
    .map((source) => ({ name: names[source], text: work[source] }));
}

function quoteForShell(word: string): string {
  return /^[\w.=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function commandOf(work: Work): string {
  const { options } = work;
  const names = fileNamesOf(work);
  const flags = {
    patterns: !isBlank(work.patterns) && names.patterns,
    dialect: !isBlank(work.dialect) && names.dialect,
    script: !isBlank(work.script) && names.script,
    // A pasted control character would act on the terminal, quoted or not.
    "pass-pipeline": !isBlank(work.pipeline) && work.pipeline.replace(/\p{Cc}/gu, " "),
    "no-fold": !options.fold,
    "no-dce": !options.dce,
    "no-cse-constants": !options.cseConstants,
    "top-down": options.topDown,
    "region-simplification": options.regionSimplification,
    "max-iterations": options.maxIterations,
    "max-rewrites": options.maxRewrites,
    "allow-unregistered-dialect": options.allowUnregisteredDialects,
    check: work.check,
  };
  const words = Object.entries(flags).flatMap(([flag, value]) => {
    if (value === undefined || value === false) return [];
    return value === true ? `--${flag}` : `--${flag} ${quoteForShell(String(value))}`;
  });
  return ["npx mlir-lab run", names.ir, ...words].join(" ");
}

function literalOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literalOf).join(", ")}]`;
  if (typeof value !== "string" || !value.includes("\n")) return JSON.stringify(value);
  return `\`${value.replace(/[\\`]|\$\{/g, "\\$&")}\``;
}

export function nodeScriptOf(work: Work): string {
  const fields = Object.entries(jobOf(work)).map(
    ([name, value]) => `  ${name}: ${literalOf(value)},\n`,
  );
  return `import { formatDiagnostic, run } from "mlir-lab";

const result = await run({
${fields.join("")}});

for (const diagnostic of result.diagnostics) console.error(formatDiagnostic(diagnostic));
process.stdout.write(result.output);
process.exitCode = result.status === "ok" ? 0 : 1;
`;
}
