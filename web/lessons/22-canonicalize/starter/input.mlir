func.func @f(%x: i32, %y: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %a, %two : i32
  %c = arith.addi %three, %x : i32
  %same = arith.cmpi eq, %b, %c : i32
  %r = scf.if %same -> i32 {
    scf.yield %y : i32
  } else {
    %quotient = arith.divsi %y, %x : i32
    scf.yield %quotient : i32
  }
  return %r : i32
}
