#include "capi/Tool.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Pass.h"
#include "mlir/CAPI/Support.h"
#include "mlir/CAPI/Utils.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

namespace {
/// What the input holds besides its ops.
struct ToolResources {
  mlir::FallbackAsmResourceMap external;
  mlir::PassReproducerOptions reproducer;
};
} // namespace

static ToolResources &toolResources() {
  static ToolResources resources;
  return resources;
}

static std::unique_ptr<llvm::MemoryBuffer> bufferOver(MlirStringRef text, MlirStringRef name) {
  return llvm::MemoryBuffer::getMemBuffer(unwrap(text), unwrap(name),
                                          /*RequiresNullTerminator=*/false);
}

bool mlirToolSetPrinterFlag(MlirStringRef name, MlirStringRef value) {
  mlir::registerAsmPrinterCLOptions();
  llvm::cl::Option *option = llvm::cl::getRegisteredOptions().lookup(unwrap(name));
  return option && !option->addOccurrence(0, unwrap(name), unwrap(value));
}

void mlirToolSplit(MlirStringRef source, MlirStringRef sourceName, MlirStringRef marker,
                   void (*callback)(MlirStringRef name, MlirStringRef text, void *userData),
                   void *userData) {
  const auto handOver = [&](std::unique_ptr<llvm::MemoryBuffer> chunk, llvm::raw_ostream &) {
    callback(wrap(chunk->getBufferIdentifier()), wrap(chunk->getBuffer()), userData);
    return mlir::success();
  };
  (void)mlir::splitAndProcessBuffer(bufferOver(source, sourceName), handOver, llvm::nulls(),
                                    unwrap(marker));
}

/// Resources stay in the buffer, and the reader assumes a file that is mapped at a page's start.
static std::unique_ptr<llvm::MemoryBuffer> alignedCopy(const llvm::MemoryBuffer &bytecode) {
  constexpr llvm::Align page = llvm::Align::Constant<4096>();
  auto copy = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(
      bytecode.getBufferSize(), bytecode.getBufferIdentifier(), page);
  llvm::copy(bytecode.getBuffer(), copy->getBufferStart());
  return copy;
}

MlirOperation mlirToolParse(MlirContext context, MlirStringRef source, MlirStringRef sourceName,
                            bool implicitModule, bool readsReproducer) {
  auto buffer = bufferOver(source, sourceName);
  if (mlir::isBytecode(*buffer))
    buffer = alignedCopy(*buffer);
  const auto sources = std::make_shared<llvm::SourceMgr>();
  sources->AddNewSourceBuffer(std::move(buffer), llvm::SMLoc());
  mlir::ParserConfig config(unwrap(context), /*verifyAfterParse=*/!implicitModule,
                            &toolResources().external);
  if (readsReproducer)
    toolResources().reproducer.attachResourceParser(config);
  if (!implicitModule)
    return wrap(mlir::parseSourceFile(sources, config).release());

  // Upstream would verify the module that it adds ahead of the ops inside it.
  mlir::Block block;
  mlir::LocationAttr start;
  if (failed(mlir::parseSourceFile(sources, &block, config, &start)))
    return {nullptr};
  if (llvm::hasSingleElement(block) && llvm::isa<mlir::ModuleOp>(block.front())) {
    mlir::Operation *module = &block.front();
    module->remove();
    return wrap(module);
  }
  auto module = mlir::ModuleOp::create(start);
  module.getBody()->getOperations().splice(module.getBody()->end(), block.getOperations());
  return wrap(module.getOperation());
}

void mlirToolPrint(MlirOperation op, bool isVerified, MlirStringCallback callback, void *userData) {
  mlir::OpPrintingFlags flags;
  if (isVerified)
    flags.assumeVerified();
  mlir::AsmState state(unwrap(op), flags, /*locationMap=*/nullptr, &toolResources().external);
  mlir::detail::CallbackOstream stream(callback, userData);
  stream.SetBuffered();
  unwrap(op)->print(stream, state);
  stream << '\n';
  stream.flush();
}

bool mlirToolWriteBytecode(MlirOperation op, const int64_t *version, bool elidesResources,
                           MlirStringCallback callback, void *userData) {
  mlir::BytecodeWriterConfig config(toolResources().external);
  if (version)
    config.setDesiredBytecodeVersion(*version);
  config.setElideResourceDataFlag(elidesResources);
  mlir::detail::CallbackOstream stream(callback, userData);
  return succeeded(mlir::writeBytecodeToFile(unwrap(op), stream, config));
}

/// Upstream's own flags know only the passes of its registry, which JavaScript's are not in.
static std::function<bool(mlir::Pass *, mlir::Operation *)> passFilter(bool all,
                                                                       MlirStringRef names) {
  return [all, list = unwrap(names).str()](mlir::Pass *pass, mlir::Operation *) {
    return all || llvm::is_contained(llvm::split(list, ','), pass->getArgument());
  };
}

bool mlirToolConfigurePasses(MlirPassManager cManager, MlirToolPassFlags flags) {
  mlir::PassManager &manager = *unwrap(cManager);
  manager.enableVerifier(flags.verifyEach);
  const bool afterAll = flags.printAfterAll || flags.printAfterFailure;
  if (flags.printBeforeAll || afterAll || flags.printBefore.length || flags.printAfter.length)
    manager.enableIRPrinting(passFilter(flags.printBeforeAll, flags.printBefore),
                             passFilter(afterAll, flags.printAfter), flags.printModuleScope,
                             flags.printAfterChange, flags.printAfterFailure, llvm::errs());
  if (failed(toolResources().reproducer.apply(manager)))
    return false;
  if (flags.dumpPassPipeline) {
    manager.dump();
    llvm::errs() << "\n";
  }
  return true;
}

void mlirToolVerifyDiagnostics(MlirContext context, MlirStringRef source, MlirStringRef sourceName,
                               const MlirToolDiagnostic *diagnostics, size_t count,
                               MlirStringCallback callback, void *userData) {
  static constexpr std::array severities = {
      mlir::DiagnosticSeverity::Error, mlir::DiagnosticSeverity::Warning,
      mlir::DiagnosticSeverity::Note, mlir::DiagnosticSeverity::Remark};
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(bufferOver(source, sourceName), llvm::SMLoc());
  mlir::detail::CallbackOstream stream(callback, userData);
  // Its destructor names what was expected and has not come.
  const mlir::SourceMgrDiagnosticVerifierHandler verifier(sources, unwrap(context), stream);
  for (size_t i = 0; i < count;) {
    mlir::InFlightDiagnostic said = unwrap(context)->getDiagEngine().emit(
        unwrap(diagnostics[i].location), severities.at(diagnostics[i].severity));
    said << llvm::Twine(unwrap(diagnostics[i].message));
    for (++i; i < count && diagnostics[i].severity == MlirDiagnosticNote; ++i)
      said.attachNote(unwrap(diagnostics[i].location))
          << llvm::Twine(unwrap(diagnostics[i].message));
  }
}
