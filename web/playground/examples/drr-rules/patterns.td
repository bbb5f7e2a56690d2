include "mlir/IR/PatternBase.td"
include "ListOps.td"

def SortForgetsOrder : Pat<(List_SortOp (List_ReverseOp $x)),
                           (List_SortOp $x)>;

// The script gives this C++ a meaning, by the name of its record.
def HasOneItem : Constraint<CPred<"hasOneItem($0)">>;
def ReverseOfOne : Pat<(List_ReverseOp $x), (replaceWithValue $x),
                       [(HasOneItem $x)]>;
