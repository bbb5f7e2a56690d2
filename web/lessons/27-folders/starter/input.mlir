func.func @main() {
  %a = tune.notes [60, 62, 64] : <3>
  %b = tune.reverse %a : <3>
  %c = tune.shift %b by 12 : <3>
  %d = tune.join %a, %c : <3>, <3> -> <6>
  tune.play %d : <6>
  return
}
