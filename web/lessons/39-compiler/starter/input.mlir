func.func @answer(%call: !tune.melody<4>)
    -> !tune.melody<4> {
  %low = tune.mirror %call around 64 : <4>
  %back = tune.reverse %low : <4>
  %r = tune.shift %back by -1 : <4>
  return %r : !tune.melody<4>
}

func.func @main() {
  %call = tune.notes [60, 62, 64, 67] : <4>
  %answer = call @answer(%call)
    : (!tune.melody<4>) -> !tune.melody<4>
  %song = tune.join %call, %answer : <4>, <4> -> <8>
  tune.play %call : <4>
  tune.play %song : <8>
  return
}
