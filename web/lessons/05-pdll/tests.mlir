// @test x | (x & y) becomes x
func.func @f(%x: i32, %y: i32) -> i32 {
  %both = arith.andi %x, %y : i32
  %r = arith.ori %x, %both : i32
  return %r : i32
}
// @expected
func.func @f(%x: i32, %y: i32) -> i32 {
  return %x : i32
}

// @test x | (y & x) becomes x
// @hint The other order of operands needs a pattern of its own.
func.func @f(%x: i8, %y: i8) -> i8 {
  %both = arith.andi %y, %x : i8
  %r = arith.ori %x, %both : i8
  return %r : i8
}
// @expected
func.func @f(%x: i8, %y: i8) -> i8 {
  return %x : i8
}

// @test x | (y & z) stays
// @hint Use the name x twice, so that both places must hold the same value.
// @unchanged
func.func @f(%x: i32, %y: i32, %z: i32) -> i32 {
  %both = arith.andi %y, %z : i32
  %r = arith.ori %x, %both : i32
  return %r : i32
}
