// @test The ops are defined, and what is shown stays
// @unchanged
!image = !image.image
func.func @f(%photo: !image) {
  %a = "image.rotate"(%photo) {turns = 1 : i32} : (!image) -> !image
  "image.show"(%a) : (!image) -> ()
  %b = "image.flip"(%photo) : (!image) -> !image
  "image.show"(%b) : (!image) -> ()
  "image.show"(%b) : (!image) -> ()
  return
}

// @test A rotation without turns is rejected
// @error turns
func.func @f(%photo: !image.image) {
  %a = "image.rotate"(%photo) : (!image.image) -> !image.image
  return
}

// @test Flipping a number is rejected
// @error expected
func.func @f(%n: i32) {
  %a = "image.flip"(%n) : (i32) -> i32
  return
}

// @test Unused ops go, and equal ones are merged
// @hint Give flip and rotate a model of MemoryEffectOpInterface.
!image = !image.image
func.func @f(%photo: !image) -> (!image, !image) {
  %unused = "image.rotate"(%photo) {turns = 2 : i32} : (!image) -> !image
  %a = "image.flip"(%photo) : (!image) -> !image
  %b = "image.flip"(%photo) : (!image) -> !image
  return %a, %b : !image, !image
}
// @expected
!image = !image.image
func.func @f(%photo: !image) -> (!image, !image) {
  %a = "image.flip"(%photo) : (!image) -> !image
  return %a, %a : !image, !image
}

// @test Three flips are one
!image = !image.image
func.func @f(%photo: !image) -> !image {
  %a = "image.flip"(%photo) : (!image) -> !image
  %b = "image.flip"(%a) : (!image) -> !image
  %c = "image.flip"(%b) : (!image) -> !image
  return %c : !image
}
// @expected
!image = !image.image
func.func @f(%photo: !image) -> !image {
  %a = "image.flip"(%photo) : (!image) -> !image
  return %a : !image
}

// @test Two turns and three turns are one turn
// @hint Four quarter turns are none, so add modulo 4.
!image = !image.image
func.func @f(%photo: !image) -> !image {
  %a = "image.rotate"(%photo) {turns = 2 : i32} : (!image) -> !image
  %b = "image.rotate"(%a) {turns = 3 : i32} : (!image) -> !image
  return %b : !image
}
// @expected
!image = !image.image
func.func @f(%photo: !image) -> !image {
  %a = "image.rotate"(%photo) {turns = 1 : i32} : (!image) -> !image
  return %a : !image
}

// @test A full turn between two flips leaves the photo as it was
!image = !image.image
func.func @f(%photo: !image) {
  %a = "image.flip"(%photo) : (!image) -> !image
  %b = "image.rotate"(%a) {turns = 1 : i32} : (!image) -> !image
  %c = "image.rotate"(%b) {turns = 3 : i32} : (!image) -> !image
  %d = "image.flip"(%c) : (!image) -> !image
  "image.show"(%d) : (!image) -> ()
  return
}
// @expected
func.func @f(%photo: !image.image) {
  "image.show"(%photo) : (!image.image) -> ()
  return
}
