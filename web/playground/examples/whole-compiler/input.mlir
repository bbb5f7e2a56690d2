// A rule rewrites this, the script's pass converts it, and upstream's
// passes lower it to llvm. Timeline has every step on the way.
!image = tensor<2x3xi32>
func.func @blend(%a: !image, %b: !image) -> !image {
  %x = pixel.invert %a : !image
  %y = pixel.invert %b : !image
  %r = pixel.lighten %x, %y : !image
  return %r : !image
}
