// A file that has a dialect's vtable, but not these methods' return types, declares them as taking
// nothing. With LTO, wasm-ld goes by the first declaration that it sees. It reads this file before
// any of upstream's.

#include "mlir/IR/Dialect.h"
#include "llvm/ADT/FunctionExtras.h"

// NOLINTNEXTLINE(misc-use-internal-linkage): it must reach the linker, though nothing calls it
void declareDialectSignatures(const mlir::Dialect &dialect) {
  (void)dialect.Dialect::getOperationPrinter(nullptr);
  (void)dialect.Dialect::getParseOperationHook("");
}
