// @test x / 2 needs no division, and gives the same results
// @hint Division rounds towards zero, and a shift rounds down. They differ for odd negative numbers.
// @lacks arith.div
func.func @half(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.divsi %x, %two : i32
  return %r : i32
}
// @equivalent

// @test x / 3 and 2 / x stay
// @unchanged
func.func @f(%x: i32) -> (i32, i32) {
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %a = arith.divsi %x, %three : i32
  %b = arith.divsi %two, %x : i32
  return %a, %b : i32, i32
}
