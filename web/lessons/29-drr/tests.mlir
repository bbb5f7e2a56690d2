// @test Two equal shifts become one
func.func @f(%a: !tune.melody<2>, %b: !tune.melody<1>) -> !tune.melody<3> {
  %x = tune.shift %a by 5 : <2>
  %y = tune.shift %b by 5 : <1>
  %r = tune.join %x, %y : <2>, <1> -> <3>
  return %r : !tune.melody<3>
}
// @expected
func.func @f(%a: !tune.melody<2>, %b: !tune.melody<1>) -> !tune.melody<3> {
  %x = tune.join %a, %b : <2>, <1> -> <3>
  %r = tune.shift %x by 5 : <3>
  return %r : !tune.melody<3>
}

// @test Different shifts stay
// @hint Give the two attributes different names, and add the condition `Equal`.
// @unchanged
func.func @f(%a: !tune.melody<2>, %b: !tune.melody<1>) -> !tune.melody<3> {
  %x = tune.shift %a by 5 : <2>
  %y = tune.shift %b by 7 : <1>
  %r = tune.join %x, %y : <2>, <1> -> <3>
  return %r : !tune.melody<3>
}

// @test Two reverses become one
// @hint Reversing the whole also exchanges its two parts.
func.func @f(%a: !tune.melody<2>, %b: !tune.melody<1>) -> !tune.melody<3> {
  %x = tune.reverse %a : <2>
  %y = tune.reverse %b : <1>
  %r = tune.join %x, %y : <2>, <1> -> <3>
  return %r : !tune.melody<3>
}
// @expected
func.func @f(%a: !tune.melody<2>, %b: !tune.melody<1>) -> !tune.melody<3> {
  %x = tune.join %b, %a : <1>, <2> -> <3>
  %r = tune.reverse %x : <3>
  return %r : !tune.melody<3>
}
