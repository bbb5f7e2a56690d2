import { Attribute } from "./attribute.ts";
import { Type } from "./type.ts";

/** A type that IRDL defines, such as `!toy.box<i32>`. Make one with `parse`. */
export class DynamicType extends Type {
  /** A type among them comes as a `TypeAttr`. */
  get parameters(): readonly Attribute[] {
    return this.core.labDynamicTypeGetParameters(this);
  }
}

/** An attribute that IRDL defines, such as `#toy.level<3>`. Make one with `parse`. */
export class DynamicAttr extends Attribute {
  get parameters(): readonly Attribute[] {
    return this.core.labDynamicAttrGetParameters(this);
  }
}
