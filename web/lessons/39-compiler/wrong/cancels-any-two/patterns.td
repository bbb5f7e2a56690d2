include "TuneOps.td"
include "mlir/IR/PatternBase.td"

def Equal : Constraint<CPred<"$0 == $1">>;

def MirrorTwice : Pat<
  (Tune_MirrorOp (Tune_MirrorOp $m, $inner), $outer),
  (replaceWithValue $m)>;
