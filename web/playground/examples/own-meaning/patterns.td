include "ListOps.td"
include "mlir/IR/PatternBase.td"

// A sort forgets a reverse that comes before it. But one that comes after?
def SortLast : Pat<(List_ReverseOp (List_SortOp $x)),
                   (List_SortOp (List_ReverseOp $x))>;
