func.func @axpy(%a: f32, %x: f32, %y: f32) -> f32 {
  %minus = arith.negf %y : f32
  %product = arith.mulf %a, %x : f32
  %sum = arith.addf %product, %minus : f32
  return %sum : f32
}
