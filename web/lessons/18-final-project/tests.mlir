// @test The ops are defined, and what is shown stays
// @hint-if "must not change" `image.show` does something, so give it no model, or one that writes.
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

// @test A flip that takes a number is rejected
// @hint Give the operand and the result the constraint that `@show` has for an image.
// @error expect
func.func @f(%n: i32) {
  %r = "image.flip"(%n) : (i32) -> !image.image
  return
}

// @test A flip that gives a number is rejected
// @hint Give the operand and the result the constraint that `@show` has for an image.
// @error expect
func.func @f(%photo: !image.image) {
  %r = "image.flip"(%photo) : (!image.image) -> i32
  return
}

// @test Rotating a number is rejected
// @hint Give the operand and the result the constraint that `@show` has for an image.
// @error expect
func.func @f(%n: i32) {
  %r = "image.rotate"(%n) {turns = 1 : i32} : (i32) -> i32
  return
}

// @test A rotation that takes a number is rejected
// @hint Give the operand and the result the constraint that `@show` has for an image.
// @error expect
func.func @f(%n: i32) {
  %r = "image.rotate"(%n) {turns = 1 : i32} : (i32) -> !image.image
  return
}

// @test A rotation that gives a number is rejected
// @hint Give the operand and the result the constraint that `@show` has for an image.
// @error expect
func.func @f(%photo: !image.image) {
  %r = "image.rotate"(%photo) {turns = 1 : i32} : (!image.image) -> i32
  return
}

// @test Four turns are rejected
// @hint List the four numbers with `irdl.is`, and join them with `irdl.any_of`.
// @error
func.func @f(%photo: !image.image) {
  %r = "image.rotate"(%photo) {turns = 4 : i32} : (!image.image) -> !image.image
  return
}

// @test Negative turns are rejected
// @hint List the four numbers with `irdl.is`, and join them with `irdl.any_of`.
// @error
func.func @f(%photo: !image.image) {
  %r = "image.rotate"(%photo) {turns = -1 : i32} : (!image.image) -> !image.image
  return
}

// @test Turns that are an i64 are rejected
// @hint A number without a type is an `i64`. Write `1 : i32`.
// @error
func.func @f(%photo: !image.image) {
  %r = "image.rotate"(%photo) {turns = 1 : i64} : (!image.image) -> !image.image
  return
}

// @test Unused ops go, and equal ones are merged
// @hint Give flip and rotate a model of MemoryEffectOpInterface.
// @no-reasons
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

// @test Equal ops are merged even across a show
// @hint An op that reads is not merged across one that may write. These two have no effects at all.
// @no-reasons
!image = !image.image
func.func @f(%photo: !image) -> (!image, !image, !image, !image) {
  %a = "image.flip"(%photo) : (!image) -> !image
  %b = "image.rotate"(%photo) {turns = 3 : i32} : (!image) -> !image
  "image.show"(%photo) : (!image) -> ()
  %c = "image.flip"(%photo) : (!image) -> !image
  %d = "image.rotate"(%photo) {turns = 3 : i32} : (!image) -> !image
  return %a, %b, %c, %d : !image, !image, !image, !image
}
// @expected
!image = !image.image
func.func @f(%photo: !image) -> (!image, !image, !image, !image) {
  %a = "image.flip"(%photo) : (!image) -> !image
  %b = "image.rotate"(%photo) {turns = 3 : i32} : (!image) -> !image
  "image.show"(%photo) : (!image) -> ()
  return %a, %b, %a, %b : !image, !image, !image, !image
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

// @test A flip and a rotation do not cancel
// @hint Name every op in your patterns. `op<>` matches any op.
!image = !image.image
func.func @f(%photo: !image) -> (!image, !image) {
  %a = "image.rotate"(%photo) {turns = 1 : i32} : (!image) -> !image
  %b = "image.flip"(%a) : (!image) -> !image
  %c = "image.flip"(%photo) : (!image) -> !image
  %d = "image.rotate"(%c) {turns = 2 : i32} : (!image) -> !image
  return %b, %d : !image, !image
}
// @unchanged

// @test A rotation by 0 goes
// @hint This takes a pattern of its own. Mind the type in `0 : i32`.
!image = !image.image
func.func @f(%photo: !image) -> !image {
  %a = "image.rotate"(%photo) {turns = 0 : i32} : (!image) -> !image
  return %a : !image
}
// @expected
!image = !image.image
func.func @f(%photo: !image) -> !image {
  return %photo : !image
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

// @test 1 + 1 turns are 2, 1 + 2 are 3, and 3 + 3 are 2
!image = !image.image
func.func @f(%photo: !image) -> (!image, !image, !image) {
  %a = "image.rotate"(%photo) {turns = 1 : i32} : (!image) -> !image
  %b = "image.rotate"(%a) {turns = 1 : i32} : (!image) -> !image
  %c = "image.rotate"(%a) {turns = 2 : i32} : (!image) -> !image
  %d = "image.rotate"(%photo) {turns = 3 : i32} : (!image) -> !image
  %e = "image.rotate"(%d) {turns = 3 : i32} : (!image) -> !image
  return %b, %c, %e : !image, !image, !image
}
// @expected
!image = !image.image
func.func @f(%photo: !image) -> (!image, !image, !image) {
  %two = "image.rotate"(%photo) {turns = 2 : i32} : (!image) -> !image
  %three = "image.rotate"(%photo) {turns = 3 : i32} : (!image) -> !image
  return %two, %three, %two : !image, !image, !image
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
