func.func @energy(%x: f32, %y: f32) -> f32 {
  %minus = arith.negf %y : f32
  %difference = arith.subf %x, %minus : f32
  %square = arith.mulf %difference, %difference : f32
  return %square : f32
}
