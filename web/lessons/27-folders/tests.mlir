// @test A melody of constants becomes one constant
// @no-reasons
func.func @f() -> !tune.melody<5> {
  %a = tune.notes [60, 62, 64] : <3>
  %b = tune.notes [50, 57] : <2>
  %c = tune.shift %b by -2 : <2>
  %d = tune.join %a, %c : <3>, <2> -> <5>
  return %d : !tune.melody<5>
}
// @expected
func.func @f() -> !tune.melody<5> {
  %d = tune.notes [60, 62, 64, 48, 55] : <5>
  return %d : !tune.melody<5>
}

// @test A shift by 0 goes, whatever is shifted
// @hint Return the operand, `op.input`. Its entry among the constants is `undefined` here.
// @no-reasons
func.func @f(%m: !tune.melody<3>) -> !tune.melody<3> {
  %same = tune.shift %m by 0 : <3>
  return %same : !tune.melody<3>
}
// @expected
func.func @f(%m: !tune.melody<3>) -> !tune.melody<3> {
  return %m : !tune.melody<3>
}

// @test What is not constant stays
// @hint An operand that is no constant comes as `undefined`. Then return nothing.
// @no-reasons
// @unchanged
func.func @f(%m: !tune.melody<3>) -> !tune.melody<5> {
  %a = tune.notes [60] : <1>
  %b = tune.shift %m by 1 : <3>
  %c = tune.join %a, %b : <1>, <3> -> <4>
  %d = tune.join %c, %a : <4>, <1> -> <5>
  return %d : !tune.melody<5>
}
