func.func @f(%a: f32, %b: f32) -> (i1, i1) {
  %greater = arith.cmpf ogt, %a, %b : f32
  %atLeast = arith.cmpf oge, %a, %b : f32
  return %greater, %atLeast : i1, i1
}
