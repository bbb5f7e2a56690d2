func.func @scale(%x: i32, %y: i64) -> (i32, i32, i64) {
  %eight = arith.constant 8 : i32
  %wide = arith.constant 8 : i64
  %0 = arith.muli %x, %eight : i32
  %1 = arith.muli %x, %x : i32
  %2 = arith.muli %y, %wide : i64
  return %0, %1, %2 : i32, i32, i64
}
