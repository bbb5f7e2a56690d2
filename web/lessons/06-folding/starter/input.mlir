func.func @f(%x: i32) -> (i32, i32, i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = arith.muli %two, %x : i32
  %b = arith.muli %x, %two : i32
  %c = arith.muli %x, %one : i32
  return %a, %b, %c : i32, i32, i32
}
