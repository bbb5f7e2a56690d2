// @test Three shifts become one
// @hint The two ops have different `steps`, so each needs a name of its own.
func.func @f(%m: !tune.melody<3>) -> !tune.melody<3> {
  %a = tune.shift %m by 5 : <3>
  %b = tune.shift %a by -9 : <3>
  %c = tune.shift %b by 1 : <3>
  return %c : !tune.melody<3>
}
// @expected
func.func @f(%m: !tune.melody<3>) -> !tune.melody<3> {
  %c = tune.shift %m by -3 : <3>
  return %c : !tune.melody<3>
}

// @test Up and down again is nothing, thanks to the folder
func.func @f(%m: !tune.melody<3>) -> !tune.melody<3> {
  %up = tune.shift %m by 12 : <3>
  %down = tune.shift %up by -12 : <3>
  return %down : !tune.melody<3>
}
// @expected
func.func @f(%m: !tune.melody<3>) -> !tune.melody<3> {
  return %m : !tune.melody<3>
}
