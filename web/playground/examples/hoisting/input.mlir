func.func @sum(%n: index, %key: i32, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %start) -> i32 {
    %hash = "crypto.hash"(%key) : (i32) -> i32
    %next = arith.addi %sum, %hash : i32
    scf.yield %next : i32
  }
  return %total : i32
}
