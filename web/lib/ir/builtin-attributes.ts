import { describeValue, expectArray, expectOptions, expectType } from "../diagnostics/errors.ts";
import { expectInstance, fromCore } from "../engine/references.ts";
import { Attribute } from "./attribute.ts";
import { F32Type, F64Type, FloatType, IntegerType } from "./builtin-types.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import { expectNumber, fitInteger, integerFormatOf, readInteger } from "./numbers.ts";
import { asType, Type, type TypeLike } from "./type.ts";

/** An integer of any width, or an index. */
export class IntegerAttr extends Attribute {
  /** `value` must fit the type, read as signed or as unsigned, unless `wrap` is set. */
  static get(type: Type, value: bigint | number, options: { wrap?: boolean } = {}): IntegerAttr {
    expectOptions(options, ["wrap"], "IntegerAttr.get");
    const format = integerFormatOf(type);
    const fitted = fitInteger(format, value, options.wrap);
    const attribute =
      format.width <= 64
        ? type.core.mlirIntegerAttrGet(type, BigInt.asIntN(format.width, fitted))
        : Attribute.parse(type.context, `${fitted} : ${type}`);
    return IntegerAttr.dynCast(attribute) as IntegerAttr;
  }

  /** As `dyn_cast` in C++: unlike `instanceof`, it also takes a `BoolAttr`, the integer of an `i1`. */
  static dynCast(attribute: Attribute | null | undefined): IntegerAttr | null {
    if (attribute instanceof IntegerAttr) return attribute;
    if (attribute instanceof BoolAttr)
      return new IntegerAttr(fromCore, attribute.context, attribute.id);
    if (attribute !== null && attribute !== undefined)
      expectInstance(attribute, Attribute, "what is cast");
    return null;
  }

  /** The value as MLIR prints it: `255 : i8` is `-1n`. */
  get value(): bigint {
    const format = integerFormatOf(this.type);
    if (format.width > 64) return BigInt(this.toString().split(" ", 1)[0] as string);
    return readInteger(format, this.core.mlirIntegerAttrGetBits(this));
  }

  /** The same bits read as an unsigned number: `255 : i8` is `255n`. */
  get unsignedValue(): bigint {
    return BigInt.asUintN(integerFormatOf(this.type).width, this.value);
  }
}

/** `true` or `false`: an integer attribute of type `i1`. `IntegerAttr.dynCast` reads it as one. */
export class BoolAttr extends Attribute {
  static get(context: Context, value: boolean): BoolAttr {
    const bit = BigInt(expectType(value, "boolean", "the value of a BoolAttr"));
    return coreOf(context).mlirIntegerAttrGet(IntegerType.getSignless(context, 1), bit) as BoolAttr;
  }

  get value(): boolean {
    return this.unsignedValue === 1n;
  }

  get unsignedValue(): bigint {
    return BigInt.asUintN(1, this.core.mlirIntegerAttrGetBits(this));
  }
}

/** A floating-point number. */
export class FloatAttr extends Attribute {
  /** `value` is rounded to the type. */
  static get(type: Type, value: number): FloatAttr {
    const { core } = expectInstance(type, FloatType, "the type of a FloatAttr");
    return core.mlirFloatAttrDoubleGet(type, expectNumber(value)) as FloatAttr;
  }

  static getF32(context: Context, value: number): FloatAttr {
    return FloatAttr.get(F32Type.get(context), value);
  }

  static getF64(context: Context, value: number): FloatAttr {
    return FloatAttr.get(F64Type.get(context), value);
  }

  /** An `f80` or an `f128` is rounded. */
  get value(): number {
    return this.core.mlirFloatAttrGetValueDouble(this);
  }
}

/** A string. MLIR's strings are bytes; text goes in and out as UTF-8. */
export class StringAttr extends Attribute {
  static get(context: Context, value: string | Uint8Array): StringAttr {
    if (value instanceof Uint8Array) return StringAttr.getTyped(asType(context, "none"), value);
    return coreOf(context).mlirStringAttrGet(value) as StringAttr;
  }

  static getTyped(type: Type, value: string | Uint8Array): StringAttr {
    const { core } = expectInstance(type, Type, "the type of a StringAttr");
    if (value instanceof Uint8Array) return core.labStringAttrGet(value, type) as StringAttr;
    return StringAttr.getTyped(type, StringAttr.get(type.context, value).valueBytes);
  }

  get value(): string {
    return this.core.mlirStringAttrGetValue(this);
  }

  get valueBytes(): Uint8Array {
    return this.core.labStringAttrGetBytes(this);
  }
}

/** A type, held as an attribute. */
export class TypeAttr extends Attribute {
  static get(type: Type): TypeAttr {
    const { core } = expectInstance(type, Type, "the value of a TypeAttr");
    return core.labTypeAttrGet(type) as TypeAttr;
  }

  get value(): Type {
    return this.core.mlirTypeAttrGetValue(this);
  }
}

/** `unit`: an attribute whose presence is all that it says. */
export class UnitAttr extends Attribute {
  static get(context: Context): UnitAttr {
    return coreOf(context).mlirUnitAttrGet();
  }
}

/** `[1, "two", unit]`. */
export class ArrayAttr extends Attribute implements Iterable<Attribute> {
  static get(context: Context, elements: readonly Attribute[]): ArrayAttr {
    return coreOf(context).labArrayAttrGet(elements) as ArrayAttr;
  }

  get elements(): readonly Attribute[] {
    return this.core.labArrayAttrGetElements(this);
  }

  [Symbol.iterator](): Iterator<Attribute> {
    return this.elements.values();
  }
}

/** `{a = 1, b = "two"}`, in the order of the names. */
export class DictionaryAttr extends Attribute implements Iterable<[string, Attribute]> {
  static get(
    context: Context,
    entries: Readonly<Record<string, Attribute>> | Iterable<readonly [string, Attribute]> = {},
  ): DictionaryAttr {
    if (typeof entries !== "object" || entries === null) {
      throw new TypeError(`the entries must be an object or a Map, not ${describeValue(entries)}`);
    }
    const pairs = Symbol.iterator in entries ? [...entries] : Object.entries(entries);
    for (const pair of pairs) expectArray(pair as readonly unknown[], "an entry of a dictionary");
    const byName = new Map(pairs);
    if (byName.has("")) throw new RangeError("an entry of a dictionary needs a name");
    const [names, values] = [[...byName.keys()], [...byName.values()]];
    return coreOf(context).labDictionaryAttrGet(names, values) as DictionaryAttr;
  }

  get size(): number {
    return this.keys().length;
  }

  get(name: string): Attribute | undefined {
    return this.core.mlirDictionaryAttrGetElementByName(this, name) ?? undefined;
  }

  has(name: string): boolean {
    return this.get(name) !== undefined;
  }

  keys(): string[] {
    return this.core.labDictionaryAttrGetNames(this);
  }

  values(): Attribute[] {
    return this.core.labDictionaryAttrGetValues(this);
  }

  [Symbol.iterator](): Iterator<[string, Attribute]> {
    const values = this.values();
    const entries = this.keys().map((name, index) => [name, values[index]] as [string, Attribute]);
    return entries.values();
  }
}

/** `@outer::@inner`. A reference of one name comes back as a `FlatSymbolRefAttr`. */
export class SymbolRefAttr extends Attribute {
  /** `path` is one name, or the names from the outermost symbol to the innermost. */
  static get(context: Context, path: string | readonly string[]): SymbolRefAttr {
    const names = typeof path === "string" ? [path] : expectArray(path, "the path of a symbol");
    if (names.length === 0) throw new RangeError("a reference to a symbol needs at least one name");
    return coreOf(context).labSymbolRefAttrGet(names) as SymbolRefAttr;
  }

  get path(): readonly string[] {
    return this.core.labSymbolRefAttrGetPath(this);
  }
}

/** `@name`. */
export class FlatSymbolRefAttr extends SymbolRefAttr {
  static override get(context: Context, name: string): FlatSymbolRefAttr {
    const path = [expectType(name, "string", "the name of a symbol")];
    return SymbolRefAttr.get(context, path) as FlatSymbolRefAttr;
  }

  get value(): string {
    return this.path[0] as string;
  }
}

/** An attribute of a dialect that nobody has defined, such as `#toy.level<3>`. */
export class OpaqueAttr extends Attribute {
  static get(
    context: Context,
    dialectNamespace: string,
    data: string,
    type: TypeLike = "none",
  ): OpaqueAttr {
    const core = coreOf(context);
    return core.labOpaqueAttrGet(dialectNamespace, data, asType(context, type)) as OpaqueAttr;
  }

  get dialectNamespace(): string {
    return this.core.mlirOpaqueAttrGetDialectNamespace(this);
  }

  /** The text after the dialect's name: "level<3>". */
  get data(): string {
    return this.core.mlirOpaqueAttrGetData(this);
  }
}
