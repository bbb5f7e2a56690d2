include "PixelOps.td"
include "mlir/IR/PatternBase.td"

def InvertLast : Pat<(LightenOp (InvertOp $a), (InvertOp $b)),
                     (InvertOp (DarkenOp $a, $b))>;
