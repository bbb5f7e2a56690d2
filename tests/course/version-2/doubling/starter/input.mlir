func.func @f(%x: i32) -> i32 {
  %y = calc.twice %x
  return %y : i32
}
