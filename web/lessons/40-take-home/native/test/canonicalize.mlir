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

// CHECK-LABEL: func @fold
// CHECK-NEXT: %[[R:.*]] = tune.notes [57, 61]
// CHECK-NEXT: return %[[R]]
func.func @fold() -> !tune.melody<2> {
  %m = tune.notes [60, 64] : <2>
  %r = tune.shift %m by -3 : <2>
  return %r : !tune.melody<2>
}
