!two = !tune.melody<2>
!four = !tune.melody<4>
func.func @f(%m: !two) -> !four {
  %back = "tune.reverse"(%m) : (!two) -> !two
  %both = "tune.join"(%m, %back)
    : (!two, !two) -> !four
  return %both : !four
}
