include "mlir/IR/OpBase.td"

def Calc : Dialect { let name = "calc"; }
