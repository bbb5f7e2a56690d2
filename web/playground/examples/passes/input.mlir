func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}

func.func @main(%y: i32) -> i32 {
  %three = arith.constant 3 : i32
  %nine = call @square(%three) : (i32) -> i32
  %a = call @square(%y) : (i32) -> i32
  %b = call @square(%y) : (i32) -> i32
  %sum = arith.addi %a, %b : i32
  %total = arith.addi %sum, %nine : i32
  return %total : i32
}
