func.func @f(%a: i32, %b: i32) -> i32 {
  %aa = arith.muli %a, %a : i32
  %bb = "arith.muli"(%b, %b) : (i32, i32) -> i32
  %r = arith.subi %aa, %bb : i32
  return %r : i32
}
