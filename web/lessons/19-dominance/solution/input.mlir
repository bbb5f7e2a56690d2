func.func @distance(%a: i32, %b: i32) -> i32 {
  %rises = arith.cmpi slt, %a, %b : i32
  cf.cond_br %rises, ^up, ^down
^up:
  %rise = arith.subi %b, %a : i32
  cf.br ^done(%rise : i32)
^down:
  %fall = arith.subi %a, %b : i32
  cf.br ^done(%fall : i32)
^done(%distance: i32):
  return %distance : i32
}
