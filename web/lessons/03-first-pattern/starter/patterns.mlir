// x + (-y)  becomes  x - y
pdl.pattern @AddNegated : benefit(1) {
  %t = type
  %x = operand
  %y = operand
  %negation = operation "arith.negf"(%y : !pdl.value) -> (%t : !pdl.type)
  %minus = result 0 of %negation
  %root = operation "arith.addf"(%x, %minus : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  rewrite %root {
    %new = operation "arith.subf"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    replace %root with %new
  }
}
