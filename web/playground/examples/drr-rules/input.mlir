func.func @f(%many: tensor<9xi32>, %one: tensor<1xi32>)
    -> (tensor<9xi32>, tensor<1xi32>) {
  %reversed = list.reverse %many : tensor<9xi32>
  %sorted = list.sort %reversed : tensor<9xi32>
  %same = list.reverse %one : tensor<1xi32>
  return %sorted, %same : tensor<9xi32>, tensor<1xi32>
}
