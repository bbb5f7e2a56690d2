// @test A func.call of a function with ops of tune is inlined
// @hint The dialect must allow its ops to be copied.
// @no-reasons
!m = !tune.melody<3>
func.func private @higher(%m: !m) -> !m {
  %r = tune.shift %m by 12 : <3>
  return %r : !m
}
func.func @f(%m: !m) -> !m {
  %r = func.call @higher(%m) : (!m) -> !m
  return %r : !m
}
// @expected
!m = !tune.melody<3>
func.func @f(%m: !m) -> !m {
  %r = tune.shift %m by 12 : <3>
  return %r : !m
}

// @test A quote is inlined
// @hint Only an op with `CallOpInterface` is a call.
// @no-reasons
!m = !tune.melody<3>
func.func private @higher(%m: !m) -> !m {
  %r = tune.shift %m by 12 : <3>
  return %r : !m
}
func.func @f(%m: !m) -> !m {
  %r = tune.quote @higher(%m) : (!m) -> !m
  return %r : !m
}
// @expected
!m = !tune.melody<3>
func.func @f(%m: !m) -> !m {
  %r = tune.shift %m by 12 : <3>
  return %r : !m
}

// @test A shared quote stays
// @hint `isLegalToInlineCall` gets the call, and can say no.
// @no-reasons
// @unchanged
!m = !tune.melody<3>
func.func private @higher(%m: !m) -> !m {
  %r = tune.shift %m by 12 : <3>
  return %r : !m
}
func.func @f(%m: !m) -> !m {
  %r = tune.quote shared @higher(%m) : (!m) -> !m
  return %r : !m
}
