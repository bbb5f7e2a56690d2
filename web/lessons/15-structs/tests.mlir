// @test Writing back what was read gives the original
// @hint The operands of llvm.insertvalue are the struct, then the value.
!point = !llvm.struct<"point", (i32, i32)>
func.func @f(%p: !point) -> !point {
  %x = llvm.extractvalue %p[0] : !point
  %q = llvm.insertvalue %x, %p[0] : !point
  return %q : !point
}
// @expected
!point = !llvm.struct<"point", (i32, i32)>
func.func @f(%p: !point) -> !point {
  return %p : !point
}

// @test It does so for any field of any struct
// @hint Name no type and no position: `{position = field: Attr}` matches any.
!nested = !llvm.struct<(i8, struct<(f64, f64)>)>
func.func @f(%s: !nested) -> !nested {
  %x = llvm.extractvalue %s[1, 1] : !nested
  %q = llvm.insertvalue %x, %s[1, 1] : !nested
  return %q : !nested
}
// @expected
!nested = !llvm.struct<(i8, struct<(f64, f64)>)>
func.func @f(%s: !nested) -> !nested {
  return %s : !nested
}

// @test Of two writes to one field, the last counts
// @hint The new op takes the struct of the first write, and the value of the second.
!nested = !llvm.struct<(i8, struct<(f64, f64)>)>
func.func @f(%s: !nested, %a: f64, %b: f64) -> !nested {
  %first = llvm.insertvalue %a, %s[1, 0] : !nested
  %second = llvm.insertvalue %b, %first[1, 0] : !nested
  return %second : !nested
}
// @expected
!nested = !llvm.struct<(i8, struct<(f64, f64)>)>
func.func @f(%s: !nested, %a: f64, %b: f64) -> !nested {
  %second = llvm.insertvalue %b, %s[1, 0] : !nested
  return %second : !nested
}

// @test A first write that has another use stays for that
!point = !llvm.struct<"point", (i32, i32)>
func.func @f(%p: !point, %a: i32, %b: i32) -> (!point, !point) {
  %first = llvm.insertvalue %a, %p[0] : !point
  %second = llvm.insertvalue %b, %first[0] : !point
  return %first, %second : !point, !point
}
// @expected
!point = !llvm.struct<"point", (i32, i32)>
func.func @f(%p: !point, %a: i32, %b: i32) -> (!point, !point) {
  %first = llvm.insertvalue %a, %p[0] : !point
  %second = llvm.insertvalue %b, %p[0] : !point
  return %first, %second : !point, !point
}

// @test Copying to another field, or from another struct, stays
// @hint Both ops must have the same position, and the same struct.
// @unchanged
!point = !llvm.struct<"point", (i32, i32)>
func.func @f(%p: !point, %other: !point) -> (!point, !point) {
  %x = llvm.extractvalue %p[0] : !point
  %diagonal = llvm.insertvalue %x, %p[1] : !point
  %moved = llvm.insertvalue %x, %other[0] : !point
  return %diagonal, %moved : !point, !point
}

// @test Writes to two fields stay
// @unchanged
!point = !llvm.struct<"point", (i32, i32)>
func.func @f(%p: !point, %a: i32, %b: i32) -> !point {
  %first = llvm.insertvalue %a, %p[0] : !point
  %second = llvm.insertvalue %b, %first[1] : !point
  return %second : !point
}
