include "TuneOps.td"
include "mlir/IR/PatternBase.td"

def Equal : Constraint<CPred<"$0 == $1">>;

// Shifting and reversing can be done in either order.
def ShiftLast : Pat<
  (Tune_ReverseOp (Tune_ShiftOp $m, $steps)),
  (Tune_ShiftOp (Tune_ReverseOp $m), $steps)>;

// Your rules go here.
