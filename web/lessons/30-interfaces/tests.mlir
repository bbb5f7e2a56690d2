// @test Reversing keeps the highest note
// @hint-if "is no hook" An op can have the hook only once it declares the interface: add `HasRange` to its traits.
// @hint The op needs both: `HasRange` among its traits, and the hook.
// @no-reasons
// @contains highest = 67 :
func.func @f() {
  %a = tune.notes [60, 67, 64] : <3>
  %b = tune.reverse %a : <3>
  tune.play %b : <3>
  return
}

// @test Shifting moves it
// @no-reasons
// @contains highest = 62 :
func.func @f() {
  %a = tune.notes [60, 67, 64] : <3>
  %b = tune.shift %a by -5 : <3>
  tune.play %b : <3>
  return
}

// @test Either part of a join may have it
// @no-reasons
// @count 2 highest = 72 :
func.func @f() {
  %a = tune.notes [60, 67, 64] : <3>
  %b = tune.notes [72] : <1>
  %c = tune.join %a, %b : <3>, <1> -> <4>
  %d = tune.join %b, %a : <1>, <3> -> <4>
  tune.play %c : <4>
  tune.play %d : <4>
  return
}

// @test Nothing is said of an unknown melody
// @no-reasons
// @unchanged
func.func @f(%m: !tune.melody<3>) {
  %b = tune.shift %m by 1 : <3>
  tune.play %b : <3>
  return
}
