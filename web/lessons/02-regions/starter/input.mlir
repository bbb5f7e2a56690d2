func.func @safe_divide(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %quotient = arith.divui %a, %b : i32
  return %quotient : i32
}
