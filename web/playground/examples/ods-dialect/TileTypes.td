include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Tile_Dialect : Dialect {
  let name = "tile";
  let summary = "Square pictures";
  let cppNamespace = "::tile";
  let useDefaultTypePrinterParser = 1;
}

def Tile_Square : TypeDef<Tile_Dialect, "Square"> {
  let mnemonic = "square";
  let summary = "a square of pixels";
  let parameters = (ins "unsigned":$side);
  let assemblyFormat = "`<` $side `>`";
}
