func.func @main() {
  %a = tune.notes [60, 62, 64] : <3>
  %b = tune.notes [67, 67] : <2>
  %c = tune.join %a, %b : <3>, <2> -> <5>
  tune.play %c : <5>
  return
}
