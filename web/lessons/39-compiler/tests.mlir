// @test Two mirrors around one axis leave nothing to compute
// @hint-if "tune.mirror" Define the op first, then write the rule that removes both.
// @hint The rule must remove both ops before they are lowered.
// @no-reasons
// @lacks .sub
// @lacks .add
// @lacks .mul
func.func @f(%m: !tune.melody<2>) -> !tune.melody<2> {
  %a = tune.mirror %m around 64 : <2>
  %b = tune.mirror %a around 64 : <2>
  return %b : !tune.melody<2>
}

// @test A mirror turns a melody upside down
// @hint A note that is 4 below the axis must end up 4 above it.
// @no-reasons
// @lacks tune.
// @run main()
// @prints ( 68, 64, 61 )
func.func @main() {
  %m = tune.notes [60, 64, 67] : <3>
  %r = tune.mirror %m around 64 : <3>
  tune.play %r : <3>
  return
}

// @test Mirrors around different axes do not cancel
// @hint The rule needs a condition on the two attributes.
// @no-reasons
// @run main()
// @prints ( 62, 66 )
func.func @main() {
  %m = tune.notes [60, 64] : <2>
  %a = tune.mirror %m around 60 : <2>
  %b = tune.mirror %a around 61 : <2>
  tune.play %b : <2>
  return
}

// @test The song is compiled to llvm, frees its buffers, and plays
// @hint-if "@free" `buffer-deallocation-pipeline` goes right after bufferization.
// @hint The message says what is left. The table in the lesson says where each new pass belongs.
// @no-reasons
// @lacks tensor.
// @lacks linalg.
// @lacks bufferization.
// @lacks scf.
// @lacks cf.
// @lacks memref.
// @lacks arith.
// @lacks func.func
// @lacks unrealized_conversion_cast
// @lacks vector.
// @contains llvm.call @free
// @run main()
// @prints ( 60, 62, 64, 67 )
// @prints ( 60, 62, 64, 67, 60, 63, 65, 67 )
func.func @answer(%call: !tune.melody<4>)
    -> !tune.melody<4> {
  %low = tune.mirror %call around 64 : <4>
  %back = tune.reverse %low : <4>
  %r = tune.shift %back by -1 : <4>
  return %r : !tune.melody<4>
}

func.func @main() {
  %call = tune.notes [60, 62, 64, 67] : <4>
  %answer = call @answer(%call)
    : (!tune.melody<4>) -> !tune.melody<4>
  %song = tune.join %call, %answer : <4>, <4> -> <8>
  tune.play %call : <4>
  tune.play %song : <8>
  return
}
