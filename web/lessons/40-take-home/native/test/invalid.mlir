// RUN: tune-opt %s --verify-diagnostics

func.func @join(%a: !tune.melody<3>, %b: !tune.melody<2>) {
  // expected-error @+1 {{'tune.join' op must give a melody of 5 notes}}
  %c = tune.join %a, %b : <3>, <2> -> <6>
  return
}
