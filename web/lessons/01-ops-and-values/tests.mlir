// @test @f computes (a + b) * (a - b)
// @hint-if "redefinition" Each value has one definition, so each op needs a new name for its result.
// @hint-if "undeclared" Every name that you use must be an argument, or the result of an op above.
// @hint-if "dominate" Ops run from top to bottom, so define a value above its first use.
// @hint-if "custom op" An op's name starts with its dialect, and ends in `i` for integers: `arith.subi`, `arith.muli`.
// @hint-if "expected" Write one op on each line, with the type at its end: `%name = arith.subi %a, %b : i32`.
// @hint-if "should give" The IR is valid, but computes something else. Look at the order of the operands of `arith.subi`, and at which value you return.
// @hint-if "could not evaluate" Keep the name `@f` and its types, and use only ops of `arith`.
// @equivalent
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %a, %b : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
}
