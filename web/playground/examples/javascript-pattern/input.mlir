func.func @undo(%x: i32, %key: i32, %other: i32) -> (i32, i32) {
  %hidden = arith.addi %x, %key : i32
  %0 = arith.muli %hidden, %hidden : i32
  %1 = arith.divui %0, %other : i32
  %2 = arith.maxsi %hidden, %1 : i32
  %3 = arith.minsi %hidden, %2 : i32
  %4 = arith.minsi %x, %2 : i32
  return %3, %4 : i32, i32
}
