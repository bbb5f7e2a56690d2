func.func @rhythms(%beats: index) -> i32 {
  %from = arith.constant 0 : index
  %step = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %last, %unused = scf.for %i = %from to %beats step %step
      iter_args(%now = %one, %then = %one) -> (i32, i32) {
    %later = arith.addi %now, %then : i32
    scf.yield %then, %later : i32, i32
  }
  return %last : i32
}
