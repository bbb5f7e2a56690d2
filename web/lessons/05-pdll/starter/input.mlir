func.func @f(%x: i32, %y: i32) -> (i32, i32) {
  %xy = arith.andi %x, %y : i32
  %yx = arith.andi %y, %x : i32
  %a = arith.ori %x, %xy : i32
  %b = arith.ori %x, %yx : i32
  return %a, %b : i32, i32
}
