// @test x * 8 becomes x << 3
// @hint Without a type, an integer attribute is an i64.
func.func @f(%x: i32) -> i32 {
  %eight = arith.constant 8 : i32
  %r = arith.muli %x, %eight : i32
  return %r : i32
}
// @expected
func.func @f(%x: i32) -> i32 {
  %three = arith.constant 3 : i32
  %r = arith.shli %x, %three : i32
  return %r : i32
}

// @test x * 6 and x + 8 stay
// @unchanged
func.func @f(%x: i32) -> (i32, i32) {
  %six = arith.constant 6 : i32
  %eight = arith.constant 8 : i32
  %a = arith.muli %x, %six : i32
  %b = arith.addi %x, %eight : i32
  return %a, %b : i32, i32
}

// @test Another width is not broken
// @equivalent
func.func @f(%x: i16) -> i16 {
  %eight = arith.constant 8 : i16
  %r = arith.muli %x, %eight : i16
  return %r : i16
}
func.func @g(%x: i64) -> i64 {
  %eight = arith.constant 8 : i64
  %r = arith.muli %x, %eight : i64
  return %r : i64
}
