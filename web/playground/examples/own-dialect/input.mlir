func.func @flip(%picture: !image.rgb) -> !image.rgb {
  %0 = "image.mirror"(%picture) : (!image.rgb) -> !image.rgb
  %1 = "image.mirror"(%0) : (!image.rgb) -> !image.rgb
  %2 = "image.blur"(%1) : (!image.rgb) -> !image.rgb
  return %2 : !image.rgb
}
