func.func @magnitude(%x: f64) -> f64 {
  %minus = arith.negf %x : f64
  %size = math.absf %minus : f64
  return %size : f64
}
