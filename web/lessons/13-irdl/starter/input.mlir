func.func @f(%v: !vec.vector<f32>, %k: f32) -> f32 {
  %sum = "vec.add"(%v, %v) : (!vec.vector<f32>, !vec.vector<f32>) -> !vec.vector<f32>
  %scaled = "vec.scale"(%sum, %k) : (!vec.vector<f32>, f32) -> !vec.vector<f32>
  %r = "vec.dot"(%scaled, %v) : (!vec.vector<f32>, !vec.vector<f32>) -> f32
  return %r : f32
}
