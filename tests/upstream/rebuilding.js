// Copies IR op by op, reading each through its view and making it again with its generated builder.

import { readFileSync } from "node:fs";
import * as lab from "mlir-lab";

const docs = JSON.parse(readFileSync(new URL("../../dist/lib/ods-docs.json", import.meta.url)));

/** By op name. These are the generated builders, also where an entry point has a hand-written one. */
export const builders = new Map();
for (const [name, { builder }] of Object.entries(docs.ops)) {
  const [dialect, exported] = builder.split(".");
  const generated = await import(`../../dist/lib/building/ods/${dialect}.generated.js`);
  builders.set(name, generated[exported]);
}

/** The plain value that a user would write for an attribute, where there is one. */
function plainOf(attribute, { kind }) {
  if (["AnyAttr", "TypedAttrInterface", "APIntAttr"].includes(kind)) return attribute;
  if (attribute instanceof lab.ArrayAttr) {
    const isUntyped = /^(Dict)?ArrayAttr$/.test(kind);
    return isUntyped ? attribute.elements : attribute.elements.map((item) => plainOf(item, {}));
  }
  if (attribute instanceof lab.SymbolRefAttr) return attribute.path;
  if (attribute instanceof lab.DenseArrayAttr) return attribute.values;
  if (attribute instanceof lab.DenseIntElementsAttr) {
    // Either a tensor or a vector may hold them; a builder makes the kind that upstream's does.
    const usual = kind === "AnyIntElementsAttr" ? lab.VectorType : lab.RankedTensorType;
    return attribute.type instanceof usual ? attribute.values : attribute;
  }
  return attribute instanceof lab.Attribute ? (attribute.value ?? attribute) : attribute;
}

export class Rebuilder {
  copies = new Map();
  /** Stand-ins for values that are used before they are defined. */
  placeholders = new Map();

  constructor(tally, built) {
    Object.assign(this, { tally, built });
  }

  rebuild(original) {
    this.module = lab.Module.create(original.context);
    for (const [name, value] of original.operation.attributes) {
      this.module.operation.attributes.set(name, value);
    }
    this.copyOperations(lab.Builder.atEnd(this.module.body), original.body);
    for (const [value, placeholder] of this.placeholders) {
      placeholder.result.replaceAllUsesWith(this.copies.get(value));
      placeholder.erase();
    }
    return this.module;
  }

  copyOf(thing) {
    if (Array.isArray(thing)) return thing.map((item) => this.copyOf(item));
    if (thing === undefined || this.copies.has(thing)) return this.copies.get(thing);
    if (!this.placeholders.has(thing)) {
      const b = lab.Builder.atStart(this.module.body);
      const options = { results: [thing.type] };
      this.placeholders.set(thing, b.create("builtin.unrealized_conversion_cast", options));
    }
    return this.placeholders.get(thing).result;
  }

  copyOperations(b, block) {
    for (const op of block) {
      const copy = op.constructor.definition ? this.build(b, op) : this.create(b, op);
      for (const [index, result] of op.results.entries()) {
        this.copies.set(result, copy.results[index]);
      }
    }
  }

  /** `b` is in the copy of the first block. */
  copyBlocks(b, { blocks }) {
    for (const [index, block] of blocks.entries()) {
      const types = block.arguments.map(({ type }) => type);
      const copy = index === 0 ? b.block : b.createBlock(b.block.region, types);
      this.copies.set(block, copy);
      for (const argument of block.arguments) {
        this.copies.set(argument, copy.arguments[argument.argNumber]);
      }
    }
    for (const block of blocks)
      b.within(this.copies.get(block), () => this.copyOperations(b, block));
  }

  regionArgument(region) {
    if (Array.isArray(region)) return region.map((item) => this.regionArgument(item));
    const types = region.blocks[0]?.arguments.map(({ type }) => type);
    return types && { arguments: types, body: (b) => this.copyBlocks(b, region) };
  }

  create(b, op) {
    this.tally.count("ops skipped, as ODS does not define them: made with Builder.create");
    const copy = b.create(op.name, {
      operands: this.copyOf(op.operands),
      results: op.results.map(({ type }) => type),
      attributes: Object.fromEntries(op.attributes),
      successors: this.copyOf(op.successors),
      regions: op.regions.length,
    });
    for (const [index, region] of op.regions.entries()) {
      const given = this.regionArgument(region);
      if (given) b.within(b.createBlock(copy.regions[index], given.arguments), given.body);
    }
    return copy;
  }

  build(b, op) {
    const { definition } = op.constructor;
    const args = [];
    const attributes = Object.fromEntries(op.attributes);
    const options = { attributes };
    const pass = (parts, convert) => {
      for (const part of parts) {
        const given = op[part.accessor ?? part.name];
        if (part.position === undefined) options[part.name] = convert(given, part);
        else args[part.position] = convert(given, part);
        delete attributes[part.odsName ?? part.sizesAttribute];
      }
    };
    const typeOf = (result) => (Array.isArray(result) ? result.map(typeOf) : result?.type);
    pass([...definition.operands, ...definition.successors], (given) => this.copyOf(given));
    pass(definition.attributes, plainOf);
    if (definition.resultTypes === "given") pass(definition.results, typeOf);
    if (!definition.hasNamedBody) pass(definition.regions, (given) => this.regionArgument(given));
    delete attributes.operandSegmentSizes;

    const build = () => {
      const built = builders.get(op.name)(b, ...args, options);
      return built instanceof lab.Value ? built.owner : built;
    };
    this.built.add(op.name);
    const copy = build();
    if (String(typeOf(copy.results)) === String(typeOf(op.results))) {
      this.tally.count("ops rebuilt");
      return copy;
    }
    this.tally.count(`ops rebuilt with { results }, which differ from the inferred: ${op.name}`);
    copy.erase();
    options.results = typeOf(op.results);
    return build();
  }
}
