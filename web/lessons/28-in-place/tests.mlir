// @test A shift that something else uses stays as it is
// @hint The inner shift is played too. Change only the root, and erase nothing.
func.func @f(%m: !tune.melody<3>) {
  %a = tune.shift %m by 5 : <3>
  %b = tune.shift %a by 7 : <3>
  tune.play %a : <3>
  tune.play %b : <3>
  return
}
// @expected
func.func @f(%m: !tune.melody<3>) {
  %a = tune.shift %m by 5 : <3>
  %b = tune.shift %m by 12 : <3>
  tune.play %a : <3>
  tune.play %b : <3>
  return
}

// @test Three shifts become one, which keeps its voice
// @hint A new op would have no `voice`. Change the root in place.
func.func @f(%m: !tune.melody<3>) -> !tune.melody<3> {
  %a = tune.shift %m by 5 : <3>
  %b = tune.shift %a by -9 : <3>
  %c = tune.shift %b by 1 {voice = "alto"} : <3>
  return %c : !tune.melody<3>
}
// @expected
func.func @f(%m: !tune.melody<3>) -> !tune.melody<3> {
  %c = tune.shift %m by -3 {voice = "alto"} : <3>
  return %c : !tune.melody<3>
}

// @test Only silence is dropped
func.func @f(%one: !tune.melody<1>, %none: !tune.melody<0>) {
  tune.play %none : <0>
  tune.play %one : <1>
  return
}
// @expected
func.func @f(%one: !tune.melody<1>, %none: !tune.melody<0>) {
  tune.play %one : <1>
  return
}
