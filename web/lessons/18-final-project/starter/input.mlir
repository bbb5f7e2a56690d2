!image = !image.image

func.func @f(%photo: !image) {
  %a = "image.flip"(%photo) : (!image) -> !image
  %b = "image.rotate"(%a) {turns = 1 : i32} : (!image) -> !image
  %c = "image.rotate"(%b) {turns = 3 : i32} : (!image) -> !image
  %d = "image.flip"(%c) : (!image) -> !image
  "image.show"(%d) : (!image) -> ()
  return
}
