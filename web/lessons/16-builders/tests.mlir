// @test 2x² + 3x + 5 takes two multiplications
// @hint-if "should give" The first coefficient belongs to the highest power. For each of the others, multiply by x, then add it.
// @hint-if "x.mul" `x` comes from the match, and is not wrapped. Write `result.mul(x)`, or `new Int(x)`.
// @hint-if "x.add" `x` comes from the match, and is not wrapped. Write `result.add(x)`, or `new Int(x)`.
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

// @test 5x³ - 2x² + 7x + 3 takes three multiplications
// @hint Horner's rule multiplies once for each coefficient after the first, and never builds a power of x.
// @count 3 arith.muli
func.func @f(%x: i32) -> i32 {
  %r = "poly.eval"(%x) {coefficients = array<i32: 5, -2, 7, 3>} : (i32) -> i32
  return %r : i32
}
// @equivalent
func.func @f(%x: i32) -> i32 {
  %five = arith.constant 5 : i32
  %two = arith.constant 2 : i32
  %seven = arith.constant 7 : i32
  %three = arith.constant 3 : i32
  %a = arith.muli %x, %five : i32
  %b = arith.subi %a, %two : i32
  %c = arith.muli %b, %x : i32
  %d = arith.addi %c, %seven : i32
  %e = arith.muli %d, %x : i32
  %r = arith.addi %e, %three : i32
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
