!point = !llvm.struct<"point", (i32, i32)>

func.func @f(%p: !point, %a: i32, %b: i32) -> !point {
  %x = llvm.extractvalue %p[0] : !point
  %same = llvm.insertvalue %x, %p[0] : !point
  %first = llvm.insertvalue %a, %same[1] : !point
  %second = llvm.insertvalue %b, %first[1] : !point
  return %second : !point
}
