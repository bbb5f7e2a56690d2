#include "capi/Tool.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"
#include "mlir/Tools/PDLL/CodeGen/CPPGen.h"

void mlirToolGeneratePDLLCpp(const void *syntaxTree, MlirOperation patterns,
                             MlirStringCallback callback, void *userData) {
  mlir::detail::CallbackOstream stream(callback, userData);
  mlir::pdll::codegenPDLLToCPP(*static_cast<const mlir::pdll::ast::Module *>(syntaxTree),
                               llvm::cast<mlir::ModuleOp>(unwrap(patterns)), stream);
}

template <typename Opaque, typename Part> static llvm::StringRef dialectOfPart(Part part) {
  const auto opaque = llvm::dyn_cast<Opaque>(part);
  return opaque ? opaque.getDialectNamespace().getValue() : part.getDialect().getNamespace();
}

void mlirToolForEachForeignLiteral(MlirOperation patterns,
                                   void (*callback)(MlirOperation op, MlirStringRef dialect)) {
  unwrap(patterns)->walk([&](mlir::Operation *op) {
    const auto check = [&](llvm::StringRef dialect) {
      if (dialect == "builtin" || dialect == "pdl")
        return mlir::WalkResult::advance();
      callback(wrap(op), wrap(dialect));
      return mlir::WalkResult::interrupt();
    };
    op->getAttrDictionary().walk(
        [&](mlir::Attribute part) { return check(dialectOfPart<mlir::OpaqueAttr>(part)); },
        [&](mlir::Type part) { return check(dialectOfPart<mlir::OpaqueType>(part)); });
  });
}
