// @test The addition becomes a loop over vectors of four
// @hint-if "invalidated" Tiling has consumed that handle. Go on with its first result.
// @hint Tile by 4 first, and then vectorize the op inside the loop.
// @contains scf.for
// @contains vector<4xi32>
// @lacks linalg.add ins
// @run shift(dense<[60, 62, 64, 65, 67, 69, 71, 72]>, dense<12>)
// @gives dense<[72, 74, 76, 77, 79, 81, 83, 84]>

// @test The script does the same to another function
// @hint It is the script that must do the work, for every `linalg.add` that it finds.
// @count 2 scf.for
// @lacks linalg.add ins
// @lacks vector<12xi32>
// @run longer(dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]>, dense<-1>)
// @gives dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>
// @append
func.func @longer(%m: memref<12xi32>,
    %steps: memref<12xi32>) -> memref<12xi32> {
  linalg.add
    ins(%m, %steps : memref<12xi32>, memref<12xi32>)
    outs(%m : memref<12xi32>)
  return %m : memref<12xi32>
}
