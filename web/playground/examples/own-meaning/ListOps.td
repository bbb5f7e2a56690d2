include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def List_Dialect : Dialect { let name = "list"; }

class List_Op<string name, string text>
    : Op<List_Dialect, name, [Pure, SameOperandsAndResultType]> {
  let summary = text;
  let arguments = (ins 1DTensorOf<[I32]>:$items);
  let results = (outs 1DTensorOf<[I32]>:$reordered);
  let assemblyFormat = "$items attr-dict `:` type($items)";
}

def List_SortOp : List_Op<"sort", "Puts the least item first">;
def List_ReverseOp : List_Op<"reverse", "Puts the last item first">;
