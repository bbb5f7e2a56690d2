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

// @test So do 2, 8 and 2 to the 20th
// @lacks arith.remui
// @equivalent
func.func @f(%x: i32) -> (i32, i32, i32) {
  %n0 = arith.constant 2 : i32
  %r0 = arith.remui %x, %n0 : i32
  %n1 = arith.constant 8 : i32
  %r1 = arith.remui %x, %n1 : i32
  %n2 = arith.constant 1048576 : i32
  %r2 = arith.remui %x, %n2 : i32
  return %r0, %r1, %r2 : i32, i32, i32
}

// @test Numbers with two bits set stay, however large
// @hint A power of two has exactly one bit set.
// @unchanged
func.func @f(%x: i32) -> (i32, i32, i32, i32) {
  %n0 = arith.constant 3 : i32
  %r0 = arith.remui %x, %n0 : i32
  %n1 = arith.constant 48 : i32
  %r1 = arith.remui %x, %n1 : i32
  %n2 = arith.constant 0x40000001 : i32
  %r2 = arith.remui %x, %n2 : i32
  %n3 = arith.constant 0xc0000000 : i32
  %r3 = arith.remui %x, %n3 : i32
  return %r0, %r1, %r2, %r3 : i32, i32, i32, i32
}
