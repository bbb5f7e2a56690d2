func.func @main() {
  %m = tune.notes [60, 64] : <2>
  %near = tune.shift %m by 7 : <2>
  %far = tune.shift %m by 30 : <2>
  %long = tune.repeat %near times 3 : <2> -> <6>
  tune.play %far : <2>
  tune.play %long : <6>
  return
}
