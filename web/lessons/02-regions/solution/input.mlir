func.func @safe_divide(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %isZero = arith.cmpi eq, %b, %zero : i32
  %result = scf.if %isZero -> i32 {
    scf.yield %zero : i32
  } else {
    %quotient = arith.divui %a, %b : i32
    scf.yield %quotient : i32
  }
  return %result : i32
}
