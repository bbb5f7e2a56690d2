// @test Unused distances and positions go
// @hint An op without a model is always kept.
func.func @f(%a: f32, %b: f32) {
  %way = "robot.distance"(%a, %b) : (f32, f32) -> f32
  %here = "robot.position"() : () -> f32
  return
}
// @expected
func.func @f(%a: f32, %b: f32) {
  return
}

// @test Equal distances are merged, even across a move
// @hint A distance depends on its operands alone, so it has no effects at all.
func.func @f(%a: f32, %b: f32) -> f32 {
  %way = "robot.distance"(%a, %b) : (f32, f32) -> f32
  "robot.move"(%way) : (f32) -> ()
  %again = "robot.distance"(%a, %b) : (f32, f32) -> f32
  return %again : f32
}
// @expected
func.func @f(%a: f32, %b: f32) -> f32 {
  %way = "robot.distance"(%a, %b) : (f32, f32) -> f32
  "robot.move"(%way) : (f32) -> ()
  return %way : f32
}

// @test Two positions with no move between them are merged
// @hint A position only reads, and a distance writes nothing.
func.func @f(%goal: f32) -> (f32, f32) {
  %start = "robot.position"() : () -> f32
  %way = "robot.distance"(%start, %goal) : (f32, f32) -> f32
  %again = "robot.position"() : () -> f32
  return %way, %again : f32, f32
}
// @expected
func.func @f(%goal: f32) -> (f32, f32) {
  %start = "robot.position"() : () -> f32
  %way = "robot.distance"(%start, %goal) : (f32, f32) -> f32
  return %way, %start : f32, f32
}

// @test Moves stay, and so do positions with a move between them
// @hint A position reads what a move writes.
// @unchanged
func.func @f(%step: f32) -> (f32, f32) {
  %start = "robot.position"() : () -> f32
  "robot.move"(%step) : (f32) -> ()
  "robot.move"(%step) : (f32) -> ()
  %end = "robot.position"() : () -> f32
  return %start, %end : f32, f32
}
