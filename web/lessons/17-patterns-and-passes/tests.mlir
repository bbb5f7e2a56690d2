// @test x³ and x¹ become multiplications
// @hint x to the power of n takes n - 1 multiplications.
// @lacks math.ipowi
func.func @f(%x: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %cube = math.ipowi %x, %three : i32
  %same = math.ipowi %x, %one : i32
  return %cube, %same : i32, i32
}
// @equivalent

// @test x² and x⁴ do too, on i8
// @hint Every exponent from 1 to 4 counts, and the first and the last are included.
// @lacks math.ipowi
func.func @f(%x: i8) -> (i8, i8) {
  %two = arith.constant 2 : i8
  %four = arith.constant 4 : i8
  %square = math.ipowi %x, %two : i8
  %fourth = math.ipowi %x, %four : i8
  return %square, %fourth : i8, i8
}
// @equivalent

// @test The exponents 0, -1, 5 and y stay
// @count 4 math.ipowi
func.func @f(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %minusOne = arith.constant -1 : i32
  %five = arith.constant 5 : i32
  %a = math.ipowi %x, %zero : i32
  %b = math.ipowi %x, %minusOne : i32
  %c = math.ipowi %x, %five : i32
  %d = math.ipowi %x, %y : i32
  return %a, %b, %c, %d : i32, i32, i32, i32
}

// @test An exponent that is computed stays
// @hint Look at the name of the op that defines the exponent, before you ask for its value.
// @count 1 math.ipowi
func.func @f(%x: i32, %y: i32) -> i32 {
  %n = arith.addi %y, %y : i32
  %r = math.ipowi %x, %n : i32
  return %r : i32
}

// @test Each function has its own count, which includes nested ops
// @hint Start from 0 each time that the pass runs, and use walk.
func.func @nested(%x: i32, %c: i1) -> i32 {
  %square = arith.muli %x, %x : i32
  %r = scf.if %c -> i32 {
    %cube = arith.muli %square, %x : i32
    scf.yield %cube : i32
  } else {
    scf.yield %square : i32
  }
  return %r : i32
}
func.func @none(%x: i32) -> i32 {
  return %x : i32
}
// @contains multiplications = 2 :
// @contains multiplications = 0 :

// @test Only arith.muli counts, however deep it lies
// @hint Compare the whole name of each op that `walk` visits.
func.func @f(%x: i32, %y: f32, %c: i1) -> (i32, f32) {
  %sum = arith.addi %x, %x : i32
  %float = arith.mulf %y, %y : f32
  %r = scf.if %c -> i32 {
    %inner = scf.execute_region -> i32 {
      %product = arith.muli %sum, %x : i32
      scf.yield %product : i32
    }
    scf.yield %inner : i32
  } else {
    scf.yield %sum : i32
  }
  return %r, %float : i32, f32
}
// @contains multiplications = 1 :
