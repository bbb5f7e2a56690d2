// @test A function of a melody becomes one of a tensor
// @hint-if "has no conversion" The converter's function must return any other type as it is, even a tensor.
// @hint-if "func.func" Functions are converted by `addStructuralConversions`, once the type converter knows melodies.
// @hint Build the new ops from `adaptor.input`, which is a tensor already.
// @no-reasons
// @contains (%arg0: tensor<3xi32>) -> tensor<3xi32>
// @lacks tune.
func.func @higher(%m: !tune.melody<3>)
    -> !tune.melody<3> {
  %r = tune.shift %m by 12 : <3>
  return %r : !tune.melody<3>
}

// @test The program gives its melody an octave higher
// @no-reasons
// @run main()
// @gives dense<[72, 74, 76]>
func.func @higher(%m: !tune.melody<3>)
    -> !tune.melody<3> {
  %r = tune.shift %m by 12 : <3>
  return %r : !tune.melody<3>
}
func.func @main() -> !tune.melody<3> {
  %m = tune.notes [60, 62, 64] : <3>
  %r = call @higher(%m)
    : (!tune.melody<3>) -> !tune.melody<3>
  return %r : !tune.melody<3>
}

// @test Other types stay
// @hint The converter's function must return any other type as it is.
// @no-reasons
// @run f(7)
// @gives 7, dense<[55, 52]>
func.func @f(%beats: i32) -> (i32, !tune.melody<2>) {
  %m = tune.notes [60, 57] : <2>
  %r = tune.shift %m by -5 : <2>
  return %beats, %r : i32, !tune.melody<2>
}
