func.func @growth(%x: f64) -> f64 {
  %0 = math.exp %x : f64
  return %0 : f64
}
