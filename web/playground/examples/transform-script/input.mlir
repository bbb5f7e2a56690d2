module attributes {transform.with_named_sequence} {
  func.func @add(%a: tensor<64xf32>, %b: tensor<64xf32>) -> tensor<64xf32> {
    %sum = linalg.add ins(%a, %b : tensor<64xf32>, tensor<64xf32>)
                      outs(%a : tensor<64xf32>) -> tensor<64xf32>
    return %sum : tensor<64xf32>
  }

  // The pass transform-interpreter runs this. Its values are handles to the ops above.
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %tile, %loop = transform.structured.tile_using_for %add tile_sizes [8]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.structured.vectorize %tile : !transform.any_op
    transform.yield
  }
}
