!op = !transform.any_op

func.func @shift(%m: memref<8xi32>,
    %steps: memref<8xi32>) -> memref<8xi32> {
  linalg.add
    ins(%m, %steps : memref<8xi32>, memref<8xi32>)
    outs(%m : memref<8xi32>)
  return %m : memref<8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(
      %root: !op {transform.readonly}) {
    %add = transform.structured.match
      ops{["linalg.add"]} in %root : (!op) -> !op
    transform.structured.vectorize %add : !op
    transform.yield
  }
}
