include "TuneOps.td"
include "mlir/IR/PatternBase.td"

// Your rule goes here.
