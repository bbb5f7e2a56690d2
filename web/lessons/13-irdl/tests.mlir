// @test The three ops are accepted for f32 and f64
// @unchanged
func.func @single(%v: !vec.vector<f32>, %k: f32) -> f32 {
  %sum = "vec.add"(%v, %v) : (!vec.vector<f32>, !vec.vector<f32>) -> !vec.vector<f32>
  %scaled = "vec.scale"(%sum, %k) : (!vec.vector<f32>, f32) -> !vec.vector<f32>
  %r = "vec.dot"(%scaled, %v) : (!vec.vector<f32>, !vec.vector<f32>) -> f32
  return %r : f32
}
func.func @double(%v: !vec.vector<f64>, %k: f64) -> f64 {
  %scaled = "vec.scale"(%v, %k) : (!vec.vector<f64>, f64) -> !vec.vector<f64>
  %r = "vec.dot"(%scaled, %v) : (!vec.vector<f64>, !vec.vector<f64>) -> f64
  return %r : f64
}

// @test Scaling a vector of f32 by an f64 is rejected
// @hint Use one constraint for the element type and for the number.
// @error expected
func.func @f(%v: !vec.vector<f32>, %k: f64) {
  %r = "vec.scale"(%v, %k) : (!vec.vector<f32>, f64) -> !vec.vector<f32>
  return
}

// @test Scaling cannot change the type of a vector
// @error expected
func.func @f(%v: !vec.vector<f32>, %k: f32) {
  %r = "vec.scale"(%v, %k) : (!vec.vector<f32>, f32) -> !vec.vector<f64>
  return
}

// @test A dot product of two different types of vector is rejected
// @error expected
func.func @f(%v: !vec.vector<f32>, %w: !vec.vector<f64>) {
  %r = "vec.dot"(%v, %w) : (!vec.vector<f32>, !vec.vector<f64>) -> f32
  return
}

// @test A dot product of f32 cannot give an f64
// @error expected
func.func @f(%v: !vec.vector<f32>) {
  %r = "vec.dot"(%v, %v) : (!vec.vector<f32>, !vec.vector<f32>) -> f64
  return
}

// @test Scaling a vector of f64 into one of f32 is rejected
// @hint The operand and the result share one constraint.
// @error expect
func.func @f(%v: !vec.vector<f64>, %k: f32) {
  %r = "vec.scale"(%v, %k) : (!vec.vector<f64>, f32) -> !vec.vector<f32>
  return
}

// @test Scaling a number is rejected
// @hint The first operand must be a vector: use `irdl.parametric`.
// @error expect
func.func @f(%n: f32, %k: f32) {
  %r = "vec.scale"(%n, %k) : (f32, f32) -> f32
  return
}

// @test Scaling a vector by a vector is rejected
// @error expect
func.func @f(%v: !vec.vector<f32>, %w: !vec.vector<f32>) {
  %r = "vec.scale"(%v, %w) : (!vec.vector<f32>, !vec.vector<f32>) -> !vec.vector<f32>
  return
}

// @test A dot product whose first vector is the odd one is rejected
// @hint Both operands share one constraint.
// @error expect
func.func @f(%v: !vec.vector<f64>, %w: !vec.vector<f32>) {
  %r = "vec.dot"(%v, %w) : (!vec.vector<f64>, !vec.vector<f32>) -> f32
  return
}

// @test A dot product of two numbers is rejected
// @hint Both operands must be vectors: use `irdl.parametric`.
// @error expect
func.func @f(%a: f32, %b: f32) {
  %r = "vec.dot"(%a, %b) : (f32, f32) -> f32
  return
}

// @test A dot product of three vectors is rejected
// @error
func.func @f(%u: !vec.vector<f32>, %v: !vec.vector<f32>, %w: !vec.vector<f32>) {
  %r = "vec.dot"(%u, %v, %w) : (!vec.vector<f32>, !vec.vector<f32>, !vec.vector<f32>) -> f32
  return
}
