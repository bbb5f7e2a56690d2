// @test 2 * x becomes x + x
// @hint By the time that patterns are tried, the folder has moved the constant to the right.
func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.muli %two, %x : i32
  return %r : i32
}
// @expected
func.func @f(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}

// @test x * 2 becomes x + x, also where the 2 has to be folded first
func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %r = arith.muli %x, %two : i32
  return %r : i32
}
// @expected
func.func @f(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}

// @test x * 3 and x * y stay
// @unchanged
func.func @f(%x: i32, %y: i32) -> (i32, i32) {
  %three = arith.constant 3 : i32
  %a = arith.muli %x, %three : i32
  %b = arith.muli %x, %y : i32
  return %a, %b : i32, i32
}

// @test x - 2 stays
// @unchanged
func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.subi %x, %two : i32
  return %r : i32
}
