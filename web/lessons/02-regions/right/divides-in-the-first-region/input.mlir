func.func @safe_divide(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %canDivide = arith.cmpi ne, %zero, %b : i32
  %r = scf.if %canDivide -> i32 {
    %quotient = arith.divui %a, %b : i32
    scf.yield %quotient : i32
  } else {
    scf.yield %b : i32
  }
  return %r : i32
}
