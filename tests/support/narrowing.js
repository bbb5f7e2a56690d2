/** Three patterns that narrow a product in turn. The IR is invalid until the last has applied. */
export const narrowing = {
  ir: `func.func @f(%a: i8, %b: i8) -> i8 {
  %x = arith.extsi %a : i8 to i32
  %y = arith.extsi %b : i8 to i32
  %p = arith.muli %x, %y : i32
  %r = arith.trunci %p : i32 to i8
  return %r : i8
}`,
  patterns: `Pattern DropExtension => replace op<arith.extsi>(x: Value) with x;
Pattern NarrowProduct {
  let narrow = type<"i8">;
  let wide = op<arith.muli>(x: Value<narrow>, y: Value<narrow>) -> (type<"i32">);
  replace wide with op<arith.muli>(x, y) -> (narrow);
}
Pattern DropTruncation => replace op<arith.trunci>(x: Value<type<"i8">>) with x;`,
  patternLanguage: "pdll",
  options: { topDown: true },
};
