// @test x + (0 - y) becomes x - y
func.func @f(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %minus = arith.subi %zero, %y : i32
  %r = arith.addi %x, %minus : i32
  return %r : i32
}
// @expected
func.func @f(%x: i32, %y: i32) -> i32 {
  %r = arith.subi %x, %y : i32
  return %r : i32
}

// @test x + (z - y) stays
// @hint Only a subtraction from zero is a negation.
// @unchanged
func.func @f(%x: i32, %y: i32, %z: i32) -> i32 {
  %difference = arith.subi %z, %y : i32
  %r = arith.addi %x, %difference : i32
  return %r : i32
}
