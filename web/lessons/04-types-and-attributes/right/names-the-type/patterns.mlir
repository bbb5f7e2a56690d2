pdl.pattern @TimesEight : benefit(1) {
  %t = type : i32
  %x = operand : %t
  %eight = attribute = 8 : i32
  %constant = operation "arith.constant" {"value" = %eight} -> (%t : !pdl.type)
  %factor = result 0 of %constant
  %root = operation "arith.muli"(%x, %factor : !pdl.value, !pdl.value) -> (%t : !pdl.type)
  rewrite %root {
    %three = attribute = 3 : i32
    %newConstant = operation "arith.constant" {"value" = %three} -> (%t : !pdl.type)
    %amount = result 0 of %newConstant
    %shift = operation "arith.shli"(%x, %amount : !pdl.value, !pdl.value) -> (%t : !pdl.type)
    replace %root with %shift
  }
}
