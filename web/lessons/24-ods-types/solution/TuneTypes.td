include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Tune_Dialect : Dialect {
  let name = "tune";
  let cppNamespace = "::tune";
  let useDefaultTypePrinterParser = 1;
}

def Tune_Melody : TypeDef<Tune_Dialect, "Melody"> {
  let mnemonic = "melody";
  let summary = "a melody";
  let parameters = (ins "unsigned":$length);
  let assemblyFormat = "`<` $length `>`";
}
