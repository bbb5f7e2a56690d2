func.func @falloff(%x: f32, %y: f32) -> f32 {
  %0 = "shade.square"(%x) : (f32) -> f32
  %1 = "shade.times"(%0, %y) : (f32, f32) -> f32
  %2 = math.sqrt %1 : f32
  return %2 : f32
}
