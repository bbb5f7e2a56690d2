// The loop has one round too many.
func.func @print_all(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %m, %c0 : memref<?xi32>
  %end = arith.addi %size, %c1 : index
  scf.for %i = %c0 to %end step %c1 {
    %item = memref.load %m[%i] : memref<?xi32>
    vector.print %item : i32
  }
  return
}
