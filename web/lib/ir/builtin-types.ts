import { expectInteger } from "../diagnostics/errors.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import { asTypes, Type, type TypeLike } from "./type.ts";

function checkWidth(width: number): number {
  return expectInteger(width, 0, 2 ** 24 - 1, "an integer type's width");
}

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

export class IndexType extends Type {
  static get(context: Context): IndexType {
    return coreOf(context).mlirIndexTypeGet();
  }
}

export class FloatType extends Type {
  get width(): number {
    return this.core.mlirFloatTypeGetWidth(this);
  }
}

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
