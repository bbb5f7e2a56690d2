!matrix = tensor<2x2xf32>
func.func @product(%a: !matrix, %b: !matrix) -> !matrix {
  %zeros = arith.constant dense<0.0> : !matrix
  %r = linalg.matmul ins(%a, %b : !matrix, !matrix)
                     outs(%zeros : !matrix) -> !matrix
  return %r : !matrix
}
