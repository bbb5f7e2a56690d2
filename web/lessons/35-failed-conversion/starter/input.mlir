func.func @main() -> !tune.melody<6> {
  %m = tune.notes [60, 64] : <2>
  %back = tune.reverse %m : <2>
  %r = tune.repeat %back times 3 : <2> -> <6>
  return %r : !tune.melody<6>
}
