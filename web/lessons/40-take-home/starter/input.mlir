// RUN: tune-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func @merge
// CHECK-NEXT: %[[R:.*]] = tune.shift %arg0 by 12
// CHECK-NEXT: return %[[R]]
func.func @merge(%m: !tune.melody<3>)
    -> !tune.melody<3> {
  %a = tune.shift %m by 5 : <3>
  %b = tune.shift %a by 7 : <3>
  return %b : !tune.melody<3>
}
