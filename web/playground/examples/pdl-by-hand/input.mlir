func.func @twice(%x: i32, %y: i32) -> (i32, i32) {
  %same = arith.addi %x, %x : i32
  %different = arith.addi %x, %y : i32
  return %same, %different : i32, i32
}
