// @test A repeat becomes joins
// @hint `tune.repeat` must not be legal, and the `tune.join` that takes its place must be.
// @no-reasons
// @lacks tune.repeat
// @run main()
// @prints ( 60, 64, 60, 64, 60, 64 )
func.func @main() {
  %m = tune.notes [60, 64] : <2>
  %long = tune.repeat %m times 3 : <2> -> <6>
  tune.play %long : <6>
  return
}

// @test Shifts by 12 and by -12 stay
// @hint A legal op is left alone.
// @unchanged
func.func @f(%m: !tune.melody<2>) -> !tune.melody<2> {
  %up = tune.shift %m by 12 : <2>
  %down = tune.shift %up by -12 : <2>
  return %down : !tune.melody<2>
}

// @test A shift by 13 is split once
// @no-reasons
// @count 2 tune.shift
func.func @main() {
  %m = tune.notes [60, 64] : <2>
  %far = tune.shift %m by 13 : <2>
  tune.play %far : <2>
  return
}

// @test A shift by -25 is split until all parts are small
// @hint The limit holds in both directions.
// @no-reasons
// @count 3 tune.shift
// @run main()
// @prints ( 35, 39 )
func.func @main() {
  %m = tune.notes [60, 64] : <2>
  %far = tune.shift %m by -25 : <2>
  tune.play %far : <2>
  return
}
