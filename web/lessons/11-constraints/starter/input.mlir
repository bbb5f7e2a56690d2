func.func @f(%x: i32) -> (i32, i32) {
  %sixteen = arith.constant 16 : i32
  %twelve = arith.constant 12 : i32
  %a = arith.remui %x, %sixteen : i32
  %b = arith.remui %x, %twelve : i32
  return %a, %b : i32, i32
}
