func.func @f(%m: !tune.melody<3>,
             %none: !tune.melody<0>) {
  %a = tune.shift %m by 5 : <3>
  %b = tune.shift %a by 7 {voice = "alto"} : <3>
  tune.play %a : <3>
  tune.play %b : <3>
  tune.play %none : <0>
  return
}
