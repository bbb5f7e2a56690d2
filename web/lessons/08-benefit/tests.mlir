// @test a * b + c becomes one cpu.madd
// @hint Where two patterns match, the higher benefit wins, and PDLL's default is 0.
func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  %product = arith.muli %a, %b : i32
  %r = arith.addi %product, %c : i32
  return %r : i32
}
// @expected
func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  %r = "cpu.madd"(%a, %b, %c) : (i32, i32, i32) -> i32
  return %r : i32
}

// @test (a + b) * c is still lowered
// @hint The plain patterns are needed wherever the combined one does not match.
func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  %r = arith.muli %sum, %c : i32
  return %r : i32
}
// @expected
func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  %sum = "cpu.add"(%a, %b) : (i32, i32) -> i32
  %r = "cpu.mul"(%sum, %c) : (i32, i32) -> i32
  return %r : i32
}

// @test A subtraction stays
// @unchanged
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.subi %a, %b : i32
  return %r : i32
}
