func.func @f(%a: f32, %b: f32, %c: f32) -> (f32, f32, f32) {
  %once = arith.mulf %a, %b : f32
  %0 = arith.addf %once, %c : f32
  %shared = arith.mulf %b, %c : f32
  %1 = arith.addf %shared, %a : f32
  return %0, %1, %shared : f32, f32, f32
}
