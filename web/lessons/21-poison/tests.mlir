// @test With nsw, the factor cancels
func.func @f(%x: i8, %y: i8) -> i8 {
  %product = arith.muli %x, %y overflow<nsw> : i8
  %r = arith.divsi %product, %y : i8
  return %r : i8
}
// @equivalent
// @lacks arith.divsi

// @test It cancels with both flags too
// @hint `nsw` need not be the only flag.
func.func @f(%x: i8, %y: i8) -> i8 {
  %product = arith.muli %x, %y overflow<nsw, nuw> : i8
  %r = arith.divsi %product, %y : i8
  return %r : i8
}
// @equivalent
// @lacks arith.divsi

// @test A product that may wrap stays
// @hint Without a flag, wrapping around is what the op is meant to do.
// @unchanged
func.func @f(%x: i8, %y: i8) -> i8 {
  %product = arith.muli %x, %y : i8
  %r = arith.divsi %product, %y : i8
  return %r : i8
}

// @test nuw is not enough
// @hint `nuw` speaks of the unsigned reading, and the division is signed.
// @unchanged
func.func @f(%x: i8, %y: i8) -> i8 {
  %product = arith.muli %x, %y overflow<nuw> : i8
  %r = arith.divsi %product, %y : i8
  return %r : i8
}

// @test A common factor is taken out, and no poison comes in
// @hint-if "poison" A flag on a new op is a promise that the input has not made.
// @equivalent
// @count 1 arith.muli
func.func @factor(%a: i8, %b: i8, %c: i8) -> i8 {
  %ab = arith.muli %a, %b overflow<nsw> : i8
  %ac = arith.muli %a, %c overflow<nsw> : i8
  %sum = arith.addi %ab, %ac overflow<nsw> : i8
  return %sum : i8
}
