// @test tune.reverse is read and printed
// @contains tune.reverse %arg0 : <3>
func.func @f(%a: !tune.melody<3>) {
  %b = tune.reverse %a : <3>
  return
}

// @test tune.shift is printed, with other attributes before the colon
// @contains tune.shift %arg0 by -12 {voice = "bass"} : <3>
func.func @f(%a: !tune.melody<3>) {
  %b = "tune.shift"(%a) <{steps = -12 : i32}> {voice = "bass"}
    : (!tune.melody<3>) -> !tune.melody<3>
  return
}

// @test tune.join is the op that its generic form is
// @hint The operands are written in their order: `$first`, then `$second`.
func.func @f(%a: !tune.melody<3>, %x: !tune.melody<2>) -> !tune.melody<5> {
  %d = tune.join %a, %x : <3>, <2> -> <5>
  return %d : !tune.melody<5>
}
// @expected
func.func @f(%a: !tune.melody<3>, %x: !tune.melody<2>) -> !tune.melody<5> {
  %d = "tune.join"(%a, %x) : (!tune.melody<3>, !tune.melody<2>) -> !tune.melody<5>
  return %d : !tune.melody<5>
}
