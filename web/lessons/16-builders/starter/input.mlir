func.func @f(%x: i32) -> i32 {
  %r = "poly.eval"(%x) {coefficients = array<i32: 2, 3, 5>} : (i32) -> i32
  return %r : i32
}
