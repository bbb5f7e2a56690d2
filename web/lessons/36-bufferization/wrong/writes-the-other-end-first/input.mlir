!notes = tensor<4xi32>

// Exchanges the first note and the last.
func.func @swap(%m: !notes) -> !notes {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %last = tensor.extract %m[%c3] : !notes
  %a = tensor.insert %last into %m[%c0] : !notes
  %first = tensor.extract %m[%c0] : !notes
  %b = tensor.insert %first into %a[%c3] : !notes
  return %b : !notes
}
