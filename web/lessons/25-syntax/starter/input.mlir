func.func @main() {
  %a = tune.notes [60, 62, 64] : <3>
  %x = tune.notes [67, 67] : <2>
  %b = tune.reverse %a : <3>
  %c = tune.shift %b by 12 : <3>
  %d = tune.join %c, %x : <3>, <2> -> <5>
  tune.play %d : <5>
  return
}
