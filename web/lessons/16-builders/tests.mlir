// @test 2x² + 3x + 5 takes two multiplications
// @hint The first coefficient belongs to the highest power.
// @count 2 arith.muli
func.func @f(%x: i32) -> i32 {
  %r = "poly.eval"(%x) {coefficients = array<i32: 2, 3, 5>} : (i32) -> i32
  return %r : i32
}
// @equivalent
func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %five = arith.constant 5 : i32
  %square = arith.muli %x, %x : i32
  %a = arith.muli %square, %two : i32
  %b = arith.muli %x, %three : i32
  %sum = arith.addi %a, %b : i32
  %r = arith.addi %sum, %five : i32
  return %r : i32
}

// @test x⁴ - 7 has five coefficients
func.func @f(%x: i32) -> i32 {
  %r = "poly.eval"(%x) {coefficients = array<i32: 1, 0, 0, 0, -7>} : (i32) -> i32
  return %r : i32
}
// @equivalent
func.func @f(%x: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %square = arith.muli %x, %x : i32
  %fourth = arith.muli %square, %square : i32
  %r = arith.subi %fourth, %seven : i32
  return %r : i32
}

// @test One coefficient is a constant
func.func @f(%x: i32) -> i32 {
  %r = "poly.eval"(%x) {coefficients = array<i32: 42>} : (i32) -> i32
  return %r : i32
}
// @expected
func.func @f(%x: i32) -> i32 {
  %r = arith.constant 42 : i32
  return %r : i32
}
