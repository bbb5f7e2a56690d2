func.func @main() {
  %m = tune.notes [60, 64] : <2>
  %last = tune.loop 3 from %m : <2> {
  ^bb0(%now: !tune.melody<2>):
    tune.play %now : <2>
    %higher = tune.shift %now by 2 : <2>
    tune.next %higher : <2>
  }
  tune.play %last : <2>
  return
}
