func.func @distance(%a: i32, %b: i32) -> i32 {
  %rises = arith.cmpi slt, %a, %b : i32
  %rise = arith.subi %b, %a : i32
  cf.cond_br %rises, ^up, ^down
^up:
  cf.br ^done
^down:
  %fall = arith.subi %a, %b : i32
  cf.br ^done
^done:
  return %rise : i32
}
