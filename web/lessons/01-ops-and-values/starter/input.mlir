func.func @f(%a: i32, %b: i32) -> i32 {
  %sum = "arith.addi"(%a, %b) : (i32, i32) -> i32
  return %sum : i32
}
