// @test x | (x & y) becomes x
func.func @f(%x: i32, %y: i32) -> i32 {
  %both = arith.andi %x, %y : i32
  %r = arith.ori %x, %both : i32
  return %r : i32
}
// @expected
func.func @f(%x: i32, %y: i32) -> i32 {
  return %x : i32
}

// @test x | (y & x) becomes x
// @hint The other order of operands needs a pattern of its own.
func.func @f(%x: i8, %y: i8) -> i8 {
  %both = arith.andi %y, %x : i8
  %r = arith.ori %x, %both : i8
  return %r : i8
}
// @expected
func.func @f(%x: i8, %y: i8) -> i8 {
  return %x : i8
}

// @test x | (y & z) stays
// @hint Use the name x twice, so that both places must hold the same value.
// @unchanged
func.func @f(%x: i32, %y: i32, %z: i32) -> i32 {
  %both = arith.andi %y, %z : i32
  %r = arith.ori %x, %both : i32
  return %r : i32
}

// @test x | (x + y) and x - (x & y) stay, in both orders
// @hint Name both ops of each pattern. `op<>` matches any op.
// @unchanged
func.func @f(%x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %sum = arith.addi %x, %y : i32
  %swappedSum = arith.addi %y, %x : i32
  %both = arith.andi %x, %y : i32
  %swappedBoth = arith.andi %y, %x : i32
  %a = arith.ori %x, %sum : i32
  %b = arith.ori %x, %swappedSum : i32
  %c = arith.subi %x, %both : i32
  %d = arith.subi %x, %swappedBoth : i32
  return %a, %b, %c, %d : i32, i32, i32, i32
}
