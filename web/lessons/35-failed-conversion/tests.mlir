// @test A reverse is lowered
// @hint The ops that a pattern creates must be legal, or have patterns of their own.
// @no-reasons
// @lacks tune.
// @run main()
// @gives dense<[64, 60]>
func.func @main() -> !tune.melody<2> {
  %m = tune.notes [60, 64] : <2>
  %r = tune.reverse %m : <2>
  return %r : !tune.melody<2>
}

// @test A repeat is lowered, by way of joins
// @hint-if "differ in length" The second join has parts of 4 and 2 notes. Teach `LowerJoin` that case.
// @hint The second part starts where the first ends.
// @no-reasons
// @lacks tune.
// @run main()
// @gives dense<[60, 64, 60, 64, 60, 64]>
func.func @main() -> !tune.melody<6> {
  %m = tune.notes [60, 64] : <2>
  %r = tune.repeat %m times 3 : <2> -> <6>
  return %r : !tune.melody<6>
}

// @test The second part of a join may be the longer
// @hint The second part starts where the first ends.
// @no-reasons
// @lacks tune.
// @run main()
// @gives dense<[48, 60, 64]>
func.func @main() -> !tune.melody<3> {
  %m = tune.notes [60, 64] : <2>
  %low = tune.notes [48] : <1>
  %r = tune.join %low, %m : <1>, <2> -> <3>
  return %r : !tune.melody<3>
}
