// What the generated code says of an op, and the accessors that follow from it.

import { refusal } from "../diagnostics/errors.ts";
import type { Attribute } from "../ir/attribute.ts";
import type { AttributeCodec } from "../ir/attribute-codecs.ts";
import type { DenseI32ArrayAttr } from "../ir/dense-arrays.ts";
import type { ValueLike } from "../ir/value.ts";
import { addGeneratedView } from "./bundled-views.ts";
import type { OpView } from "./op-view.ts";
import type { OpViewClass } from "./op-views.ts";

/** A named operand, attribute, result, successor or region, or a named group of them. */
export interface Part {
  name: string;
  count: "one" | "optional" | "many" | "lists";
  /** Among the builder's parameters. Without one, an operand or attribute is an option. */
  position?: number;
  accessor?: string;
  /** For a list of lists of operands: the attribute that holds their lengths. */
  sizesAttribute?: string;
  /** For a region that must not be empty. */
  needsBlock?: boolean;
}

export interface AttributePart extends Part {
  odsName: string;
  kind: string;
  codec: AttributeCodec;
  isProperty?: boolean;
}

interface OpParts {
  operands: Part[];
  attributes: AttributePart[];
  results: Part[];
  successors: Part[];
  regions: Part[];
  /** Parameters; inferred by MLIR; those of linalg's output tensors; or always the same. */
  resultTypes: "given" | "inferred" | "outputs" | string[];
  hasOperandSegments: boolean;
  /** Whether upstream writes the region, as for `linalg.matmul`. */
  hasNamedBody: boolean;
  terminator?: string;
}

export interface OpDefinition extends OpParts {
  name: string;
  optionNames: string[];
  /** Whether ODS fixes one result, which the builder then returns. */
  givesValue: boolean;
}

type Listed = "operands" | "results" | "successors" | "regions";

function sizesIn(op: OpView, attribute: string): readonly number[] {
  return (op.attributes.get(attribute) as DenseI32ArrayAttr | undefined)?.values ?? [];
}

/** Without segment sizes, the groups that vary in length share alike what the others leave. */
function groupSizes(op: OpView, parts: OpParts, role: Listed, total: number): readonly number[] {
  if (role === "operands" && parts.hasOperandSegments) return sizesIn(op, "operandSegmentSizes");
  const fixed = parts[role].filter(({ count }) => count === "one").length;
  const share = Math.max(0, Math.floor((total - fixed) / (parts[role].length - fixed)));
  return parts[role].map(({ count }) => (count === "one" ? 1 : share));
}

function startOf(sizes: readonly number[], index: number): number {
  return sizes.slice(0, index).reduce((sum, size) => sum + size, 0);
}

function cut<T>(all: readonly T[], sizes: readonly number[], index: number): T[] {
  return all.slice(startOf(sizes, index), startOf(sizes, index + 1));
}

export function missing(op: OpView, { name }: Part): never {
  throw refusal("invalid-op", `this '${op.name}' is invalid: it has no '${name}'`);
}

/** `sizesOf` divides an op's `total` operands, results, successors or regions into its groups. */
export function groupAccessor(
  role: Listed,
  part: Part,
  index: number,
  sizesOf: (op: OpView, total: number) => readonly number[],
) {
  const accessor: PropertyDescriptor & ThisType<OpView> = {
    get() {
      const all: readonly unknown[] = this[role];
      const group = cut(all, sizesOf(this, all.length), index);
      if (part.sizesAttribute) {
        const sizes = sizesIn(this, part.sizesAttribute);
        return sizes.map((_, list) => cut(group, sizes, list));
      }
      if (part.count === "many") return Object.freeze(group);
      return part.count === "one" ? (group[0] ?? missing(this, part)) : group[0];
    },
  };
  if (role === "operands" && part.count === "one") {
    accessor.set = function (this: OpView, value: ValueLike) {
      this.setOperand(startOf(sizesOf(this, this.operands.length), index), value);
    };
  }
  return accessor;
}

function attributeAccessor(part: AttributePart) {
  const { odsName, codec } = part;
  const accessor: PropertyDescriptor & ThisType<OpView> = {
    get() {
      const attribute: Attribute | undefined = part.isProperty
        ? (this.core.mlirOperationGetProperty(this, odsName) ?? undefined)
        : this.attributes.get(odsName);
      if (!attribute && part.count === "one") missing(this, part);
      return codec.read ? codec.read(attribute) : attribute;
    },
  };
  if (part.isProperty) return accessor;
  accessor.set = function (this: OpView, value: unknown) {
    const attribute = this.context.attributeBuilders.buildPart(
      value,
      part,
      this.name,
      this.operands,
    );
    this.core.labSetAttribute(this, odsName, attribute ?? null);
  };
  return accessor;
}

/** Gives a generated class its accessors, and makes it the view of its op. */
export function defineOp(View: OpViewClass, parts: OpParts): OpDefinition {
  const define = ({ accessor }: Part, descriptor: PropertyDescriptor) => {
    if (accessor) Object.defineProperty(View.prototype, accessor, descriptor);
  };
  for (const role of ["operands", "results", "successors", "regions"] as const) {
    const sizesOf = (op: OpView, total: number) => groupSizes(op, parts, role, total);
    for (const [index, part] of parts[role].entries())
      define(part, groupAccessor(role, part, index, sizesOf));
  }
  for (const part of parts.attributes) define(part, attributeAccessor(part));

  const options = [...parts.operands, ...parts.attributes].filter(
    ({ position }) => position === undefined,
  );
  const isDeduced = parts.resultTypes !== "given" && parts.results.length > 0;
  View.definition = {
    ...parts,
    name: View.operationName,
    optionNames: [
      ...options.map(({ name }) => name),
      ...(isDeduced ? ["results"] : []),
      "attributes",
      "loc",
    ],
    givesValue: parts.results.length === 1 && parts.results[0]?.count === "one",
  };
  addGeneratedView(View);
  return View.definition;
}
