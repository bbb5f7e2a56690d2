// @test x / 2 needs no division, and gives the same results
// @hint Division rounds towards zero, and a shift rounds down. They differ for odd negative numbers.
// @hint-if "still contains" Every kind of division or remainder is as slow as the one that you replace. Use shifts and an addition.
// @lacks div
// @lacks rem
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

// @test An unsigned x / 2 keeps its meaning
// @hint The correction for negative numbers is right only for `arith.divsi`.
// @equivalent
func.func @f(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.divui %x, %two : i32
  return %r : i32
}
