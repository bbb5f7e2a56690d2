import { expectInteger, expectOptions, expectType } from "../diagnostics/errors.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import { type LocationOption, locationIn } from "./location.ts";
import { Module, operationOf } from "./module.ts";
import { Operation } from "./operation.ts";
import { asType, asTypes, Type, type TypeLike } from "./type.ts";

export interface StructOptions extends LocationOption {
  /** Leave no padding between fields. Default: false. */
  packed?: boolean | undefined;
}

/** In bytes. */
export interface StructLayout {
  size: number;
  alignment: number;
  fields: { offset: number; size: number }[];
}

/** A real machine. Give one of the two. */
export interface LayoutOptions {
  /** A triple, such as "x86_64-linux-gnu". */
  target?: string | undefined;
  /** A layout string of LLVM, such as "e-p:32:32-i64:64". */
  dataLayout?: string | undefined;
}

/** LLVM's layout string for a triple such as "x86_64-linux-gnu", as `llvm.data_layout` holds it. */
export function dataLayoutOfTarget(context: Context, target: string): string {
  return coreOf(context).labTargetGetDataLayout(expectType(target, "string", "target"));
}

/** The size and the alignment, then the offset and the size of each field. */
function measure(type: StructType, where: Operation | Module | LayoutOptions) {
  const { context } = type;
  if (where instanceof Module || where instanceof Operation) {
    return context.core.labStructTypeGetLayout(type, operationOf(where));
  }
  expectOptions(where, ["target", "dataLayout"], "layout");
  const { target, dataLayout } = where;
  if (target !== undefined && dataLayout !== undefined) {
    throw new TypeError("layout takes a target or a dataLayout, not both");
  }
  const text = target === undefined ? dataLayout : dataLayoutOfTarget(context, target);
  return text === undefined
    ? context.core.labStructTypeGetLayout(type, null)
    : context.core.labStructTypeGetTargetLayout(type, expectType(text, "string", "dataLayout"));
}

function bodyFrom(context: Context, fields: readonly TypeLike[], options: StructOptions) {
  return {
    location: locationIn(context, options, "a struct", "packed"),
    types: asTypes(context, fields),
    packed: expectType(options.packed ?? false, "boolean", "packed"),
  };
}

/**
 * `!llvm.struct<(i8, i32)>`. A literal struct is the same type as any other with its fields. An
 * identified one is known by its name, and keeps its first body as long as the context lives.
 */
export class StructType extends Type {
  static getLiteral(
    context: Context,
    fields: readonly TypeLike[],
    options: StructOptions = {},
  ): StructType {
    const { location, types, packed } = bodyFrom(context, fields, options);
    return context.core.labStructTypeGetLiteral(location, types, packed) as StructType;
  }

  /** The struct of that name. If it is new, it is opaque until `setBody`. */
  static getIdentified(context: Context, name: string): StructType {
    return coreOf(context).labStructTypeGetIdentified(name) as StructType;
  }

  /** Always a fresh struct: if "foo" is taken, it is called "foo.1", and so on. */
  static newIdentified(
    context: Context,
    name: string,
    fields: readonly TypeLike[],
    options: StructOptions = {},
  ): StructType {
    const { location, types, packed } = bodyFrom(context, fields, options);
    return context.core.labStructTypeNewIdentified(location, name, types, packed) as StructType;
  }

  /** A struct that never gets a body. Throws if one of that name already has a body. */
  static getOpaque(context: Context, name: string): StructType {
    return coreOf(context).labStructTypeGetOpaque(name) as StructType;
  }

  /** Gives an identified struct its body. The same body again is fine; another one throws. */
  setBody(fields: readonly TypeLike[], options: StructOptions = {}): void {
    const { location, types, packed } = bodyFrom(this.context, fields, options);
    this.core.labStructTypeSetBody(location, this, types, packed);
  }

  /** Null for a literal struct. */
  get name(): string | null {
    return this.literal ? null : this.core.mlirLLVMStructTypeGetIdentifier(this);
  }

  /** The types of the fields; null for an opaque struct. */
  get body(): readonly Type[] | null {
    return this.opaque ? null : this.core.labStructTypeGetBody(this);
  }

  get packed(): boolean {
    return this.core.mlirLLVMStructTypeIsPacked(this);
  }

  /** Whether it has no body, for now or for good. */
  get opaque(): boolean {
    return this.core.mlirLLVMStructTypeIsOpaque(this);
  }

  get literal(): boolean {
    return this.core.mlirLLVMStructTypeIsLiteral(this);
  }

  /**
   * Lays the struct out as LLVM does for a `target` or a `dataLayout`, or by the `llvm.data_layout`
   * or `dlti.dl_spec` around an op. With none of these it uses MLIR's defaults, which match no machine.
   * Throws if the struct is opaque, contains itself, or has a field with no size.
   */
  layout(where: Operation | Module | LayoutOptions = {}): StructLayout {
    const [size = 0, alignment = 1, ...places] = measure(this, where);
    const fields = Array.from({ length: places.length / 2 }, (_, index) => ({
      offset: places[2 * index] as number,
      size: places[2 * index + 1] as number,
    }));
    return { size, alignment, fields };
  }
}

/** `!llvm.array<4 x i32>`. */
export class ArrayType extends Type {
  static get(
    context: Context,
    elementType: TypeLike,
    numElements: number,
    options: LocationOption = {},
  ): ArrayType {
    return coreOf(context).labLLVMArrayTypeGet(
      locationIn(context, options, "ArrayType.get"),
      asType(context, elementType),
      BigInt(expectInteger(numElements, 0, Number.MAX_SAFE_INTEGER, "the number of elements")),
    ) as ArrayType;
  }

  get elementType(): Type {
    return this.core.mlirLLVMArrayTypeGetElementType(this);
  }

  get numElements(): number {
    return Number(BigInt.asUintN(64, this.core.mlirLLVMArrayTypeGetNumElements(this)));
  }
}

/** `!llvm.ptr`, or `!llvm.ptr<1>` in another address space. */
export class PointerType extends Type {
  static get(context: Context, addressSpace = 0): PointerType {
    expectInteger(addressSpace, 0, 2 ** 32 - 1, "an address space");
    return coreOf(context).labLLVMPointerTypeGet(addressSpace) as PointerType;
  }

  get addressSpace(): number {
    return this.core.mlirLLVMPointerTypeGetAddressSpace(this) >>> 0;
  }
}

export interface FunctionTypeOptions extends LocationOption {
  /** Whether further arguments may follow. Default: false. */
  varArg?: boolean | undefined;
}

/** `!llvm.func<i32 (ptr, ...)>`. */
export class FunctionType extends Type {
  /** A function that returns nothing has a `VoidType` as its `returnType`. */
  static get(
    context: Context,
    returnType: TypeLike,
    inputs: readonly TypeLike[],
    options: FunctionTypeOptions = {},
  ): FunctionType {
    return coreOf(context).labLLVMFunctionTypeGet(
      locationIn(context, options, "FunctionType.get", "varArg"),
      asType(context, returnType),
      asTypes(context, inputs),
      expectType(options.varArg ?? false, "boolean", "varArg"),
    ) as FunctionType;
  }

  get returnType(): Type {
    return this.core.mlirLLVMFunctionTypeGetReturnType(this);
  }

  get inputs(): readonly Type[] {
    return this.core.labLLVMFunctionTypeGetInputs(this);
  }

  get varArg(): boolean {
    return this.core.mlirLLVMFunctionTypeIsVarArg(this);
  }
}

/** `!llvm.void`. */
export class VoidType extends Type {
  static get(context: Context): VoidType {
    return VoidType.parse(context, "!llvm.void");
  }
}
