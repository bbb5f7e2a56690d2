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
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

namespace {
struct ToolResources {
  llvm::SourceMgr sources;
  std::optional<mlir::SourceMgrDiagnosticHandler> printer;
  std::optional<mlir::SourceMgrDiagnosticVerifierHandler> verifier;
  /// What the input holds besides its ops.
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
                   MlirFileCallback callback, void *userData) {
  const auto handOver = [&](std::unique_ptr<llvm::MemoryBuffer> chunk, llvm::raw_ostream &) {
    callback(wrap(chunk->getBufferIdentifier()), wrap(chunk->getBuffer()), userData);
    return mlir::success();
  };
  (void)mlir::splitAndProcessBuffer(bufferOver(source, sourceName), handOver, llvm::nulls(),
                                    unwrap(marker));
}

void mlirToolAttachHandler(MlirContext context, MlirStringRef source, MlirStringRef sourceName,
                           bool verifies) {
  ToolResources &tool = toolResources();
  tool.sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(unwrap(source), unwrap(sourceName)), llvm::SMLoc());
  if (verifies)
    tool.verifier.emplace(tool.sources, unwrap(context));
  else
    tool.printer.emplace(tool.sources, unwrap(context));
}

void mlirToolEmit(MlirLocation location, MlirDiagnosticSeverity severity, MlirStringRef message) {
  static constexpr std::array severities = {
      mlir::DiagnosticSeverity::Error, mlir::DiagnosticSeverity::Warning,
      mlir::DiagnosticSeverity::Note, mlir::DiagnosticSeverity::Remark};
  mlir::Diagnostic diagnostic(unwrap(location), severities.at(severity));
  diagnostic << llvm::Twine(unwrap(message));
  unwrap(location).getContext()->getDiagEngine().emit(std::move(diagnostic));
}

bool mlirToolVerifyDiagnostics() {
  auto &verifier = toolResources().verifier;
  return verifier && succeeded(verifier->verify());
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

namespace {
/// Upstream's own flags know only the passes of its registry, which JavaScript's are not in, and
/// its tree of dumps needs a file system.
class FlaggedPrinting : public mlir::PassManager::IRPrinterConfig {
public:
  explicit FlaggedPrinting(const MlirToolPassFlags &flags)
      : IRPrinterConfig(flags.printModuleScope, flags.printAfterChange, flags.printAfterFailure),
        flags(flags) {}

  void printBeforeIfEnabled(mlir::Pass *pass, mlir::Operation *op, PrintCallbackFn print) override {
    if (flags.printBeforeAll || isListed(*pass, flags.printBefore))
      dump(*pass, op, print);
  }

  void printAfterIfEnabled(mlir::Pass *pass, mlir::Operation *op, PrintCallbackFn print) override {
    if (flags.printAfterAll || flags.printAfterFailure || isListed(*pass, flags.printAfter))
      dump(*pass, op, print);
  }

private:
  static bool isListed(const mlir::Pass &pass, MlirStringRef names) {
    return names.length > 0 &&
           llvm::is_contained(llvm::split(unwrap(names), ','), pass.getArgument());
  }

  /// A folder for each op on the way, and a number for the dumps that each of them has had.
  std::string nextPath(const mlir::Pass &pass, mlir::Operation *op) {
    ++counters.try_emplace(op, -1).first->second;
    std::string folders;
    std::string numbers;
    for (; op; op = op->getParentOp()) {
      const auto symbol = op->getAttrOfType<mlir::StringAttr>("sym_name");
      folders.insert(0, llvm::join(llvm::split(op->getName().getStringRef(), '.'), "_") + "_" +
                            (symbol ? symbol.str() : "no-symbol-name") + "/");
      numbers.insert(0, std::to_string(counters[op]) + "_");
    }
    return folders + numbers + pass.getArgument().str() + ".mlir";
  }

  void dump(const mlir::Pass &pass, mlir::Operation *op, PrintCallbackFn print) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    print(stream);
    if (!flags.printToTree) {
      llvm::errs() << text;
      return;
    }
    const std::string path = nextPath(pass, op);
    flags.printToTree(wrap(llvm::StringRef(path)), wrap(llvm::StringRef(text)), flags.userData);
  }

  MlirToolPassFlags flags;
  llvm::DenseMap<mlir::Operation *, int> counters;
};
} // namespace

bool mlirToolConfigurePasses(MlirPassManager cManager, MlirToolPassFlags flags) {
  mlir::PassManager &manager = *unwrap(cManager);
  manager.enableVerifier(flags.verifyEach);
  if (flags.passStatistics)
    manager.enableStatistics(flags.statisticsAsList ? mlir::PassDisplayMode::List
                                                    : mlir::PassDisplayMode::Pipeline);
  if (flags.printBeforeAll || flags.printAfterAll || flags.printAfterFailure ||
      flags.printBefore.length > 0 || flags.printAfter.length > 0)
    manager.enableIRPrinting(std::make_unique<FlaggedPrinting>(flags));
  if (failed(toolResources().reproducer.apply(manager)))
    return false;
  if (flags.dumpPassPipeline) {
    manager.dump();
    llvm::errs() << "\n";
  }
  return true;
}
