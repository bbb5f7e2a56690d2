// @test num.divmod becomes a quotient and a remainder
// @hint The values replace the results in order: first the quotient, then the remainder.
func.func @f(%a: i32, %b: i32) -> (i32, i32) {
  %r:2 = "num.divmod"(%a, %b) : (i32, i32) -> (i32, i32)
  return %r#0, %r#1 : i32, i32
}
// @expected
func.func @f(%a: i32, %b: i32) -> (i32, i32) {
  %quotient = arith.divui %a, %b : i32
  %remainder = arith.remui %a, %b : i32
  return %quotient, %remainder : i32, i32
}

// @test The first of a list of one, and of a list of three
// @hint A ValueRange matches any number of operands, even none.
func.func @f(%a: i32, %b: i32) -> (i32, i32) {
  %one = "list.make"(%a) : (i32) -> !list.list
  %three = "list.make"(%b, %a, %a) : (i32, i32, i32) -> !list.list
  %x = "list.first"(%one) : (!list.list) -> i32
  %y = "list.first"(%three) : (!list.list) -> i32
  return %x, %y : i32, i32
}
// @lacks list.first
// @contains return %arg0, %arg1

// @test The first of an empty list, or of an unknown one, stays
// @unchanged
func.func @f(%list: !list.list) -> (i32, i32) {
  %empty = "list.make"() : () -> !list.list
  %x = "list.first"(%empty) : (!list.list) -> i32
  %y = "list.first"(%list) : (!list.list) -> i32
  return %x, %y : i32, i32
}
