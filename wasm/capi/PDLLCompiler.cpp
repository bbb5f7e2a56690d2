#include "PDL.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Tools/PDLL/AST/Context.h"
#include "mlir/Tools/PDLL/AST/Nodes.h"
#include "mlir/Tools/PDLL/CodeGen/MLIRGen.h"
#include "mlir/Tools/PDLL/ODS/Context.h"
#include "mlir/Tools/PDLL/ODS/Operation.h"
#include "mlir/Tools/PDLL/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

namespace ast = mlir::pdll::ast;
namespace ods = mlir::pdll::ods;

namespace {
/// Turns what PDLL reports about its source into diagnostics of an MLIR context.
class Reporter {
public:
  Reporter(mlir::MLIRContext *context, const llvm::SourceMgr &sources)
      : context(context), sources(sources) {}

  void forward(const ast::Diagnostic &source) const {
    const mlir::Location at = locate(source.getLocation().Start);
    const bool isError = source.getSeverity() == llvm::SourceMgr::DK_Error;
    mlir::InFlightDiagnostic diagnostic = isError ? mlir::emitError(at) : mlir::emitWarning(at);
    diagnostic << llvm::Twine(source.getMessage());
    for (const ast::Diagnostic &note : source.getNotes())
      diagnostic.attachNote(locate(note.getLocation().Start)) << llvm::Twine(note.getMessage());
  }

  /// Code generation only asserts that a literal parses, and locates errors inside its text.
  template <typename Parse>
  bool checkLiteral(const ast::Expr *literal, llvm::StringRef kind, llvm::StringRef text,
                    Parse parse) const {
    std::string problem;
    {
      const mlir::ScopedDiagnosticHandler handler(context, [&](mlir::Diagnostic &diagnostic) {
        if (problem.empty())
          problem = diagnostic.str();
      });
      if (parse() && problem.empty())
        return true;
    }
    mlir::emitError(locate(literal->getLoc().Start))
        << "invalid " << kind << " \"" << llvm::Twine(text) << "\": " << llvm::Twine(problem);
    return false;
  }

  mlir::Location locate(llvm::SMLoc at) const {
    const unsigned buffer = sources.FindBufferContainingLoc(at);
    if (buffer == 0)
      return mlir::UnknownLoc::get(context);
    const auto [line, column] = sources.getLineAndColumn(at, buffer);
    return mlir::FileLineColLoc::get(
        context, sources.getMemoryBuffer(buffer)->getBufferIdentifier(), line, column);
  }

private:
  mlir::MLIRContext *context;
  const llvm::SourceMgr &sources;
};
} // namespace

static bool literalsParse(const ast::Module &module, mlir::MLIRContext *context,
                          const Reporter &reporter) {
  bool valid = true;
  module.walk([&](const ast::Node *node) {
    if (const auto *attribute = llvm::dyn_cast<ast::AttributeExpr>(node))
      valid &= reporter.checkLiteral(attribute, "attribute", attribute->getValue(), [&] {
        return mlir::parseAttribute(attribute->getValue(), context);
      });
    if (const auto *type = llvm::dyn_cast<ast::TypeExpr>(node))
      valid &= reporter.checkLiteral(type, "type", type->getValue(),
                                     [&] { return mlir::parseType(type->getValue(), context); });
  });
  return valid;
}

static void declare(ods::Context &context, const MlirOpSignature &signature) {
  static_assert(int{ods::Optional} == MlirGroupOptional && int{ods::Variadic} == MlirGroupVariadic);
  const ods::TypeConstraint &any = context.insertTypeConstraint("AnyType", "", "::mlir::Type");
  // It must be somewhere, but is in none of the sources.
  const auto place = llvm::SMLoc::getFromPointer(signature.name.data);
  ods::Operation *op =
      context.insertOperation(unwrap(signature.name), "", "", "", false, place).first;
  for (const MlirGroup &group : llvm::ArrayRef(signature.operands.data, signature.operands.count))
    op->appendOperand(unwrap(group.name), static_cast<ods::VariableLengthKind>(group.kind), any);
  for (const MlirGroup &group : llvm::ArrayRef(signature.results.data, signature.results.count))
    op->appendResult(unwrap(group.name), static_cast<ods::VariableLengthKind>(group.kind), any);
}

MlirOperation mlirPDLLCompile(MlirContext cContext, MlirStringRef source, MlirStringRef sourceName,
                              const MlirOpSignature *const *signatures, size_t numSignatures,
                              bool (*getsResultTypes)(MlirOperation), MlirPDLLBackend backend) {
  mlir::MLIRContext *context = unwrap(cContext);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(unwrap(source), unwrap(sourceName)),
                             llvm::SMLoc());
  const Reporter reporter(context, sources);
  ods::Context odsContext;
  for (const MlirOpSignature *signature : llvm::ArrayRef(signatures, numSignatures))
    declare(odsContext, *signature);
  ast::Context astContext(odsContext);
  // PDLL has warnings of one kind: about the result types of the op at their place.
  std::vector<ast::Diagnostic> warnings;
  astContext.getDiagEngine().setHandlerFn([&](ast::Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == llvm::SourceMgr::DK_Warning)
      warnings.push_back(std::move(diagnostic));
    else
      reporter.forward(diagnostic);
  });

  const ast::Module *module = mlir::pdll::parsePDLLAST(astContext, sources).value_or(nullptr);
  if (!module || !literalsParse(*module, context, reporter))
    return {nullptr};
  mlir::Operation *patterns =
      mlir::pdll::codegenPDLLToMLIR(context, astContext, sources, *module).release();
  if (!patterns)
    return {nullptr};
  if (backend)
    backend(module, wrap(patterns));

  llvm::DenseSet<mlir::Location> doubtful;
  patterns->walk([&](mlir::Operation *op) {
    if (op->getName().getStringRef() == "pdl.operation" && !getsResultTypes(wrap(op)))
      doubtful.insert(op->getLoc());
  });
  for (const ast::Diagnostic &warning : warnings)
    if (doubtful.contains(reporter.locate(warning.getLocation().Start)))
      reporter.forward(warning);
  return wrap(patterns);
}
