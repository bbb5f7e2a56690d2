// @test Only llvm is left of a shift, and it still shifts
// @hint-if "'bufferization.'" Bufferize after the addition has become `linalg`, and with `bufferize-function-boundaries`.
// @hint-if "'linalg.'" `convert-linalg-to-loops` takes only ops on buffers, so it comes after bufferization.
// @hint Each pass must come after the one that makes what it takes.
// @lacks tensor.
// @lacks linalg.
// @lacks bufferization.
// @lacks scf.
// @lacks cf.
// @lacks memref.
// @lacks arith.
// @lacks func.func
// @lacks unrealized_conversion_cast
// @run higher(dense<[60, 62, 64]>)
// @gives dense<[72, 74, 76]>
// What tune.shift has become.
func.func @higher(%m: tensor<3xi32>) -> tensor<3xi32> {
  %steps = arith.constant dense<12> : tensor<3xi32>
  %r = arith.addi %m, %steps : tensor<3xi32>
  return %r : tensor<3xi32>
}

// @test The same passes lower a reverse
// @lacks tensor.
// @lacks linalg.
// @lacks bufferization.
// @lacks scf.
// @lacks cf.
// @lacks memref.
// @lacks arith.
// @lacks func.func
// @lacks unrealized_conversion_cast
// @run backwards(dense<[60, 62, 64]>)
// @gives dense<[64, 62, 60]>
func.func @backwards(%m: tensor<3xi32>) -> tensor<3xi32> {
  %last = arith.constant 2 : index
  %r = tensor.generate {
  ^bb0(%i: index):
    %from = arith.subi %last, %i : index
    %note = tensor.extract %m[%from] : tensor<3xi32>
    tensor.yield %note : i32
  } : tensor<3xi32>
  return %r : tensor<3xi32>
}
