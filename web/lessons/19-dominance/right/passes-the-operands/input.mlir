func.func @distance(%a: i32, %b: i32) -> i32 {
  %rises = arith.cmpi slt, %a, %b : i32
  cf.cond_br %rises, ^subtract(%b, %a : i32, i32),
                     ^subtract(%a, %b : i32, i32)
^subtract(%high: i32, %low: i32):
  %distance = arith.subi %high, %low : i32
  return %distance : i32
}
