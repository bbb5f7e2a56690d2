func.func @f(%a: !tune.melody<2>, %b: !tune.melody<1>)
    -> !tune.melody<3> {
  %highA = tune.shift %a by 12 : <2>
  %highB = tune.shift %b by 12 : <1>
  %x = tune.reverse %highA : <2>
  %y = tune.reverse %highB : <1>
  %r = tune.join %x, %y : <2>, <1> -> <3>
  return %r : !tune.melody<3>
}
