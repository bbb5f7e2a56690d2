func.func @promised(%x: i8, %y: i8) -> i8 {
  %product = arith.muli %x, %y overflow<nsw> : i8
  %r = arith.divsi %product, %y : i8
  return %r : i8
}

func.func @plain(%x: i8, %y: i8) -> i8 {
  %product = arith.muli %x, %y : i8
  %r = arith.divsi %product, %y : i8
  return %r : i8
}

func.func @factor(%a: i8, %b: i8, %c: i8) -> i8 {
  %ab = arith.muli %a, %b overflow<nsw> : i8
  %ac = arith.muli %a, %c overflow<nsw> : i8
  %sum = arith.addi %ab, %ac overflow<nsw> : i8
  return %sum : i8
}
