// x + x is x << 1. Using %x twice asks for the same value twice.
pdl.pattern @DoubleToShift : benefit(1) {
  %i32 = type : i32
  %x = operand
  %add = operation "arith.addi"(%x, %x : !pdl.value, !pdl.value)
    -> (%i32 : !pdl.type)

  rewrite %add {
    %one = attribute = 1 : i32
    %constant = operation "arith.constant" {"value" = %one}
    %amount = result 0 of %constant
    %shift = operation "arith.shli"(%x, %amount : !pdl.value, !pdl.value)
    replace %add with %shift
  }
}
