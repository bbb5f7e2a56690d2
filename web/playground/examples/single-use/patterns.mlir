pdl.pattern @FuseIfUnshared : benefit(1) {
  %a = operand
  %b = operand
  %c = operand
  %t = type
  %mul = operation "arith.mulf"(%a, %b : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  %product = result 0 of %mul
  apply_native_constraint "hasOneUse"(%product : !pdl.value)
  %add = operation "arith.addf"(%product, %c : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  rewrite %add {
    %fma = operation "math.fma"(%a, %b, %c : !pdl.value, !pdl.value, !pdl.value)
    replace %add with %fma
  }
}
