// What every generated builder calls.

import { blaming, expectOptions } from "../diagnostics/errors.ts";
import { Reference } from "../engine/references.ts";
import type { Attribute } from "../ir/attribute.ts";
import type { Block } from "../ir/block.ts";
import type { Builder } from "../ir/builder.ts";
import { DictionaryAttr } from "../ir/builtin-attributes.ts";
import type { Context } from "../ir/context.ts";
import { RankedTensorType } from "../ir/shaped-types.ts";
import type { Type, TypeLike } from "../ir/type.ts";
import type { Value } from "../ir/value.ts";
import {
  contextOf,
  type InferringBuildOptions,
  listFrom,
  operandFrom,
  operandsFrom,
} from "./arguments.ts";
import type { OpDefinition, Part } from "./op-definition.ts";
import type { OpView } from "./op-view.ts";
import { fillRegions } from "./regions.ts";

const noOptions: InferringBuildOptions = {};

/** Collects the arguments of one call of a builder in the form that the core takes. */
class OpState {
  readonly operands: Value[] = [];
  readonly attributeNames: string[] = [];
  readonly attributes: Attribute[] = [];
  properties: Attribute | null = null;
  private lastGroupStart = 0;

  constructor(
    private readonly context: Context,
    private readonly definition: OpDefinition,
    private readonly args: readonly unknown[],
    private readonly options: InferringBuildOptions,
  ) {}

  private given({ position, name }: Part): unknown {
    return position === undefined
      ? (this.options as Record<string, unknown>)[name]
      : this.args[position];
  }

  private addAttribute(name: string, attribute: Attribute): void {
    this.attributeNames.push(name);
    this.attributes.push(attribute);
  }

  private addSizes(name: string, sizes: number[]): void {
    const list = sizes.length > 0 ? `: ${sizes.join()}` : "";
    this.addAttribute(name, this.context.texts.attribute(`array<i32${list}>`));
  }

  private addGroup(part: Part): void {
    const { name, count } = part;
    const given = this.given(part);
    const op = this.definition.name;
    if (count === "one" || (count === "optional" && given !== undefined)) {
      this.operands.push(operandFrom(given, name, op));
    } else if (count === "many") {
      for (const value of operandsFrom(given, name, op)) this.operands.push(value);
    } else if (part.sizesAttribute) {
      const lists = listFrom(given, name, op).map((list) => operandsFrom(list, name, op));
      for (const value of lists.flat()) this.operands.push(value);
      this.addSizes(
        part.sizesAttribute,
        lists.map(({ length }) => length),
      );
    }
  }

  addOperands(): void {
    const sizes: number[] | undefined = this.definition.hasOperandSegments ? [] : undefined;
    for (const part of this.definition.operands) {
      this.lastGroupStart = this.operands.length;
      this.addGroup(part);
      sizes?.push(this.operands.length - this.lastGroupStart);
    }
    if (sizes) this.addSizes("operandSegmentSizes", sizes);
  }

  addAttributes(): void {
    const { context, definition, options } = this;
    const builders = context.attributeBuilders;
    for (const part of definition.attributes) {
      const attribute = builders.buildPart(this.given(part), part, definition.name, this.operands);
      if (!attribute) continue;
      if (part.isProperty)
        this.properties = DictionaryAttr.get(context, { [part.odsName]: attribute });
      else this.addAttribute(part.odsName, attribute);
    }
    if (options.attributes === undefined) return;
    for (const [name, attribute] of builders.buildAll(options.attributes, definition.name)) {
      this.addAttribute(name, attribute);
    }
  }

  /** The arguments for some groups, as one list. */
  flatten(parts: Part[]): unknown[] {
    return parts.flatMap((part) => {
      const given = this.given(part);
      if (part.count === "many") return listFrom(given, part.name, this.definition.name);
      return part.count === "optional" && (given === undefined || given === null) ? [] : [given];
    });
  }

  /** Undefined if MLIR is to infer them. */
  resultTypes(): Type[] | undefined {
    const { resultTypes, results, name, givesValue } = this.definition;
    const chosen = this.options.results;
    if (chosen === undefined && resultTypes === "inferred") return undefined;
    if (chosen === undefined && resultTypes === "outputs") {
      const outputs = this.operands.slice(this.lastGroupStart).map(({ type }) => type);
      return outputs.filter((type) => type instanceof RankedTensorType);
    }
    return blaming(givesValue && !chosen ? "resultType" : "results", name, () => {
      const likes = chosen ?? (resultTypes === "given" ? this.flatten(results) : resultTypes);
      const types = this.context.texts.types(likes as TypeLike[]);
      if (!givesValue || types.length === 1) return types;
      throw new RangeError(`expected one type, not ${types.length}`);
    });
  }
}

function checkOptions(options: object, { name, optionNames }: OpDefinition): void {
  if (options instanceof Reference) {
    throw new TypeError(
      `${name} got an argument too many; its options are ${optionNames.join(", ")}`,
    );
  }
  expectOptions(options, optionNames, name);
}

/** Returns the result where ODS fixes one, and otherwise the op. */
export function buildOp(
  definition: OpDefinition,
  b: Builder,
  args: readonly unknown[],
  options = noOptions,
): unknown {
  const { name, givesValue, hasNamedBody } = definition;
  const context = contextOf(b, name);
  if (options !== noOptions) checkOptions(options, definition);

  const state = new OpState(context, definition, args, options);
  state.addOperands();
  state.addAttributes();
  const types = state.resultTypes();
  const { operands, attributeNames, attributes, properties } = state;
  const loc = options.loc ?? b.loc;
  const [block, before] = b.insertionPoint();

  if (givesValue && definition.regions.length === 0 && !properties) {
    const type = types?.[0] ?? null;
    return context.valueBuilders.wrap(
      context.core.labBuildValue(
        block,
        before,
        name,
        loc,
        operands,
        attributeNames,
        attributes,
        type,
      ),
    );
  }

  const bodies = state.flatten(definition.regions);
  const op = context.core.labBuildOperation(
    block,
    before,
    name,
    loc,
    operands,
    attributeNames,
    attributes,
    types === undefined,
    types ?? [],
    state.flatten(definition.successors) as Block[],
    bodies.length,
    properties,
    hasNamedBody,
  ) as OpView;
  if (bodies.length > 0 && !hasNamedBody) fillRegions(b, op, definition, bodies);
  return givesValue ? context.valueBuilders.wrap(op.result) : op;
}
