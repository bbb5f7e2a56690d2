func.func @f(%x: f32, %y: f32) -> (f32, f32) {
  %minus = arith.negf %y : f32
  %sum = arith.addf %x, %minus : f32
  %difference = arith.subf %x, %minus : f32
  return %sum, %difference : f32, f32
}
