include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Pixel_Dialect : Dialect { let name = "pixel"; }

class Pixel_Op<string name> : Op<Pixel_Dialect, name,
    [Pure, SameOperandsAndResultType]> {
  let results = (outs I32Tensor:$result);
  let assemblyFormat = "operands attr-dict `:` type($result)";
}

def InvertOp : Pixel_Op<"invert"> {
  let summary = "Exchanges light and dark";
  let arguments = (ins I32Tensor:$image);
}

class Pixel_BlendOp<string name, string text> : Pixel_Op<name> {
  let summary = text;
  let arguments = (ins I32Tensor:$a, I32Tensor:$b);
}

def LightenOp : Pixel_BlendOp<"lighten", "The lighter of two pixels">;
def DarkenOp : Pixel_BlendOp<"darken", "The darker of two pixels">;
