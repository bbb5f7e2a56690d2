include "TuneOps.td"
include "mlir/IR/PatternBase.td"

def Equal : Constraint<CPred<"$0 == $1">>;

// Shifting and reversing can be done in either order.
def ShiftLast : Pat<
  (Tune_ReverseOp (Tune_ShiftOp $m, $steps)),
  (Tune_ShiftOp (Tune_ReverseOp $m), $steps)>;

def JoinShifts : Pat<
  (Tune_JoinOp:$whole (Tune_ShiftOp $a, $steps),
                      (Tune_ShiftOp $b, $others)),
  (Tune_ShiftOp (Tune_JoinOp $a, $b, (returnType $whole)),
                $steps)>;

def JoinReverses : Pat<
  (Tune_JoinOp:$whole (Tune_ReverseOp $a),
                      (Tune_ReverseOp $b)),
  (Tune_ReverseOp
    (Tune_JoinOp $b, $a, (returnType $whole)))>;
