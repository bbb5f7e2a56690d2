include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"

def Tune_Dialect : Dialect {
  let name = "tune";
  let cppNamespace = "::tune";
  let useDefaultTypePrinterParser = 1;
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
  // Natively, PDLL patterns are run by these two.
  let dependentDialects = [
    "::mlir::pdl::PDLDialect",
    "::mlir::pdl_interp::PDLInterpDialect"
  ];
}

def Tune_Melody : TypeDef<Tune_Dialect, "Melody"> {
  let mnemonic = "melody";
  let summary = "a melody";
  let parameters = (ins "unsigned":$length);
  let assemblyFormat = "`<` $length `>`";
}
