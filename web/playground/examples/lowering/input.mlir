func.func @distance(%x: f32, %y: f32) -> f32 {
  %0 = "geometry.hypot"(%x, %y) : (f32, f32) -> f32
  return %0 : f32
}
