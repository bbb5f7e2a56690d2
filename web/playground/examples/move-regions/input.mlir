func.func @clamp(%x: i32, %limit: i32) -> i32 {
  %over = arith.cmpi sgt, %x, %limit : i32
  %result = scf.if %over -> i32 {
    scf.yield %limit : i32
  } else {
    %double = arith.addi %x, %x : i32
    scf.yield %double : i32
  }
  return %result : i32
}
