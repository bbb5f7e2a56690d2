// Each pass takes this one level down: to buffers, to loops, to branches, to llvm.
// Remove passes from the end of the list to see the levels in between.
func.func @add(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %sum = linalg.add ins(%a, %b : tensor<4xf32>, tensor<4xf32>)
                    outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %sum : tensor<4xf32>
}
