// @test (2 + 3) * 3 becomes 15
func.func @f() -> i32 {
  %two = "calc.constant"() {value = 2 : i32} : () -> i32
  %three = "calc.constant"() {value = 3 : i32} : () -> i32
  %sum = "calc.add"(%two, %three) : (i32, i32) -> i32
  %r = "calc.mul"(%sum, %three) : (i32, i32) -> i32
  return %r : i32
}
// @lacks calc.add
// @lacks calc.mul
// @contains value = 15 : i32

// @test On i8, 100 * 100 is 16, and -100 + -100 is 56
// @hint Pass { wrap: true } to IntegerAttr.get, and take the type from an operand.
func.func @f() -> (i8, i8) {
  %plus = "calc.constant"() {value = 100 : i8} : () -> i8
  %minus = "calc.constant"() {value = -100 : i8} : () -> i8
  %product = "calc.mul"(%plus, %plus) : (i8, i8) -> i8
  %sum = "calc.add"(%minus, %minus) : (i8, i8) -> i8
  return %product, %sum : i8, i8
}
// @contains value = 16 : i8
// @contains value = 56 : i8

// @test On i8, 100 + 100 is -56, and -100 * 3 is -44
// @hint A result can overflow in both directions.
func.func @f() -> (i8, i8) {
  %plus = "calc.constant"() {value = 100 : i8} : () -> i8
  %minus = "calc.constant"() {value = -100 : i8} : () -> i8
  %three = "calc.constant"() {value = 3 : i8} : () -> i8
  %sum = "calc.add"(%plus, %plus) : (i8, i8) -> i8
  %product = "calc.mul"(%minus, %three) : (i8, i8) -> i8
  return %sum, %product : i8, i8
}
// @contains value = -56 : i8
// @contains value = -44 : i8

// @test A large product and a large sum are exact
// @hint Stay with bigint: a number holds only 53 bits.
func.func @f() -> (i64, i64) {
  %n = "calc.constant"() {value = 1000000001 : i64} : () -> i64
  %r = "calc.mul"(%n, %n) : (i64, i64) -> i64
  %sum = "calc.add"(%r, %n) : (i64, i64) -> i64
  return %r, %sum : i64, i64
}
// @contains value = 1000000002000000001 : i64
// @contains value = 1000000003000000002 : i64

// @test x * 3 stays
// @unchanged
func.func @f(%x: i32) -> i32 {
  %three = "calc.constant"() {value = 3 : i32} : () -> i32
  %r = "calc.mul"(%x, %three) : (i32, i32) -> i32
  return %r : i32
}

// @test Other ops stay
// @hint Name every op in your patterns. `op<>` matches any op.
// @unchanged
func.func @f() -> (i32, i32) {
  %three = "calc.constant"() {value = 3 : i32} : () -> i32
  %random = "calc.random"() {value = 6 : i32} : () -> i32
  %a = "calc.sub"(%three, %three) : (i32, i32) -> i32
  %b = "calc.mul"(%random, %three) : (i32, i32) -> i32
  return %a, %b : i32, i32
}
