func.func @energy(%x: f32) -> f32 {
  %0 = "wave.power"(%x) : (f32) -> f32
  return %0 : f32
}
