// @test x - (-y) becomes x + y
func.func @f(%x: f32, %y: f32) -> f32 {
  %minus = arith.negf %y : f32
  %r = arith.subf %x, %minus : f32
  return %r : f32
}
// @expected
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.addf %x, %y : f32
  return %r : f32
}

// @test Both patterns work on f64, and a negation that is still used stays
// @hint Keep the first pattern, and leave the type open with `%t = type`.
func.func @f(%x: f64, %y: f64) -> (f64, f64, f64) {
  %minus = arith.negf %y : f64
  %sum = arith.addf %x, %minus : f64
  %difference = arith.subf %x, %minus : f64
  return %sum, %difference, %minus : f64, f64, f64
}
// @expected
func.func @f(%x: f64, %y: f64) -> (f64, f64, f64) {
  %minus = arith.negf %y : f64
  %sum = arith.subf %x, %y : f64
  %difference = arith.addf %x, %y : f64
  return %sum, %difference, %minus : f64, f64, f64
}

// @test (-x) - y and x - y stay
// @unchanged
func.func @f(%x: f32, %y: f32) -> (f32, f32) {
  %minus = arith.negf %x : f32
  %a = arith.subf %minus, %y : f32
  %b = arith.subf %x, %y : f32
  return %a, %b : f32, f32
}

// @test x - |y| and x * (-y) stay
// @hint Name both ops of the pattern. An `operation` without a name matches any op.
// @unchanged
func.func @f(%x: f32, %y: f32) -> (f32, f32) {
  %size = math.absf %y : f32
  %minus = arith.negf %y : f32
  %a = arith.subf %x, %size : f32
  %b = arith.mulf %x, %minus : f32
  return %a, %b : f32, f32
}
