// MLIR's own interfaces, and how the results of their models are checked on the way to the core.

import { Kind } from "../engine/references.ts";
import { wrongResult } from "../engine/trampoline.ts";
import type { Attribute } from "../ir/attribute.ts";
import type { DictionaryAttr } from "../ir/builtin-attributes.ts";
import type { Context } from "../ir/context.ts";
import type { Operation } from "../ir/operation.ts";
import type { RankedTensorType } from "../ir/shaped-types.ts";
import { asType, asTypes, Type, type TypeLike } from "../ir/type.ts";
import { asValue, type Value } from "../ir/value.ts";
import { Interface } from "./interface.ts";

// These three are in the order of the enums in wasm/capi/Interfaces.h.
const effectKinds = ["allocate", "free", "read", "write"] as const;
const speculatabilities = ["not-speculatable", "speculatable", "recursively-speculatable"] as const;
enum LayoutProperty {
  SizeInBits,
  ABIAlignment,
  PreferredAlignment,
}

function oneOf(choices: readonly string[]): string {
  return `one of ${choices.map((choice) => `"${choice}"`).join(", ")}`;
}

/** Returns whether `returned` is a model's way of saying no: `false`, or the reason. */
function isRefusal({ core }: Context, returned: unknown): returned is false | string {
  if (typeof returned === "string") core.labModelReturnReason(returned);
  return returned === false || typeof returned === "string";
}

export interface MemoryEffect {
  kind: (typeof effectKinds)[number];
  /** The operand, result or block argument that is affected. Without it, any memory may be. */
  value?: Value | undefined;
}

export interface MemoryEffectOpMethods {
  getEffects(op: Operation): readonly MemoryEffect[];
}

function giveEffects(model: MemoryEffectOpMethods, { core }: Context, [op]: [Operation]): boolean {
  const effects = model.getEffects(op);
  if (!Array.isArray(effects)) throw wrongResult(effects, "an array of effects; [] for none");
  for (const effect of effects) {
    const kind = effectKinds.indexOf(effect?.kind);
    if (kind < 0) {
      throw wrongResult(effects, `effects { kind, value? }, with kind ${oneOf(effectKinds)}`);
    }
    core.labModelReturnEffect(kind, effect.value ? [asValue(effect.value)] : []);
  }
  return true;
}

function readEffects(op: Operation): MemoryEffect[] {
  const numbers = op.core.labOperationGetEffects(op);
  return Array.from({ length: numbers.length / 2 }, (_, index) => {
    const [kind, handle] = numbers.slice(2 * index, 2 * index + 2) as [0 | 1 | 2 | 3, number];
    const effect = { kind: effectKinds[kind] };
    if (handle === 0) return effect;
    return { ...effect, value: op.context.engine.marshaller.wrap(Kind.Value, handle) };
  });
}

/** What an op does to memory. MLIR removes an unused op that at most reads, and merges equal ones. */
export const MemoryEffectOpInterface = new Interface<MemoryEffectOpMethods>(
  "MemoryEffectOpInterface",
  {},
  { id: 0, kind: "op", calls: { getEffects: giveEffects }, builtIn: { getEffects: readEffects } },
);

/** "recursively-speculatable" leaves the answer to the ops in the op's regions. */
export type Speculatability = (typeof speculatabilities)[number];

export interface ConditionallySpeculatableMethods {
  getSpeculatability(op: Operation): Speculatability;
}

/** Whether an op may run where it would not have. If so, and it has no effects, it leaves loops. */
export const ConditionallySpeculatable = new Interface<ConditionallySpeculatableMethods>(
  "ConditionallySpeculatable",
  {},
  {
    id: 1,
    kind: "op",
    calls: {
      getSpeculatability(model, { core }, [op]: [Operation]) {
        const answer = model.getSpeculatability(op);
        if (!speculatabilities.includes(answer))
          throw wrongResult(answer, oneOf(speculatabilities));
        core.labModelReturnNumber(speculatabilities.indexOf(answer));
        return true;
      },
    },
    builtIn: {
      getSpeculatability: (op) =>
        speculatabilities[op.core.labOperationGetSpeculatability(op)] as Speculatability,
    },
  },
);

/** What is known of an op before it has results. An `Operation` fits too. */
export interface OpAdaptor {
  readonly context: Context;
  readonly operands: readonly Value[];
  readonly attributes: { get(name: string): Attribute | undefined; has(name: string): boolean };
}

export interface InferTypeOpMethods {
  /** Returns the result types; or, if there are none for these inputs, `false` or the reason. */
  inferReturnTypes(op: OpAdaptor): readonly TypeLike[] | false | string;
  /** Whether an op may have the `actual` types. By default they must equal the `inferred` ones. */
  isCompatibleReturnTypes(inferred: readonly Type[], actual: readonly Type[]): boolean;
}

function giveTypes(
  model: InferTypeOpMethods,
  context: Context,
  [operands, attributes]: [Value[], DictionaryAttr],
): boolean {
  const types = model.inferReturnTypes({ context, operands, attributes });
  if (isRefusal(context, types)) return false;
  const isTypeLike = (type: unknown) => typeof type === "string" || type instanceof Type;
  if (!Array.isArray(types) || !Array.from(types).every(isTypeLike)) {
    throw wrongResult(types, "an array of Types or their texts, or false");
  }
  context.core.labModelReturnTypes(asTypes(context, types));
  return true;
}

/** Lets builders and PDL leave out an op's result types. IRDL ops are verified against it too. */
export const InferTypeOpInterface = new Interface<InferTypeOpMethods, "isCompatibleReturnTypes">(
  "InferTypeOpInterface",
  {
    isCompatibleReturnTypes: (inferred, actual) =>
      inferred.length === actual.length && inferred.every((type, at) => type.equals(actual[at])),
  },
  {
    id: 2,
    kind: "op",
    calls: {
      inferReturnTypes: giveTypes,
      isCompatibleReturnTypes(model, _, [inferred, actual]: [Type[], Type[]]) {
        const verdict = model.isCompatibleReturnTypes(inferred, actual);
        if (typeof verdict !== "boolean") throw wrongResult(verdict, "true or false");
        return verdict;
      },
    },
  },
);

/** The data layout that is asking a model, which may ask it about other types in turn. */
export interface DataLayout {
  getTypeSizeInBits(type: TypeLike): number;
  /** This and the alignments are in bytes. */
  getTypeSize(type: TypeLike): number;
  getTypeABIAlignment(type: TypeLike): number;
  getTypePreferredAlignment(type: TypeLike): number;
}

export interface DataLayoutTypeMethods {
  getTypeSizeInBits(type: Type, dataLayout: DataLayout): number;
  /** In bytes; a power of two. */
  getABIAlignment(type: Type, dataLayout: DataLayout): number;
  /** By default, the ABI alignment. */
  getPreferredAlignment(type: Type, dataLayout: DataLayout): number;
}

function askingLayout(context: Context): DataLayout {
  const asker = (property: LayoutProperty) => (type: TypeLike) =>
    context.core.labModelAskLayout(property, asType(context, type));
  const getTypeSizeInBits = asker(LayoutProperty.SizeInBits);
  return {
    getTypeSizeInBits,
    getTypeSize: (type) => Math.ceil(getTypeSizeInBits(type) / 8),
    getTypeABIAlignment: asker(LayoutProperty.ABIAlignment),
    getTypePreferredAlignment: asker(LayoutProperty.PreferredAlignment),
  };
}

function layoutCall(method: keyof DataLayoutTypeMethods) {
  return (model: DataLayoutTypeMethods, context: Context, [type]: [Type]) => {
    const returned: unknown = model[method](type, askingLayout(context));
    // An integer attribute's value is a bigint, and sizes are often made of those.
    const number = typeof returned === "bigint" ? Number(returned) : (returned as number);
    if (method === "getTypeSizeInBits") {
      if (!Number.isInteger(number) || number < 0 || number > 2 ** 48) {
        throw wrongResult(returned, "a whole number of bits from 0 to 2 ** 48");
      }
    } else if (!Number.isInteger(number) || !/^10{0,32}$/.test(number.toString(2))) {
      throw wrongResult(returned, "a number of bytes that is a power of two, up to 2 ** 32");
    }
    context.core.labModelReturnNumber(number);
    return true;
  };
}

/** Gives a type a size and an alignment, and so a place in the layout of a struct. */
export const DataLayoutTypeInterface = new Interface<
  DataLayoutTypeMethods,
  "getPreferredAlignment"
>(
  "DataLayoutTypeInterface",
  {
    getPreferredAlignment(this: DataLayoutTypeMethods, type, dataLayout) {
      return this.getABIAlignment(type, dataLayout);
    },
  },
  {
    id: 3,
    kind: "type",
    calls: {
      getTypeSizeInBits: layoutCall("getTypeSizeInBits"),
      getABIAlignment: layoutCall("getABIAlignment"),
      getPreferredAlignment: layoutCall("getPreferredAlignment"),
    },
  },
);

export interface VerifiableTensorEncodingMethods {
  /** Returns true if `encoding` suits such a tensor; otherwise `false` or the reason. */
  verifyEncoding(
    encoding: Attribute,
    shape: readonly number[],
    elementType: Type,
  ): boolean | string;
}

/** Lets an attribute check each tensor type that is made with it as the encoding. */
export const VerifiableTensorEncoding = new Interface<VerifiableTensorEncodingMethods>(
  "VerifiableTensorEncoding",
  {},
  {
    id: 4,
    kind: "attr",
    calls: {
      verifyEncoding(model, context, [encoding, tensor]: [Attribute, RankedTensorType]) {
        const verdict = model.verifyEncoding(encoding, tensor.shape, tensor.elementType);
        if (isRefusal(context, verdict)) return false;
        if (verdict !== true) throw wrongResult(verdict, "true, false or the reason for refusing");
        return true;
      },
    },
  },
);
