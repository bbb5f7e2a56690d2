// What tune.shift has become.
func.func @higher(%m: tensor<3xi32>) -> tensor<3xi32> {
  %steps = arith.constant dense<12> : tensor<3xi32>
  %r = arith.addi %m, %steps : tensor<3xi32>
  return %r : tensor<3xi32>
}
