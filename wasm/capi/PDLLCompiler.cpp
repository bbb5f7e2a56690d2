#include "PDL.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Tools/PDLL/AST/Context.h"
#include "mlir/Tools/PDLL/AST/Nodes.h"
#include "mlir/Tools/PDLL/CodeGen/MLIRGen.h"
#include "mlir/Tools/PDLL/ODS/Context.h"
#include "mlir/Tools/PDLL/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

namespace ast = mlir::pdll::ast;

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

private:
  mlir::Location locate(llvm::SMLoc at) const {
    const unsigned buffer = sources.FindBufferContainingLoc(at);
    if (buffer == 0)
      return mlir::UnknownLoc::get(context);
    const auto [line, column] = sources.getLineAndColumn(at, buffer);
    return mlir::FileLineColLoc::get(
        context, sources.getMemoryBuffer(buffer)->getBufferIdentifier(), line, column);
  }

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

MlirOperation mlirPDLLCompile(MlirContext cContext, MlirStringRef source,
                              MlirStringRef sourceName) {
  mlir::MLIRContext *context = unwrap(cContext);
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(unwrap(source), unwrap(sourceName)),
                             llvm::SMLoc());
  const Reporter reporter(context, sources);
  mlir::pdll::ods::Context odsContext;
  ast::Context astContext(odsContext);
  astContext.getDiagEngine().setHandlerFn(
      [&](const ast::Diagnostic &diagnostic) { reporter.forward(diagnostic); });

  const ast::Module *module = mlir::pdll::parsePDLLAST(astContext, sources).value_or(nullptr);
  if (!module || !literalsParse(*module, context, reporter))
    return {nullptr};
  return wrap(mlir::pdll::codegenPDLLToMLIR(context, astContext, sources, *module)
                  .release()
                  .getOperation());
}
