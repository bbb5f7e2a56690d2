func.func @f(%x: i32) -> i32 {
  %eight = arith.constant 8 : i32
  %r = arith.muli %x, %eight : i32
  return %r : i32
}
