#include "Asm.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/FunctionImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

static AsmPrinter &printerOf(MlirAsmPrinter printer) {
  return *static_cast<AsmPrinter *>(printer.ptr);
}

static OpAsmPrinter &opPrinterOf(MlirAsmPrinter printer) {
  return static_cast<OpAsmPrinter &>(printerOf(printer));
}

void mlirAsmPrinterPrintText(MlirAsmPrinter printer, MlirStringRef text) {
  printerOf(printer) << unwrap(text);
}

void mlirAsmPrinterPrintString(MlirAsmPrinter printer, MlirStringRef string) {
  printerOf(printer).printString(unwrap(string));
}

void mlirAsmPrinterPrintSymbolName(MlirAsmPrinter printer, MlirStringRef name) {
  printerOf(printer).printSymbolName(unwrap(name));
}

void mlirAsmPrinterPrintType(MlirAsmPrinter printer, MlirType type) {
  printerOf(printer).printType(unwrap(type));
}

void mlirAsmPrinterPrintAttribute(MlirAsmPrinter printer, MlirAttribute attribute, bool withType) {
  if (withType)
    printerOf(printer).printAttribute(unwrap(attribute));
  else
    printerOf(printer).printAttributeWithoutType(unwrap(attribute));
}

void mlirAsmPrinterPrintBare(MlirAsmPrinter cPrinter, MlirAttribute attribute) {
  AsmPrinter &printer = printerOf(cPrinter);
  llvm::TypeSwitch<Attribute>(unwrap(attribute))
      .Case<DenseBoolArrayAttr, DenseI8ArrayAttr, DenseI16ArrayAttr, DenseI32ArrayAttr,
            DenseI64ArrayAttr, DenseF32ArrayAttr, DenseF64ArrayAttr>(
          [&](auto array) { array.print(printer); })
      .Case([&](AffineMapAttr map) { printer.getStream() << map.getValue(); })
      .Default([&](Attribute other) { printer.printAttributeWithoutType(other); });
}

bool mlirAsmPrinterPrintAlias(MlirAsmPrinter printer, MlirAttribute cAttribute) {
  AsmPrinter &open = printerOf(printer);
  const Attribute attribute = unwrap(cAttribute);
  const auto type = dyn_cast<TypeAttr>(attribute);
  return succeeded(type ? open.printAlias(type.getValue()) : open.printAlias(attribute));
}

size_t mlirAsmPrinterTell(MlirAsmPrinter printer) { return printerOf(printer).getStream().tell(); }

void mlirAsmPrinterPrintOpName(MlirAsmPrinter printer, MlirOperation op,
                               MlirStringRef defaultDialect) {
  struct Open : OpState {
    using OpState::printOpName;
  };
  Open::printOpName(unwrap(op), opPrinterOf(printer), unwrap(defaultDialect));
}

void mlirAsmPrinterPrintGenericOp(MlirAsmPrinter printer, MlirOperation op) {
  opPrinterOf(printer).printGenericOp(unwrap(op));
}

void mlirAsmPrinterPrintFunctionOp(MlirAsmPrinter printer, MlirOperation op) {
  Builder names(unwrap(op)->getContext());
  function_interface_impl::printFunctionOp(
      opPrinterOf(printer), cast<FunctionOpInterface>(unwrap(op)), false, "function_type",
      names.getStringAttr("arg_attrs"), names.getStringAttr("res_attrs"));
}

void mlirAsmPrinterPrintNewline(MlirAsmPrinter printer) { opPrinterOf(printer).printNewline(); }

void mlirAsmPrinterPrintOperand(MlirAsmPrinter printer, MlirValue value) {
  opPrinterOf(printer).printOperand(unwrap(value));
}

void mlirAsmPrinterPrintArgument(MlirAsmPrinter printer, MlirValue argument) {
  opPrinterOf(printer).printRegionArgument(cast<BlockArgument>(unwrap(argument)));
}

void mlirAsmPrinterPrintSuccessor(MlirAsmPrinter printer, MlirBlock block) {
  opPrinterOf(printer).printSuccessor(unwrap(block));
}

void mlirAsmPrinterPrintRegion(MlirAsmPrinter printer, MlirRegion region, bool withArguments,
                               bool withTerminators) {
  opPrinterOf(printer).printRegion(*unwrap(region), withArguments, withTerminators);
}

void mlirAsmPrinterPrintAttrDict(MlirAsmPrinter printer, const MlirNamedAttribute *entries,
                                 size_t count, bool withKeyword) {
  SmallVector<NamedAttribute> named;
  for (const MlirNamedAttribute &entry : ArrayRef(entries, count))
    named.emplace_back(unwrap(entry.name), unwrap(entry.attribute));
  if (withKeyword)
    opPrinterOf(printer).printOptionalAttrDictWithKeyword(named);
  else
    opPrinterOf(printer).printOptionalAttrDict(named);
}
