// @test Each round plays what the round before has made
// @hint-if "tune.next" The old terminator has moved too. Hand its operand to the `scf.yield`, and erase it.
// @hint The body's argument must become the carried value, and the loop must yield the operand of `tune.next`.
// @no-reasons
// @lacks tune.loop
// @contains scf.for
// @run main()
// @prints ( 60, 64 )
// @prints ( 62, 66 )
// @prints ( 64, 68 )
// @prints ( 66, 70 )
func.func @main() {
  %m = tune.notes [60, 64] : <2>
  %last = tune.loop 3 from %m : <2> {
  ^bb0(%now: !tune.melody<2>):
    tune.play %now : <2>
    %higher = tune.shift %now by 2 : <2>
    tune.next %higher : <2>
  }
  tune.play %last : <2>
  return
}

// @test A loop inside a loop is lowered too
// @no-reasons
// @count 2 scf.for
// @run f(dense<[0, 10]>)
// @gives dense<[6, 16]>
func.func @f(%m: !tune.melody<2>) -> !tune.melody<2> {
  %r = tune.loop 2 from %m : <2> {
  ^bb0(%outer: !tune.melody<2>):
    %s = tune.loop 3 from %outer : <2> {
    ^bb0(%inner: !tune.melody<2>):
      %higher = tune.shift %inner by 1 : <2>
      tune.next %higher : <2>
    }
    tune.next %s : <2>
  }
  return %r : !tune.melody<2>
}

// @test A body may hand on its own argument
// @hint Read the operand of `tune.next` after the move. Before it, that may be the old block's argument.
// @no-reasons
// @lacks tune.loop
// @run main()
// @prints ( 60 )
// @prints ( 60 )
func.func @main() {
  %m = tune.notes [60] : <1>
  %r = tune.loop 2 from %m : <1> {
  ^bb0(%now: !tune.melody<1>):
    tune.play %now : <1>
    tune.next %now : <1>
  }
  return
}
