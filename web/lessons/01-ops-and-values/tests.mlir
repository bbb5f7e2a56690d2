// @test @f computes (a + b) * (a - b)
// @hint Each value has one definition, so each op needs a new name for its result.
// @equivalent
func.func @f(%a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %a, %b : i32
  %2 = arith.muli %0, %1 : i32
  return %2 : i32
}
