// @test a > b becomes b < a
// @hint A pattern must not match the op that it creates.
func.func @f(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf ogt, %a, %b : f32
  return %r : i1
}
// @expected
func.func @f(%a: f32, %b: f32) -> i1 {
  %r = arith.cmpf olt, %b, %a : f32
  return %r : i1
}

// @test a >= b becomes b <= a
func.func @f(%a: f64, %b: f64) -> i1 {
  %r = arith.cmpf oge, %a, %b : f64
  return %r : i1
}
// @expected
func.func @f(%a: f64, %b: f64) -> i1 {
  %r = arith.cmpf ole, %b, %a : f64
  return %r : i1
}

// @test Other comparisons stay
// @unchanged
func.func @integers(%a: i32, %b: i32) -> (i1, i1) {
  %less = arith.cmpi slt, %a, %b : i32
  %atMost = arith.cmpi sle, %a, %b : i32
  return %less, %atMost : i1, i1
}
func.func @floats(%a: f32, %b: f32) -> (i1, i1, i1) {
  %less = arith.cmpf olt, %a, %b : f32
  %atMost = arith.cmpf ole, %a, %b : f32
  %equal = arith.cmpf oeq, %a, %b : f32
  return %less, %atMost, %equal : i1, i1, i1
}
