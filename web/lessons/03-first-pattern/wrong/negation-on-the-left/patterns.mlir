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

// x - (-y)  becomes  x + y
pdl.pattern @SubtractNegated : benefit(1) {
  %t = type
  %x = operand
  %y = operand
  %negation = operation "arith.negf"(%y : !pdl.value) -> (%t : !pdl.type)
  %minus = result 0 of %negation
  %root = operation "arith.subf"(%minus, %x : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  rewrite %root {
    %new = operation "arith.addf"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    replace %root with %new
  }
}
