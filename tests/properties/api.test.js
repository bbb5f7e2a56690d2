import fc from "fast-check";
import * as ir from "mlir-lab";
import { expect, test } from "vitest";
import { testContext } from "../support/contexts.js";
import { useOrders } from "../support/uses.js";
import { Caller, members, moduleText } from "./api-calls.js";
import { runs, seed } from "./generators.js";

const { Block, MLIRError, Module, Operation, Region, Value } = ir;
const callsPerSequence = 150;
const structural = members.filter(({ name }) =>
  /^(Operation|Block|Region|Value|AttributeMap|Builder|Rewriter|SymbolTable)\b/.test(name),
);
const isHandle = (object) =>
  [Operation, Region, Block, Value].some((Class) => object instanceof Class);

function partsOf(op) {
  const inBlock = (block) => [block, ...block.arguments, ...block.operations.flatMap(partsOf)];
  return [
    op,
    ...op.results,
    ...op.regions.flatMap((region) => [region, ...region.blocks.flatMap(inBlock)]),
  ];
}

/** JavaScript's own TypeErrors would show a missing check, and say nothing that helps. */
function isRefusal(error) {
  const isAccident =
    /Cannot (read|convert|mix)|is not (a function|iterable|an entry)|Invalid .*length/.test(
      error.message,
    );
  return (
    error instanceof MLIRError ||
    ([TypeError, RangeError].includes(error.constructor) && !isAccident)
  );
}

class Sequence {
  problems = [];
  log = [];

  constructor(caller, succeeded) {
    Object.assign(this, { caller, succeeded });
  }

  attempt(name, work) {
    this.log.push(name);
    try {
      if (work() !== false) this.succeeded.add(name);
    } catch (error) {
      const cause = error.cause ?? error;
      if (!isRefusal(cause)) this.problems.push(`${name}: ${cause.stack}`);
    }
  }

  callOne(from) {
    const member = this.caller.pick(from);
    this.attempt(member.name, () => this.caller.call(member));
  }

  /** A pattern that makes random calls. Unless it says yes, nothing of them may remain. */
  rewrite(module) {
    const { caller } = this;
    const keeps = caller.below(2) === 0;
    const state = () => module.toString({ debugInfo: true }) + JSON.stringify(useOrders(module));
    const before = state();
    let turns = 2;
    const pattern = (_, rewriter) => {
      if (turns-- <= 0) return false;
      caller.keep(rewriter);
      for (let call = 0; call < 12; call++) this.callOne(structural);
      caller.known.delete(rewriter);
      return keeps;
    };
    const root = caller.pick(["arith.addi", "scf.for", "t.op"]);
    using patterns = new ir.RewritePatternSet(caller.ctx).add(root, pattern).freeze();
    const drive = keeps ? ir.applyPatternsGreedily : ir.walkAndApplyPatterns;
    this.attempt("rewrite", () =>
      this.checkTrace(drive(module, patterns, { trace: true }), module),
    );
    if (!keeps && state() !== before) this.problems.push("a dropped step left changes");
  }

  checkTrace(trace, module) {
    const ops = [];
    module.operation.walk((op) => ops.push(`${op.name}/${op.operands.length}`), { order: "pre" });
    const replayed = new ir.TraceReplay(trace)
      .nodesAt(trace.steps.length)
      .filter(({ kind }) => kind === "operation")
      .map(({ name, operands }) => `${name}/${operands.length}`);
    if (!replayed.every((op) => ops.includes(op))) this.problems.push("the trace ends elsewhere");
  }

  /** A handle must answer exactly if its object can be reached from a live module. */
  checkHandles() {
    const { known } = this.caller;
    const modules = [...known].filter(
      (object) => object instanceof Module && object.operation.isValid,
    );
    const reachable = new Set(modules.flatMap(({ operation }) => partsOf(operation)));
    for (const part of reachable) known.add(part);
    // A call with an argument of the other context can return what belongs there.
    const isOwn = (object) => isHandle(object) && object.context === this.caller.ctx;
    for (const handle of [...known].filter(isOwn)) {
      let answers = true;
      try {
        handle instanceof Operation ? handle.name : handle.owner;
      } catch {
        answers = false;
      }
      if (answers !== reachable.has(handle) || answers !== handle.isValid) {
        this.problems.push(
          `a ${handle.constructor.name} ${answers ? "answers though it is gone" : "was lost"}`,
        );
      }
    }
    return modules;
  }

  run() {
    const { caller } = this;
    const first = Module.parse(caller.ctx, moduleText);
    caller.keep([
      first,
      new ir.SymbolTable(first),
      ir.Builder.atEnd(first.body),
      ...partsOf(first.operation).map((part) => part.attributes),
    ]);
    for (let call = 0; call < callsPerSequence && this.problems.length === 0; call++) {
      const module = caller.pick(this.checkHandles());
      const choice = caller.below(40);
      if (!module || choice === 0) caller.keep(Module.parse(caller.ctx, moduleText));
      else if (choice < 3) this.rewrite(module);
      else if (choice < 4)
        this.attempt("passes", () =>
          ir.PassManager.parse(caller.ctx, "builtin.module(canonicalize,cse,symbol-dce)").run(
            module,
          ),
        );
      else this.callOne(choice < 24 ? structural : members);
    }
  }
}

test("random sequences of calls, valid and not, never end the engine or reach what is gone", {
  timeout: 0,
}, async () => {
  const { ctx: other } = await testContext({ allowUnregisteredDialects: true });
  const foreign = [
    other,
    ...new Caller(other).known,
    ...partsOf(Module.parse(other, moduleText).operation),
  ];
  const succeeded = new Set();
  const problems = [];
  for (let round = 0; round < runs(200); round++) {
    const [numbers] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), {
      seed: seed + round,
      numRuns: 1,
    });
    using ctx = await ir.Context.create({ allowUnregisteredDialects: true });
    ctx.attachDiagnosticHandler(() => {});
    const sequence = new Sequence(
      new Caller(ctx, (limit) => numbers.next().value % limit, foreign),
      succeeded,
    );
    try {
      sequence.run();
    } catch (error) {
      sequence.problems.push(error.stack);
    }
    if (sequence.problems.length > 0)
      problems.push(
        `seed ${seed + round}, after ${sequence.log.slice(-4)}: ${sequence.problems[0]}`,
      );
  }
  expect(problems).toEqual([]);
  const reached = members.filter(({ name }) => succeeded.has(name));
  console.log(`${reached.length} of ${members.length} members also succeeded at least once`);
  expect(reached.length).toBeGreaterThan(0.85 * members.length);
});
