func.func @f(%x: i32, %y: i32) -> (i32, i32) {
  %three = arith.constant 3 : i32
  %cube = math.ipowi %x, %three : i32
  %power = math.ipowi %x, %y : i32
  return %cube, %power : i32, i32
}
