include "TileTypes.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class Tile_Op<string name, list<Trait> traits> : Op<Tile_Dialect, name,
    traits # [Pure, SameOperandsAndResultType]>;

def Tile_MirrorOp : Tile_Op<"mirror", [Involution]> {
  let summary = "Swaps left and right";
  let description = [{
    Mirroring twice changes nothing, which `Involution` tells the folder.
  }];
  let arguments = (ins Tile_Square:$tile);
  let results = (outs Tile_Square:$mirrored);
  let assemblyFormat = "$tile attr-dict `:` qualified(type($tile))";
}

def Tile_StackOp : Tile_Op<"stack", []> {
  let summary = "Lays one tile over another";
  let arguments = (ins Tile_Square:$top, Tile_Square:$bottom,
                       UnitAttr:$opaque);
  let results = (outs Tile_Square:$stacked);
  let assemblyFormat = [{
    $top `over` $bottom (`opaque` $opaque^)? attr-dict
    `:` qualified(type($stacked))
  }];
}
