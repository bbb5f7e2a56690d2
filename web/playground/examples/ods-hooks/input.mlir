func.func private @sleep(%bedtime: i32) -> i32 {
  %awake = clock.later %bedtime by 8
  return %awake : i32
}
func.func @morning() -> i32 {
  %bedtime = clock.hour 23
  %awake = call @sleep(%bedtime) : (i32) -> i32
  return %awake : i32
}
