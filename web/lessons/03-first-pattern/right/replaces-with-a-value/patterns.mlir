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

pdl.pattern : benefit(3) {
  %types = types
  %a = operand
  %b = operand
  %negation = operation "arith.negf"(%b : !pdl.value) -> (%types : !pdl.range<type>)
  %negated = result 0 of %negation
  %root = operation "arith.subf"(%a, %negated : !pdl.value, !pdl.value) -> (%types : !pdl.range<type>)
  rewrite %root {
    %add = operation "arith.addf"(%a, %b : !pdl.value, !pdl.value) -> (%types : !pdl.range<type>)
    %sum = result 0 of %add
    replace %root with (%sum : !pdl.value)
  }
}
