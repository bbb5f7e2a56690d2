func.func @f(%a: i32, %b: i32) -> i32 {
  %sum = "arith.addi"(%a, %b) : (i32, i32) -> i32
  %difference = arith.subi %a, %b : i32
  %sum = arith.muli %sum, %difference : i32
  return %sum : i32
}
