// For now, this doubles a number once for each beat.
func.func @rhythms(%beats: index) -> i32 {
  %from = arith.constant 0 : index
  %step = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %result = scf.for %i = %from to %beats step %step
      iter_args(%count = %one) -> (i32) {
    %next = arith.addi %count, %count : i32
    scf.yield %next : i32
  }
  return %result : i32
}
