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

// @test It does so for any integer type
// @hint Name the result type in the match, as in `-> (t: Type, t)`, and give `t` to the new ops.
func.func @f(%a: i8, %b: i8) -> (i8, i8) {
  %r:2 = "num.divmod"(%a, %b) : (i8, i8) -> (i8, i8)
  return %r#0, %r#1 : i8, i8
}
// @expected
func.func @f(%a: i8, %b: i8) -> (i8, i8) {
  %quotient = arith.divui %a, %b : i8
  %remainder = arith.remui %a, %b : i8
  return %quotient, %remainder : i8, i8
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

// @test The first of a list of seven floats
// @hint One pattern with a ValueRange serves every length, and every type.
func.func @f(%a: f64, %b: f64) -> f64 {
  %list = "list.make"(%b, %a, %a, %a, %a, %a, %a) : (f64, f64, f64, f64, f64, f64, f64) -> !list.list
  %x = "list.first"(%list) : (!list.list) -> f64
  return %x : f64
}
// @lacks list.first
// @contains return %arg1

// @test The first of an empty list, or of an unknown one, stays
// @unchanged
func.func @f(%list: !list.list) -> (i32, i32) {
  %empty = "list.make"() : () -> !list.list
  %x = "list.first"(%empty) : (!list.list) -> i32
  %y = "list.first"(%list) : (!list.list) -> i32
  return %x, %y : i32, i32
}

// @test Other ops of the same shapes stay
// @hint Name every op in your patterns. `op<>` matches any op.
// @unchanged
func.func @f(%a: i32, %b: i32) -> (i32, i32, i32, i32) {
  %r:2 = "num.minmax"(%a, %b) : (i32, i32) -> (i32, i32)
  %sorted = "list.sorted"(%a, %b) : (i32, i32) -> !list.list
  %least = "list.first"(%sorted) : (!list.list) -> i32
  %list = "list.make"(%a, %b) : (i32, i32) -> !list.list
  %last = "list.last"(%list) : (!list.list) -> i32
  return %r#0, %r#1, %least, %last : i32, i32, i32, i32
}
