include "TuneOps.td"
include "mlir/IR/PatternBase.td"

def Equal : Constraint<CPred<"$0 == $1">>;

// Shifting and reversing can be done in either order.
def ShiftLast : Pat<
  (Tune_ReverseOp (Tune_ShiftOp $m, $steps)),
  (Tune_ShiftOp (Tune_ReverseOp $m), $steps)>;

class OfJoin<dag first, dag second, dag result, list<dag> conditions = []>
    : Pat<(Tune_JoinOp:$old first, second), result, conditions>;

def : OfJoin<(Tune_ShiftOp $x, $i), (Tune_ShiftOp $y, $j),
             (Tune_ShiftOp (Tune_JoinOp $x, $y, (returnType $old)), $j),
             [(Equal $j, $i)]>;
def : OfJoin<(Tune_ReverseOp $x), (Tune_ReverseOp $y),
             (Tune_ReverseOp (Tune_JoinOp $y, $x, (returnType $old)))>;
