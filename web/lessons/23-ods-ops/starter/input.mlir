!m = !tune.melody
func.func @main() {
  %m = "tune.notes"()
    <{pitches = array<i32: 60, 62, 64, 67>}> : () -> !m
  %back = "tune.reverse"(%m) : (!m) -> !m
  %unused = "tune.shift"(%m) <{steps = 5 : i32}>
    : (!m) -> !m
  %both = "tune.join"(%m, %back) : (!m, !m) -> !m
  "tune.play"(%both) : (!m) -> ()
  return
}
