func.func @halve(%x: i8) -> i8 {
  %two = arith.constant 2 : i8
  %half = arith.divsi %x, %two : i8
  return %half : i8
}
