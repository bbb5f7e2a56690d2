func.func @rhythms(%beats: index) -> i32 {
  %from = arith.constant 0 : index
  %step = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %result:2 = scf.for %i = %from to %beats step %step
      iter_args(%before = %zero, %count = %one)
      -> (i32, i32) {
    %next = arith.addi %before, %count : i32
    scf.yield %next, %next : i32, i32
  }
  return %result#1 : i32
}
