// A transposition strides through one of its matrices. In tiles, both stay in the cache.
// Try tile-sizes=32,8, or add affine-loop-unroll{unroll-factor=2} behind the tiling.
func.func @transpose(%in: memref<64x64xf32>, %out: memref<64x64xf32>) {
  affine.for %i = 0 to 64 {
    affine.for %j = 0 to 64 {
      %x = affine.load %in[%i, %j] : memref<64x64xf32>
      affine.store %x, %out[%j, %i] : memref<64x64xf32>
    }
  }
  return
}
