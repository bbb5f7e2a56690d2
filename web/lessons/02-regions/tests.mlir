// @test @safe_divide gives 0 for b = 0, and a / b otherwise
// @hint-if "has undefined behaviour" The division must not run at all when b is 0, so it belongs inside a region.
// @hint-if "should give" The first region runs if the condition holds. Yield 0 when b is 0, and otherwise the unsigned quotient, `arith.divui %a, %b`.
// @hint-if "undeclared" A value that is defined inside a region cannot be seen outside. Yield it, and use the result of the `scf.if`.
// @equivalent
func.func @safe_divide(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = arith.cmpi ne, %b, %zero : i32
  %1 = scf.if %0 -> i32 {
    %2 = arith.divui %a, %b : i32
    scf.yield %2 : i32
  } else {
    scf.yield %zero : i32
  }
  return %1 : i32
}
