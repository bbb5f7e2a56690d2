!point = !llvm.struct<"point", (i32, i32)>

llvm.func @second(%y: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %point = llvm.alloca %one x !point : (i32) -> !llvm.ptr
  %field = llvm.getelementptr %point[0, 1] : (!llvm.ptr) -> !llvm.ptr, !point
  llvm.store %y, %field : i32, !llvm.ptr
  %loaded = llvm.load %field : !llvm.ptr -> i32
  llvm.return %loaded : i32
}
