#!/usr/bin/env node

import { createRequire } from "node:module";
import { MLIRError } from "../lib/diagnostics/errors.ts";
import { formatDiagnostic, printable } from "../lib/diagnostics/format.ts";
import { parseInvocation, UsageError, wholeNumber } from "./invocation/arguments.ts";
import { help } from "./invocation/help.ts";
import { runJobCommand } from "./jobs/job-command.ts";

async function main(): Promise<number> {
  const invocation = parseInvocation(process.argv.slice(2));
  switch (invocation.command) {
    case "help":
      process.stdout.write(help);
      return 0;
    case "version": {
      const require = createRequire(import.meta.url);
      const { version } = require("../../package.json");
      console.log(`mlir-lab ${version} (MLIR ${require("./upstream.json").llvm})`);
      return 0;
    }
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
  console.error(`mlir-lab: ${printable(error.message)}\nSee 'mlir-lab --help'.`);
  return 2;
});
