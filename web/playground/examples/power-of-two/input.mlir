func.func @scale(%x: i32) -> (i32, i32) {
  %c32 = arith.constant 32 : i32
  %c12 = arith.constant 12 : i32
  %0 = arith.muli %x, %c32 : i32
  %1 = arith.muli %x, %c12 : i32
  return %0, %1 : i32, i32
}
