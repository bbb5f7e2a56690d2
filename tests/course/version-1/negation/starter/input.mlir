func.func @f(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %minus = arith.subi %zero, %y : i32
  %r = arith.addi %x, %minus : i32
  return %r : i32
}
