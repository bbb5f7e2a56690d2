// @test The three ops are accepted, and what is played stays
// @hint-if "properties" An attribute's constraint ends in `Attr`. With a type, it is an operand.
// @hint-if "must not change" `tune.play` has an effect, so it is not `Pure`.
// @unchanged
!m = !tune.melody
func.func @f(%m: !m) {
  %a = "tune.reverse"(%m) : (!m) -> !m
  %b = "tune.shift"(%a) <{steps = -5 : i32}> : (!m) -> !m
  %c = "tune.join"(%a, %b) : (!m, !m) -> !m
  "tune.play"(%c) : (!m) -> ()
  return
}

// @test Unused ops go
// @hint Without `Pure`, MLIR must assume that an op does something.
!m = !tune.melody
func.func @f(%m: !m) {
  %a = "tune.reverse"(%m) : (!m) -> !m
  %b = "tune.shift"(%m) <{steps = 1 : i32}> : (!m) -> !m
  %c = "tune.join"(%m, %m) : (!m, !m) -> !m
  return
}
// @expected
func.func @f(%m: !tune.melody) {
  return
}

// @test Steps that are an i64 are rejected
// @hint `I32Attr` accepts only an `i32`.
// @error steps
!m = !tune.melody
func.func @f(%m: !m) {
  %a = "tune.shift"(%m) <{steps = 1 : i64}> : (!m) -> !m
  return
}

// @test Reversing a number is rejected
// @hint Constrain each operand with `Tune_Melody`.
// @error must be
func.func @f(%n: i32) {
  %a = "tune.reverse"(%n) : (i32) -> !tune.melody
  return
}

// @test Joining a melody and a number is rejected
// @hint Constrain each operand with `Tune_Melody`.
// @error must be
!m = !tune.melody
func.func @f(%m: !m, %n: i32) {
  %a = "tune.join"(%m, %n) : (!m, i32) -> !m
  return
}
