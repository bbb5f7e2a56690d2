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

// @test It also wins where the product has another use
func.func @f(%a: i64, %b: i64, %c: i64) -> (i64, i64) {
  %product = arith.muli %a, %b : i64
  %r = arith.addi %product, %c : i64
  return %r, %product : i64, i64
}
// @count 1 cpu.madd
// @count 1 cpu.mul
// @lacks cpu.add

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
