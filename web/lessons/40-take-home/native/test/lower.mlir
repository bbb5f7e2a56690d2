// RUN: tune-opt %s --inline --lower-tune | FileCheck %s

// CHECK-NOT: @lower
func.func private @lower(%m: !tune.melody<3>) -> !tune.melody<3> {
  %r = tune.shift %m by -5 : <3>
  return %r : !tune.melody<3>
}

// CHECK-LABEL: func @twice(%arg0: tensor<3xi32>) -> tensor<3xi32>
// CHECK-NEXT: %[[STEPS:.*]] = arith.constant dense<-10> : tensor<3xi32>
// CHECK-NEXT: %[[R:.*]] = arith.addi %arg0, %[[STEPS]]
// CHECK-NEXT: return %[[R]]
func.func @twice(%m: !tune.melody<3>) -> !tune.melody<3> {
  %a = call @lower(%m) : (!tune.melody<3>) -> !tune.melody<3>
  %b = call @lower(%a) : (!tune.melody<3>) -> !tune.melody<3>
  return %b : !tune.melody<3>
}
