func.func @higher(%m: !tune.melody<3>)
    -> !tune.melody<3> {
  %r = tune.shift %m by 12 : <3>
  return %r : !tune.melody<3>
}

func.func @main() -> !tune.melody<3> {
  %m = tune.notes [60, 62, 64] : <3>
  %r = call @higher(%m)
    : (!tune.melody<3>) -> !tune.melody<3>
  return %r : !tune.melody<3>
}
