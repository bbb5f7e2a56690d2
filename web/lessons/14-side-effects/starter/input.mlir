func.func @f(%goal: f32) -> (f32, f32, f32) {
  %start = "robot.position"() : () -> f32
  %again = "robot.position"() : () -> f32
  %way = "robot.distance"(%start, %goal) : (f32, f32) -> f32
  %unused = "robot.distance"(%goal, %goal) : (f32, f32) -> f32
  "robot.move"(%way) : (f32) -> ()
  %end = "robot.position"() : () -> f32
  return %start, %again, %end : f32, f32, f32
}
