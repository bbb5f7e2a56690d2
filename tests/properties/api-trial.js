// A sequence of random calls, some of them inside patterns and passes, for api.test.js.

import fc from "fast-check";
import * as ir from "mlir-lab";
import { useOrders } from "../support/uses.js";
import { Caller, members, moduleText } from "./api-calls.js";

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
  constructor(caller, witness) {
    Object.assign(this, { caller, witness });
  }

  /** Returns whether `work` was done, and not refused. */
  attempt(name, work) {
    try {
      return work() !== false;
    } catch (error) {
      const cause = error.cause ?? error;
      if (!isRefusal(cause)) this.witness.fault(`${name}: ${cause}`, cause.stack);
      return false;
    }
  }

  counting(kind, work) {
    if (this.attempt(kind, work)) this.witness.count(kind);
  }

  callOne(from) {
    const member = this.caller.pick(from);
    if (this.attempt(member.name, () => this.caller.call(member))) this.witness.see(member.name);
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
      for (let call = 0; call < 12; call++) {
        if (caller.below(12) > 0) this.callOne(structural);
        else this.counting("a clone in a step", () => caller.keep(module.clone()));
      }
      caller.known.delete(rewriter);
      return keeps;
    };
    const root = caller.pick(["arith.addi", "scf.for", "t.op"]);
    const patterns = new ir.RewritePatternSet(caller.ctx).add(root, pattern).freeze();
    const drive = (kind, driver, options) =>
      this.counting(kind, () =>
        this.checkTrace(driver(module, patterns, { trace: true, ...options }), module),
      );
    const isOther = caller.below(2) === 0;
    if (keeps) {
      drive(isOther ? "top-down" : "greedily", ir.applyPatternsGreedily, { topDown: isOther });
    } else if (isOther) {
      this.counting("explained", () => ir.explain(module, patterns));
    } else {
      drive("in a walk", ir.walkAndApplyPatterns);
    }
    patterns.dispose();
    if (!keeps && state() !== before) this.witness.fault("a dropped step left changes");
  }

  /** Upstream's passes around one that makes random calls. */
  runPasses(module) {
    const manager = ir.PassManager.parse(this.caller.ctx, "builtin.module(canonicalize,cse)");
    manager.add(() => {
      for (let call = this.caller.below(4); call > 0; call--) this.callOne(structural);
    });
    manager.add("symbol-dce");
    this.counting("passes", () => this.checkTrace(manager.run(module, { trace: true }), module));
  }

  checkTrace(trace, module) {
    const ops = [];
    module.operation.walk((op) => ops.push(`${op.name}/${op.operands.length}`), { order: "pre" });
    const replayed = new ir.TraceReplay(trace)
      .nodesAt(trace.steps.length)
      .filter(({ kind }) => kind === "operation")
      .map(({ name, operands }) => `${name}/${operands.length}`);
    if (!replayed.every((op) => ops.includes(op))) this.witness.fault("the trace ends elsewhere");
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
        this.witness.fault(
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
    for (let call = 0; call < callsPerSequence && !this.witness.hasFault; call++) {
      const module = caller.pick(this.checkHandles());
      const choice = caller.below(40);
      if (!module || choice === 0) caller.keep(Module.parse(caller.ctx, moduleText));
      else if (choice < 3) this.rewrite(module);
      else if (choice < 4) this.runPasses(module);
      else this.callOne(choice < 24 ? structural : members);
    }
  }
}

export async function prepare(witness) {
  const create = () => ir.Context.create({ allowUnregisteredDialects: true });
  const other = await create();
  const foreign = [
    other,
    ...new Caller(other).known,
    ...partsOf(Module.parse(other, moduleText).operation),
  ];
  return async (seed) => {
    const [numbers] = fc.sample(fc.infiniteStream(fc.noBias(fc.nat())), { seed, numRuns: 1 });
    const ctx = await create();
    ctx.attachDiagnosticHandler(() => {});
    try {
      new Sequence(
        new Caller(ctx, (limit) => numbers.next().value % limit, foreign),
        witness,
      ).run();
    } finally {
      ctx.dispose();
    }
  };
}
