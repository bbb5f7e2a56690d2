// A conversion whose patterns make random changes, for conversion-misuse.test.js.

import * as lab from "mlir-lab";
import { randomConversion } from "./conversion-jobs.js";
import { Choices, numbersOf } from "./generators.js";

const types = ["i16", "i32", "i1", "index"];
const names = [
  "a.x",
  "b.y",
  "c.x",
  "c.x",
  "arith.addi",
  "arith.subi",
  "builtin.unrealized_conversion_cast",
];
const structuralNames = [
  "scf.if",
  "scf.for",
  "scf.yield",
  "func.return",
  "func.call",
  "func.func",
  "cf.br",
  "cf.switch",
];

/** All that a pattern has seen or made, also in earlier calls, and so maybe gone. */
class Hoard {
  ops = [];
  blocks = [];
  regions = [];
  values = [];

  constructor(choose) {
    this.choose = choose;
  }

  add(op) {
    this.ops.push(op);
    this.values.push(...op.operands, ...op.results);
    if (op.block) this.blocks.push(op.block);
    for (const region of op.regions) {
      this.regions.push(region);
      for (const block of region.blocks) this.addBlock(block);
    }
    return op;
  }

  addBlock(block) {
    this.blocks.push(block);
    this.values.push(...block.arguments);
    this.ops.push(...block.operations.slice(-2));
    return block;
  }

  /** Mostly something recent. */
  from(list) {
    const reach = this.choose.chance(25) ? list.length : Math.min(list.length, 5);
    return list[list.length - 1 - this.choose.below(reach || 1)];
  }

  op = () => this.from(this.ops);
  block = () => this.from(this.blocks);
  region = () => this.from(this.regions);
  value = () => this.from(this.values);
  some = (like) => (this.choose.chance(90) ? like : [...like, 0]).map(this.value);
}

function changesOf({ choose, op, block, region, value, some }, hoard, converter) {
  const type = () => choose.pick(types);
  const list = (make) => choose.times(0, 2, make);
  const withOp = (change) => (rewriter) => change(rewriter, op());
  const withBlock = (change) => (rewriter) => change(rewriter, block());
  const create = (from, more) => (r) =>
    hoard.add(
      r.create(choose.pick(from), { operands: list(value), results: list(type), ...more() }),
    );
  const inPlace = (change) => withOp((r, it) => r.modifyOpInPlace(it, change));
  return {
    create: create(names, () => ({})),
    createWithRegion: create(["d.box"], () => ({ regions: 1 })),
    createStructural: create(structuralNames, () => ({
      regions: choose.below(3),
      successors: list(block),
    })),
    createBlock: (r) => hoard.addBlock(r.createBlock(region(), list(type))),
    clone: (r) => hoard.add(r.clone(op())),
    cloneRegionBefore: (r) => r.cloneRegionBefore(region(), region()),
    replaceTypes: inPlace((it) => it.replaceTypes((each) => (`${each}` === "i16" ? "i32" : each))),
    dominates: () => value().dominates(op()),
    insertBefore: (r) => r.setInsertionPoint(op()),
    insertAtEnd: (r) => r.setInsertionPointToEnd(block()),
    replaceOp: withOp((r, it) => r.replaceOp(it, some(it.results))),
    replaceOpWithMultiple: withOp((r, it) =>
      r.replaceOpWithMultiple(
        it,
        it.results.map(() => list(value)),
      ),
    ),
    eraseOp: (r) => r.eraseOp(op()),
    replaceAllUsesWith: (r) => r.replaceAllUsesWith(value(), value()),
    setOperands: inPlace((it) => it.setOperands(list(value))),
    setOperand: inPlace((it) => it.setOperand(0, value())),
    setAttribute: inPlace((it) => it.attributes.set(choose.pick(["mark", "value", "callee"]), 1n)),
    removeAttribute: inPlace((it) =>
      it.attributes.delete(choose.pick(["function_type", "value", "callee"])),
    ),
    setSuccessor: inPlace((it) => it.setSuccessor(0, block())),
    setType: () => value().setType(type()),
    moveOpBefore: (r) => r.moveOpBefore(op(), op()),
    moveOpToEnd: (r) => r.moveOpToEnd(op(), block()),
    inlineRegionBefore: (r) =>
      r.inlineRegionBefore(region(), choose.chance(50) ? region() : block()),
    inlineBlockBefore: withBlock((r, it) => r.inlineBlockBefore(it, op(), some(it.arguments))),
    mergeBlocks: withBlock((r, it) => r.mergeBlocks(it, block(), some(it.arguments))),
    splitBlock: (r) => hoard.addBlock(r.splitBlock(op())),
    eraseBlock: (r) => r.eraseBlock(block()),
    getRemappedValue: (r) => hoard.values.push(r.getRemappedValue(value()) ?? value()),
    convertRegionTypes: (r) => r.convertRegionTypes(region(), converter),
    applySignatureConversion: withBlock((r, it) => {
      const signature = it.arguments.map(() => (choose.chance(25) ? value() : list(type)));
      hoard.addBlock(
        r.applySignatureConversion(it, signature, choose.chance(50) ? converter : undefined),
      );
    }),
    look: () => [`${op()}`, `${value()}`, `${block()}`, value().owner, value().users, op().parent],
    verify: () => op().verify(),
  };
}

export function prepare(witness) {
  const tolerating = (name, work) => {
    try {
      work();
      witness.see(name);
    } catch (error) {
      if (
        !(
          error instanceof lab.MLIRError ||
          error instanceof TypeError ||
          error instanceof RangeError
        )
      )
        throw error;
    }
  };

  return async (seed) => {
    const job = randomConversion(numbersOf(seed));
    const choose = new Choices(
      Array.from({ length: 4 }, (_, i) => numbersOf(seed + 1e6 * (i + 1))).flat(),
    );
    const calls = [];
    witness.begin({ ir: job.ir, calls });
    const ctx = await lab.Context.create({ allowUnregisteredDialects: true });
    ctx.attachDiagnosticHandler(() => true);
    const module = lab.Module.parse(ctx, job.ir);
    const before = module.toString();
    const hoard = new Hoard(choose);
    module.operation.walk((op) => void hoard.add(op));

    const wider = choose.pick(["i32", "i32", "i32", ["i32", "i1"], []]);
    const converter = new lab.TypeConverter(ctx).addConversion((type) =>
      `${type}` === "i16" ? wider : type,
    );
    const materialize = (builder, type, operands) =>
      choose.chance(5) ? hoard.value() : builder.create("c.bridge", { operands, results: [type] });
    converter.addSourceMaterialization(materialize).addTargetMaterialization(materialize);
    const target = new lab.ConversionTarget(ctx).addLegalDialect(
      "builtin",
      "func",
      "cf",
      "scf",
      "c",
      "d",
    );
    if (choose.chance(70)) target.addLegalOp("arith.addi", "arith.constant");
    if (choose.chance(20)) target.addLegalOp("d.box").markOpRecursivelyLegal("d.box");
    if (choose.chance(40))
      target.addIllegalOp(choose.pick(["scf.if", "scf.for", "cf.cond_br", "func.func", "a.x"]));
    const patterns = new lab.RewritePatternSet(ctx);
    if (choose.chance(50)) lab.addStructuralConversions(patterns, converter, target);

    const changes = Object.entries(changesOf(hoard, hoard, converter));
    const pattern = (op, adaptor, rewriter) => {
      hoard.add(op);
      hoard.values.push(...adaptor.operands, ...adaptor.unpacked.flat());
      calls.push(`on ${op.name}`);
      choose.times(0, choose.chance(50) ? 6 : 0, () => {
        const [name, change] = choose.pick(changes);
        calls.push(name);
        tolerating(name, () => change(rewriter));
      });
      tolerating("replacing the root", () => {
        const results = op.results.map(({ type }) => converter.convertType(type) ?? type);
        const name = choose.pick(["c.x", "c.x", "c.x", "e.x"]);
        rewriter.replaceOp(
          op,
          rewriter.setInsertionPoint(op).create(name, { operands: adaptor.operands, results }),
        );
      });
      return !choose.chance(1);
    };
    for (const typeConverter of [converter, undefined])
      patterns.addConversion(null, pattern, { typeConverter });

    const apply = choose.pick([
      lab.applyPartialConversion,
      lab.applyFullConversion,
      lab.applyAnalysisConversion,
    ]);
    let mayDiffer = false;
    try {
      apply(module, target, patterns.freeze(), { trace: choose.chance(40), maxRewrites: 200 });
      mayDiffer = apply !== lab.applyAnalysisConversion;
      witness.count(mayDiffer ? "converted" : "analysed");
    } catch (error) {
      if (!(error instanceof lab.ConversionError)) throw error;
      witness.count(
        `refused: ${error.diagnostics.find(({ severity }) => severity === "error").code}`,
      );
      if (error.cause && !(error.cause instanceof lab.MLIRError)) throw error.cause;
    }
    module.operation.verify();
    if (!mayDiffer && module.toString() !== before)
      witness.fault("the IR has changed", `${module}`);
    ctx.dispose();
  };
}
