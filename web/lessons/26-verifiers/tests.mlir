// @test A right join is accepted, whatever its operands come from
// @hint-if "threw" These operands are block arguments, and no op defines them. Ask their types.
// @unchanged
// @no-reasons
func.func @f(%a: !tune.melody<3>, %b: !tune.melody<2>, %none: !tune.melody<0>) {
  %c = tune.join %a, %b : <3>, <2> -> <5>
  %d = tune.join %none, %c : <0>, <5> -> <5>
  return
}

// @test A result that is too short is rejected
// @error 'tune.join' op
func.func @f(%a: !tune.melody<3>, %b: !tune.melody<2>) {
  %c = tune.join %a, %b : <3>, <2> -> <4>
  return
}

// @test A result that is too long is rejected
// @error 'tune.join' op
func.func @f(%a: !tune.melody<3>, %b: !tune.melody<2>) {
  %c = tune.join %a, %b : <3>, <2> -> <6>
  return
}

// @test tune.notes is still verified
// @error 'tune.notes' op
func.func @f() {
  %m = tune.notes [60, 62] : <3>
  return
}
