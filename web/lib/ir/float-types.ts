import type { ClassOf } from "../engine/references.ts";
import type { Context } from "./context.ts";
import { Type } from "./type.ts";

/** Any floating-point type. Each has a subclass, such as `F32Type`. */
export abstract class FloatType extends Type {
  /** The type of the subclass on which it is called: `F32Type.get(ctx)`. */
  static get<T extends FloatType>(this: ClassOf<T> & { keyword: string }, context: Context): T {
    // biome-ignore lint/complexity/noThisInStatic: the class on which it is called is what counts
    return Type.parse(context, this.keyword) as T;
  }

  get width(): number {
    return this.core.mlirFloatTypeGetWidth(this);
  }
}

/** `f16`. */
export class F16Type extends FloatType {
  static readonly keyword = "f16";
}

/** `bf16`. */
export class BF16Type extends FloatType {
  static readonly keyword = "bf16";
}

/** `tf32`. */
export class FloatTF32Type extends FloatType {
  static readonly keyword = "tf32";
}

/** `f32`. */
export class F32Type extends FloatType {
  static readonly keyword = "f32";
}

/** `f64`. */
export class F64Type extends FloatType {
  static readonly keyword = "f64";
}

/** `f80`. */
export class F80Type extends FloatType {
  static readonly keyword = "f80";
}

/** `f128`. */
export class F128Type extends FloatType {
  static readonly keyword = "f128";
}

/** `f8E4M3`. */
export class Float8E4M3Type extends FloatType {
  static readonly keyword = "f8E4M3";
}

/** `f8E4M3FN`. */
export class Float8E4M3FNType extends FloatType {
  static readonly keyword = "f8E4M3FN";
}

/** `f8E4M3FNUZ`. */
export class Float8E4M3FNUZType extends FloatType {
  static readonly keyword = "f8E4M3FNUZ";
}

/** `f8E4M3B11FNUZ`. */
export class Float8E4M3B11FNUZType extends FloatType {
  static readonly keyword = "f8E4M3B11FNUZ";
}

/** `f8E5M2`. */
export class Float8E5M2Type extends FloatType {
  static readonly keyword = "f8E5M2";
}

/** `f8E5M2FNUZ`. */
export class Float8E5M2FNUZType extends FloatType {
  static readonly keyword = "f8E5M2FNUZ";
}
