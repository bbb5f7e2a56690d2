!header = !llvm.struct<"header", (i8, i32, i16)>
!wire = !llvm.struct<packed (i8, i32, i16)>

func.func @sizes() -> (i64, i64) {
  %0 = "c.sizeof"() {type = !header} : () -> i64
  %1 = "c.sizeof"() {type = !wire} : () -> i64
  return %0, %1 : i64, i64
}
