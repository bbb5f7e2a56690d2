func.func @f(%x: f32) -> (f32, f32) {
  %unused = "signal.noise"(%x) : (f32) -> f32
  %0 = "signal.smooth"(%x) : (f32) -> f32
  %1 = "signal.smooth"(%x) : (f32) -> f32
  %dead = "signal.smooth"(%1) : (f32) -> f32
  return %0, %1 : f32, f32
}
