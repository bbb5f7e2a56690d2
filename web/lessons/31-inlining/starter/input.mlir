!m = !tune.melody<3>
func.func private @higher(%m: !m) -> !m {
  %r = tune.shift %m by 12 : <3>
  return %r : !m
}
func.func @f(%m: !m) -> !m {
  %a = func.call @higher(%m) : (!m) -> !m
  %b = tune.quote @higher(%a) : (!m) -> !m
  %c = tune.quote shared @higher(%b) : (!m) -> !m
  return %c : !m
}
