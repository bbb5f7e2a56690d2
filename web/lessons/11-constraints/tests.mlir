// @test x % 16 becomes x & 15
func.func @f(%x: i32) -> i32 {
  %n = arith.constant 16 : i32
  %r = arith.remui %x, %n : i32
  return %r : i32
}
// @expected
func.func @f(%x: i32) -> i32 {
  %mask = arith.constant 15 : i32
  %r = arith.andi %x, %mask : i32
  return %r : i32
}

// @test x % 12 and x % 7 stay
// @unchanged
func.func @f(%x: i32) -> (i32, i32) {
  %twelve = arith.constant 12 : i32
  %seven = arith.constant 7 : i32
  %a = arith.remui %x, %twelve : i32
  %b = arith.remui %x, %seven : i32
  return %a, %b : i32, i32
}

// @test x % 0 stays
// @hint Zero is not a power of two.
// @unchanged
func.func @f(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = arith.remui %x, %zero : i32
  return %r : i32
}

// @test The largest power of two counts too
// @hint Read as signed, this constant is negative. Use unsignedValue.
func.func @f(%x: i32) -> i32 {
  %n = arith.constant 0x80000000 : i32
  %r = arith.remui %x, %n : i32
  return %r : i32
}
// @expected
func.func @f(%x: i32) -> i32 {
  %mask = arith.constant 0x7fffffff : i32
  %r = arith.andi %x, %mask : i32
  return %r : i32
}
