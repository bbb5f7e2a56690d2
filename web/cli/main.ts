#!/usr/bin/env node

import { MLIRError } from "../lib/diagnostics/errors.ts";
import { formatDiagnostic, printable } from "../lib/diagnostics/format.ts";
import { parseInvocation, UsageError, wholeNumber } from "./invocation/arguments.ts";
import { help, versionLine } from "./invocation/help.ts";
import { runJobCommand } from "./jobs/job-command.ts";

async function main(): Promise<number> {
  const invocation = parseInvocation(process.argv.slice(2));
  switch (invocation.command) {
    case "help":
      process.stdout.write(help);
      return 0;
    case "version":
      process.stdout.write(versionLine());
      return 0;
    case "opt":
      return (await import("./opt/opt-command.ts")).runOptCommand(invocation.args);
    case "serve": {
      const port = wholeNumber(invocation.flags, "port", 0, 65535);
      return (await import("./site/serve.ts")).serve(port);
    }
    case "grade": {
      const { lesson, submissions, flags } = invocation;
      return (await import("./grading/grade-command.ts")).grade(lesson, submissions, flags);
    }
    case "lesson": {
      const { lessons, flags } = invocation;
      return (await import("./lessons/lesson-command.ts")).checkLessons(lessons, flags);
    }
    case "site": {
      const { out, lessons, flags } = invocation;
      return (await import("./site/site-command.ts")).writeSite(out, lessons, flags);
    }
    default:
      return runJobCommand(invocation.command, invocation.file, invocation.flags);
  }
}

// A reader such as `head` may leave before the output ends.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

process.exitCode = await main().catch((error: unknown) => {
  if (error instanceof MLIRError) {
    for (const diagnostic of error.diagnostics) console.error(formatDiagnostic(diagnostic));
    return 1;
  }
  if (!(error instanceof UsageError)) throw error;
  const isOpt = process.argv[2] === "opt";
  console.error(
    `mlir-lab: ${printable(error.message)}\nSee 'mlir-lab ${isOpt ? "opt " : ""}--help'.`,
  );
  // mlir-opt has no code of its own for wrong usage.
  return isOpt ? 1 : 2;
});
