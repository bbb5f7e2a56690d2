func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  %product = arith.muli %a, %b : i32
  %sum = arith.addi %product, %c : i32
  %r = arith.addi %sum, %a : i32
  return %r : i32
}
