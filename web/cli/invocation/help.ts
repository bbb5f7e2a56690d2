import { createRequire } from "node:module";
import { greedyDefaults } from "../../lib/drivers/defaults.ts";

export function versionLine(): string {
  const require = createRequire(import.meta.url);
  const { version } = require("../../../package.json");
  return `mlir-lab ${version} (MLIR ${require("../upstream.json").llvm})\n`;
}

export const help = `mlir-lab: real MLIR rewriting, with reasons

Usage
  mlir-lab run INPUT [options]       apply patterns, then passes, and print the IR
  mlir-lab exec INPUT [options]      the same, then run a function, and print what it gives
  mlir-lab explain INPUT [options]   say why each pattern, yours or a pass's, does or does not match
  mlir-lab compile PATTERNS          print the PDL that PDLL or DRR generates, with its benefits
  mlir-lab opt [INPUT] [flags]       stand in for mlir-opt; see 'mlir-lab opt --help'
  mlir-lab serve [--port N]          serve the playground on this machine
  mlir-lab lesson check LESSON...    see that a lesson's right answers pass and its wrong ones fail
  mlir-lab grade LESSON SUBMISSION...  run a lesson's tests on each submission
  mlir-lab site OUT [LESSON...]      write the playground, with these lessons as its course

INPUT is an MLIR file, or - for standard input. LESSON is a folder, or a built-in lesson's name.
A SUBMISSION is a file, one student's folder or hand-in, or a folder of these; zipped or not.

What to run
  --patterns FILE                PDL (.mlir), PDLL (.pdll) or DRR (.td)
  -I, --include-dir DIR          where PDLL and .td files also look for includes; may be repeated
  --dialect FILE                 a dialect in ODS (.td) or IRDL (.mlir); may be repeated
  --script FILE                  JavaScript or TypeScript: callbacks, patterns and hooks
  --pass-pipeline TEXT           for example 'builtin.module(canonicalize,cse)'; or a RUN line
  --pipeline-only                run the passes alone, without the driver and its folding
  --allow-unregistered-dialect   accept ops of dialects that nobody has defined
  --engine NAME                  small or full; by default, the smaller that has the job's names

The driver (the defaults are native MLIR's)
  --driver NAME                  greedy, walk, or the conversions partial and full (greedy)
  --legal NAMES, --illegal NAMES for a conversion: dialects and ops, as in arith,func.return
  --no-fold                      do not let built-in folders act before the patterns
  --no-dce                       keep dead ops
  --no-cse-constants             do not merge or move constants
  --top-down                     start from the first op
  --region-simplification LEVEL  disabled, normal or aggressive
  --max-iterations N             scans of the IR (${greedyDefaults.maxIterations})
  --max-rewrites N               pattern applications and folds (20,000, and 50 for each op)
  --timeout SECONDS              end the job, even in a callback that never returns

Running, for exec
  -e, --entry NAME               the function (main, or the only one)
  --arg LITERAL                  its next argument, such as 3 or 'dense<[1, 2]>'
  --max-steps N                  (500000000)
  --max-memory MB                (256)

Output
  -o, --output FILE              write the IR there; after an error the file is left alone
  --check                        run, exec: evaluate before and after; a counterexample is an error
  --trace                        list every step on standard error
  --trace-passes                 the same, with the steps inside each pass
  --json                         print the whole result as JSON
  --step N                       explain: look at the IR after N steps
  --to pdl|pdl-interp|cpp        compile: how far to go, or the C++ of mlir-pdll (pdl)
  -h, --help    --version

Teaching
  --format table|json|junit|csv  grade: the form of the report (table); -o and --json work too
  --timeout SECONDS              the time for each submission (10)
  --memory MB                    the memory for each submission (512)
  --jobs N                       grade: how many submissions run at once (one for each core)
  --no-solutions                 site: leave the solutions out

Exit code: 0 for success, 2 for wrong usage, 1 for anything else; or what the program gives to exit.
`;
