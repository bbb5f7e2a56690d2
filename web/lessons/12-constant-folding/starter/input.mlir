func.func @f() -> i32 {
  %two = "calc.constant"() {value = 2 : i32} : () -> i32
  %three = "calc.constant"() {value = 3 : i32} : () -> i32
  %sum = "calc.add"(%two, %three) : (i32, i32) -> i32
  %r = "calc.mul"(%sum, %three) : (i32, i32) -> i32
  return %r : i32
}
