!t = !tile.square<8>
func.func @f(%a: !t, %b: !t) -> (!t, !t) {
  %once = tile.mirror %a : !t
  %twice = tile.mirror %once : !t
  %x = tile.stack %twice over %b opaque : !t
  %y = tile.stack %a over %b opaque : !t
  return %x, %y : !t, !t
}
