// @test @distance gives the larger less the smaller
// @hint-if "dominate" A value from one branch does not exist on the other path. Pass it to `^done` as an argument.
// @hint-if "operands for successor" Every branch to a block must pass as many values as the block has arguments.
// @hint The result must come from the block that the branch has chosen.
// @equivalent
func.func @distance(%a: i32, %b: i32) -> i32 {
  %high = arith.maxsi %a, %b : i32
  %low = arith.minsi %a, %b : i32
  %distance = arith.subi %high, %low : i32
  return %distance : i32
}

// @test It branches, and returns in one place
// @contains cf.cond_br
// @count 1 return
