import { expectArray, expectInteger, expectType } from "../diagnostics/errors.ts";
import type { AffineMap } from "./affine-map.ts";
import { Attribute } from "./attribute.ts";
import type { Context } from "./context.ts";
import { coreOf } from "./core-of.ts";
import { type LocationOption, locationIn } from "./location.ts";
import { dynamicSize, expectSizes } from "./numbers.ts";
import { asType, Type, type TypeLike } from "./type.ts";

/** A vector, a tensor or a memref. */
export abstract class ShapedType extends Type {
  /** Stands for `?` in a shape, a stride or an offset. */
  static readonly dynamic: number = dynamicSize;

  get elementType(): Type {
    return this.core.mlirShapedTypeGetElementType(this);
  }

  get hasRank(): boolean {
    return this.core.mlirShapedTypeHasRank(this);
  }

  /** Throws if the type has no rank. Sizes above 2^53 are rounded. */
  get shape(): readonly number[] {
    return this.core.labShapedTypeGetShape(this);
  }

  /** Throws if the type has no rank. */
  get rank(): number {
    return this.shape.length;
  }

  get hasStaticShape(): boolean {
    return this.hasRank && !this.shape.includes(dynamicSize);
  }

  /** Throws unless the shape is static. */
  get numElements(): number {
    if (this.hasStaticShape) return this.shape.reduce((count, size) => count * size, 1);
    throw new RangeError(`${this} has no fixed number of elements; its shape must be static`);
  }

  getDimSize(dim: number): number {
    const { shape } = this;
    return shape[expectInteger(dim, 0, shape.length - 1, `a dimension of ${this}`)] as number;
  }

  isDynamicDim(dim: number): boolean {
    return this.getDimSize(dim) === dynamicSize;
  }
}

export interface VectorOptions extends LocationOption {
  /** For each dimension, whether it is scalable, as in `vector<[4]xf32>`. */
  scalable?: readonly boolean[] | undefined;
}

/** `vector<4xf32>`. */
export class VectorType extends ShapedType {
  static get(
    context: Context,
    shape: readonly number[],
    elementType: TypeLike,
    options: VectorOptions = {},
  ): VectorType {
    const location = locationIn(context, options, "VectorType.get", "scalable");
    const sizes = expectSizes(shape, "a shape");
    const scalable = expectArray(options.scalable ?? sizes.map(() => false), "scalable");
    if (scalable.length !== sizes.length) {
      throw new RangeError(`scalable needs a flag for each of the ${sizes.length} dimensions`);
    }
    const flags = Uint8Array.from(scalable, (flag) => +expectType(flag, "boolean", "a flag"));
    const element = asType(context, elementType);
    return context.core.labVectorTypeGet(location, sizes, flags, element) as VectorType;
  }

  /** Whether any dimension is scalable. */
  get scalable(): boolean {
    return this.scalableDims.includes(true);
  }

  get scalableDims(): readonly boolean[] {
    return this.shape.map((_, dim) => this.core.mlirVectorTypeIsDimScalable(this, dim));
  }
}

export interface TensorOptions extends LocationOption {
  encoding?: Attribute | null | undefined;
}

/** `tensor<?x4xf32>`. */
export class RankedTensorType extends ShapedType {
  static get(
    context: Context,
    shape: readonly number[],
    elementType: TypeLike,
    options: TensorOptions = {},
  ): RankedTensorType {
    return coreOf(context).labRankedTensorTypeGet(
      locationIn(context, options, "RankedTensorType.get", "encoding"),
      expectSizes(shape, "a shape"),
      asType(context, elementType),
      options.encoding ?? null,
    ) as RankedTensorType;
  }

  get encoding(): Attribute | null {
    return this.core.mlirRankedTensorTypeGetEncoding(this);
  }
}

/** `tensor<*xf32>`. */
export class UnrankedTensorType extends ShapedType {
  static get(
    context: Context,
    elementType: TypeLike,
    options: LocationOption = {},
  ): UnrankedTensorType {
    return coreOf(context).labUnrankedTensorTypeGet(
      locationIn(context, options, "UnrankedTensorType.get"),
      asType(context, elementType),
    ) as UnrankedTensorType;
  }
}

export interface MemRefOptions extends LocationOption {
  /** An `AffineMapAttr` or a `StridedLayoutAttr`. Default: the identity. */
  layout?: Attribute | null | undefined;
  memorySpace?: Attribute | null | undefined;
}

/** `memref<?x4xf32>`. */
export class MemRefType extends ShapedType {
  static get(
    context: Context,
    shape: readonly number[],
    elementType: TypeLike,
    options: MemRefOptions = {},
  ): MemRefType {
    return coreOf(context).labMemRefTypeGet(
      locationIn(context, options, "MemRefType.get", "layout", "memorySpace"),
      expectSizes(shape, "a shape"),
      asType(context, elementType),
      options.layout ?? null,
      options.memorySpace ?? null,
    ) as MemRefType;
  }

  get layout(): Attribute {
    return this.core.mlirMemRefTypeGetLayout(this);
  }

  get affineMap(): AffineMap {
    return this.core.mlirMemRefTypeGetAffineMap(this);
  }

  get memorySpace(): Attribute | null {
    return this.core.mlirMemRefTypeGetMemorySpace(this);
  }

  /** In elements. Throws if the layout cannot be written as strides. */
  getStridesAndOffset(): { strides: number[]; offset: number } {
    const [offset = 0, ...strides] = this.core.labMemRefTypeGetOffsetAndStrides(this);
    return { strides, offset };
  }
}

/** `memref<*xf32>`. */
export class UnrankedMemRefType extends ShapedType {
  static get(
    context: Context,
    elementType: TypeLike,
    options: Omit<MemRefOptions, "layout"> = {},
  ): UnrankedMemRefType {
    return coreOf(context).labUnrankedMemRefTypeGet(
      locationIn(context, options, "UnrankedMemRefType.get", "memorySpace"),
      asType(context, elementType),
      options.memorySpace ?? null,
    ) as UnrankedMemRefType;
  }

  get memorySpace(): Attribute | null {
    return this.core.mlirUnrankedMemrefGetMemorySpace(this);
  }
}

/** `strided<[?, 1], offset: 4>`: the layout of a memref, in elements. */
export class StridedLayoutAttr extends Attribute {
  static get(context: Context, offset: number, strides: readonly number[]): StridedLayoutAttr {
    const [start = 0, ...steps] = expectSizes(
      [offset, ...expectArray(strides, "strides")],
      "the offset and the strides",
    );
    return coreOf(context).labStridedLayoutAttrGet(BigInt(start), steps) as StridedLayoutAttr;
  }

  static getFullyDynamic(context: Context, rank: number): StridedLayoutAttr {
    const strides = Array(expectInteger(rank, 0, 65535, "the rank")).fill(dynamicSize);
    return StridedLayoutAttr.get(context, dynamicSize, strides);
  }

  get offset(): number {
    return this.core.labStridedLayoutAttrGetOffsetAndStrides(this)[0] as number;
  }

  get strides(): readonly number[] {
    return this.core.labStridedLayoutAttrGetOffsetAndStrides(this).slice(1);
  }
}
