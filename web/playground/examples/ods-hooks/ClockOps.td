include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Clock_Dialect : Dialect {
  let name = "clock";
  let hasConstantMaterializer = 1;
}

def Clock_HourOp : Op<Clock_Dialect, "hour", [Pure, ConstantLike]> {
  let summary = "An hour of the day, from 0 to 23";
  let arguments = (ins I32Attr:$value);
  let results = (outs I32:$hour);
  let assemblyFormat = "$value attr-dict";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Clock_LaterOp : Op<Clock_Dialect, "later", [Pure]> {
  let summary = "Moves the hand forward";
  let arguments = (ins I32:$start, ConfinedAttr<I32Attr, [IntNonNegative]>:$hours);
  let results = (outs I32:$end);
  let assemblyFormat = "$start `by` $hours attr-dict";
  let hasFolder = 1;
}
