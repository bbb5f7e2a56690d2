func.func @f(%a: i32, %b: i32) -> i32 {
  %r:2 = "num.divmod"(%a, %b) : (i32, i32) -> (i32, i32)
  %list = "list.make"(%r#1, %r#0, %a) : (i32, i32, i32) -> !list.list
  %first = "list.first"(%list) : (!list.list) -> i32
  return %first : i32
}
