// @test Melodies have lengths, and any two can be joined
// @hint-if "same type" `tune.join` takes and gives melodies of different lengths, so it cannot have that trait.
// @hint The type needs `parameters`, and an `assemblyFormat` with the angle brackets.
// @contains !tune.melody<6>
!two = !tune.melody<2>
!four = !tune.melody<4>
func.func @f(%m: !two, %n: !four) -> !tune.melody<6> {
  %a = "tune.reverse"(%m) : (!two) -> !two
  %b = "tune.shift"(%n) <{steps = 1 : i32}> : (!four) -> !four
  %c = "tune.join"(%a, %b) : (!two, !four) -> !tune.melody<6>
  return %c : !tune.melody<6>
}

// @test Another length is another type
// @error expects different type
!two = !tune.melody<2>
!four = !tune.melody<4>
func.func @f(%m: !two) -> !four {
  return %m : !four
}

// @test A reverse that changes the length is rejected
// @hint `Tune_Melody` accepts any length, each time anew. A trait ties the two types together.
// @error 'tune.reverse' op
!two = !tune.melody<2>
!four = !tune.melody<4>
func.func @f(%m: !two) {
  %a = "tune.reverse"(%m) : (!two) -> !four
  return
}

// @test A shift that changes the length is rejected
// @hint `Tune_Melody` accepts any length, each time anew. A trait ties the two types together.
// @error 'tune.shift' op
!two = !tune.melody<2>
!four = !tune.melody<4>
func.func @f(%m: !two) {
  %a = "tune.shift"(%m) <{steps = 1 : i32}> : (!two) -> !four
  return
}
