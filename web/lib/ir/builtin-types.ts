import { expectInteger } from "../diagnostics/errors.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import { asType, asTypes, Type, type TypeLike } from "./type.ts";

export * from "./float-types.ts";

function checkWidth(width: number): number {
  return expectInteger(width, 0, 2 ** 24 - 1, "an integer type's width");
}

/** `i32`, `si8` or `ui64`. */
export class IntegerType extends Type {
  static getSignless(context: Context, width: number): IntegerType {
    return coreOf(context).mlirIntegerTypeGet(checkWidth(width)) as IntegerType;
  }

  static getSigned(context: Context, width: number): IntegerType {
    return coreOf(context).mlirIntegerTypeSignedGet(checkWidth(width)) as IntegerType;
  }

  static getUnsigned(context: Context, width: number): IntegerType {
    return coreOf(context).mlirIntegerTypeUnsignedGet(checkWidth(width)) as IntegerType;
  }

  get width(): number {
    return this.core.mlirIntegerTypeGetWidth(this);
  }

  get isSigned(): boolean {
    return this.core.mlirIntegerTypeIsSigned(this);
  }

  get isUnsigned(): boolean {
    return this.core.mlirIntegerTypeIsUnsigned(this);
  }

  get isSignless(): boolean {
    return !this.isSigned && !this.isUnsigned;
  }
}

/** `index`. */
export class IndexType extends Type {
  static get(context: Context): IndexType {
    return coreOf(context).mlirIndexTypeGet();
  }
}

/** `(i32, i32) -> i64`. */
export class FunctionType extends Type {
  static get(
    context: Context,
    inputs: readonly TypeLike[],
    results: readonly TypeLike[],
  ): FunctionType {
    const core = coreOf(context);
    return core.labFunctionTypeGet(
      asTypes(context, inputs),
      asTypes(context, results),
    ) as FunctionType;
  }

  get inputs(): readonly Type[] {
    return this.core.labFunctionTypeGetInputs(this);
  }

  get results(): readonly Type[] {
    return this.core.labFunctionTypeGetResults(this);
  }
}

/** `none`. */
export class NoneType extends Type {
  static get(context: Context): NoneType {
    return NoneType.parse(context, "none");
  }
}

/** `complex<f32>`. */
export class ComplexType extends Type {
  static get(context: Context, elementType: TypeLike): ComplexType {
    return coreOf(context).labComplexTypeGet(asType(context, elementType)) as ComplexType;
  }

  get elementType(): Type {
    return this.core.mlirComplexTypeGetElementType(this);
  }
}

/** `tuple<i32, f32>`. */
export class TupleType extends Type {
  static get(context: Context, types: readonly TypeLike[]): TupleType {
    return coreOf(context).labTupleTypeGet(asTypes(context, types)) as TupleType;
  }

  get types(): readonly Type[] {
    return this.core.labTupleTypeGetTypes(this);
  }
}

/** A type of a dialect that nobody has defined, such as `!toy.box<3>`. */
export class OpaqueType extends Type {
  static get(context: Context, dialectNamespace: string, data: string): OpaqueType {
    return coreOf(context).labOpaqueTypeGet(dialectNamespace, data) as OpaqueType;
  }

  get dialectNamespace(): string {
    return this.core.mlirOpaqueTypeGetDialectNamespace(this);
  }

  /** The text after the dialect's name: "box<3>". */
  get data(): string {
    return this.core.mlirOpaqueTypeGetData(this);
  }
}
