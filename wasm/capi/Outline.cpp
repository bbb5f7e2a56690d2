#include "Outline.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/AsmState.h"
#include "llvm/Support/xxhash.h"
#include "llvm/hooks.h"

using namespace mlir;

namespace {
struct OutlinePrinter {
  explicit OutlinePrinter(MLIRContext *context)
      : custom(context, OpPrintingFlags().useLocalScope()),
        generic(context, OpPrintingFlags().useLocalScope().printGenericOpForm()), stream(text) {
    stream.SetBuffered();
  }

  AsmState custom;
  AsmState generic;
  std::string text;
  llvm::raw_string_ostream stream;
};
} // namespace

DEFINE_C_API_PTR_METHODS(MlirOutlinePrinter, OutlinePrinter)

MlirOutlinePrinter mlirOutlinePrinterCreate(MlirContext context) {
  return wrap(new OutlinePrinter(unwrap(context)));
}

void mlirOutlinePrinterDestroy(MlirOutlinePrinter printer) { delete unwrap(printer); }

MlirStringRef mlirOutlinePrinterPrint(MlirOutlinePrinter cPrinter, MlirOperation op, bool generic) {
  OutlinePrinter &printer = *unwrap(cPrinter);
  printer.text.clear();
  mlirPrinterPrintsOutline = true;
  unwrap(op)->print(printer.stream, generic ? printer.generic : printer.custom);
  printer.stream.flush();
  mlirPrinterPrintsOutline = false;
  return wrap(StringRef(printer.text));
}

MlirStringRef mlirOperationGetDefaultDialect(MlirOperation op) {
  auto interface = dyn_cast<OpAsmOpInterface>(unwrap(op));
  return wrap(interface ? interface.getDefaultDialect() : StringRef(""));
}

void mlirOperationForEachResultName(MlirOperation op, MlirStringCallback callback, void *userData) {
  if (auto interface = dyn_cast<OpAsmOpInterface>(unwrap(op)))
    interface.getAsmResultNames([&](Value, StringRef name) { callback(wrap(name), userData); });
}

uint32_t mlirOperationGetTag(MlirOperation op) { return unwrap(op)->tag; }

void mlirOperationSetTag(MlirOperation op, uint32_t tag) { unwrap(op)->tag = tag; }

uint64_t mlirStringRefHash(MlirStringRef text) { return llvm::xxHash64(unwrap(text)); }
