include "Dialect.td"

def TwiceOp : Op<Calc, "twice"> {
  let arguments = (ins I32:$x);
  let results = (outs I32:$y);
}
