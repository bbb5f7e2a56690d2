!notes = tensor<4xi32>

// Exchanges the first note and the last.
func.func @swap(%m: !notes) -> !notes {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %first = tensor.extract %m[%c0] : !notes
  %a = tensor.insert %first into %m[%c3] : !notes
  %last = tensor.extract %a[%c3] : !notes
  %b = tensor.insert %last into %a[%c0] : !notes
  return %b : !notes
}
