// @test It doubles, once
// @count 1 arith.
// @run f(21)
// @gives 42, 42
func.func @f(%x: i32) -> (i32, i32) {
  %y = calc.twice %x
  %z = calc.twice %x
  return %y, %z : i32, i32
}

// @test What it doubles can be printed
// @run main()
// @prints 3
// @prints 6
func.func @main() {
  %x = arith.constant 3 : i32
  %y = calc.twice %x
  vector.print %x : i32
  vector.print %y : i32
  return
}
