// Dialect conversion in native MLIR: the oracle of the tests, and the benchmark's contender.
// Each line of the input is a job, as native-conversion.ts describes it, and gets one line back.

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/Patterns.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/Support/JSON.h"

#include <chrono>
#include <iostream>
#include <sys/wait.h>
#include <unistd.h>

using namespace mlir;
namespace json = llvm::json;

// The tests write every field of a job.
// NOLINTBEGIN(bugprone-unchecked-optional-access)
static void setUpTypes(TypeConverter &converter, const json::Object &job, MLIRContext &context) {
  for (const auto &[from, to] : *job.getObject("types"))
    converter.addConversion(
        [from = parseType(from, &context), to = parseType(*to.getAsString(), &context)](Type type) {
          return type == from ? std::optional(to) : std::nullopt;
        });
  for (const json::Value &entry : *job.getArray("materializations")) {
    const std::string kind = entry.getAsString()->str();
    auto build = [kind](OpBuilder &builder, Type type, ValueRange inputs, Location location) {
      return std::optional<Value>(
          builder.create(location, builder.getStringAttr("bridge." + kind), inputs, type)
              ->getResult(0));
    };
    if (kind == "source")
      converter.addSourceMaterialization(build);
    else if (kind == "target")
      converter.addTargetMaterialization(build);
    else
      converter.addArgumentMaterialization(build);
  }
}

static void addRule(ConversionTarget &target, StringRef action, StringRef name,
                    const TypeConverter &converter, MLIRContext &context) {
  using Action = ConversionTarget::LegalizationAction;
  auto byTypes = [&converter](Operation *op) { return converter.isLegal(op); };
  const Action fixed = action == "legal" ? Action::Legal : Action::Illegal;
  if (name.empty())
    target.markUnknownOpDynamicallyLegal(byTypes);
  else if (action == "recursive")
    target.markOpRecursivelyLegal(OperationName(name, &context), {});
  else if (action == "by-types" && name.contains('.'))
    target.addDynamicallyLegalOp(OperationName(name, &context), byTypes);
  else if (action == "by-types")
    target.addDynamicallyLegalDialect(byTypes, name);
  else if (name.contains('.'))
    target.setOpAction(OperationName(name, &context), fixed);
  else
    target.setDialectAction(name, fixed);
}

static void addStructural(RewritePatternSet &patterns, TypeConverter &converter,
                          ConversionTarget &target) {
  populateAnyFunctionOpInterfaceTypeConversionPattern(patterns, converter);
  populateCallOpTypeConversionPattern(patterns, converter);
  populateReturnOpTypeConversionPattern(patterns, converter);
  populateBranchOpInterfaceTypeConversionPattern(patterns, converter);
  scf::populateSCFStructuralTypeConversionsAndLegality(converter, patterns, target);
  target.addDynamicallyLegalOp<func::FuncOp>([&](func::FuncOp op) {
    return converter.isSignatureLegal(op.getFunctionType()) && converter.isLegal(&op.getBody());
  });
  target.addDynamicallyLegalOp<func::CallOp, func::ReturnOp>(
      [&](Operation *op) { return converter.isLegal(op); });
  target.addDynamicallyLegalOp<cf::BranchOp, cf::CondBranchOp>([&](Operation *op) {
    return isLegalForBranchOpInterfaceTypeConversionPattern(op, converter);
  });
}

static json::Object convert(const json::Object &job) {
  DialectRegistry registry;
  registry.insert<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect, pdl::PDLDialect,
                  pdl_interp::PDLInterpDialect, scf::SCFDialect>();
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  context.allowUnregisteredDialects();
  context.getDiagEngine().registerHandler([](Diagnostic &) {});
  auto module = parseSourceString<ModuleOp>(*job.getString("ir"), &context, "<input>");

  TypeConverter converter;
  setUpTypes(converter, job, context);
  ConversionTarget target(context);
  for (const json::Value &rule : *job.getArray("rules"))
    addRule(target, *(*rule.getAsArray())[0].getAsString(), *(*rule.getAsArray())[1].getAsString(),
            converter, context);
  RewritePatternSet patterns(&context);
  if (*job.getBoolean("structural"))
    addStructural(patterns, converter, target);
  patterns.add(PDLPatternModule(
      parseSourceString<ModuleOp>(*job.getString("patterns"), &context),
      PDLConversionConfig(job.getObject("types")->empty() ? nullptr : &converter)));
  registerConversionPDLFunctions(patterns);

  const StringRef mode = *job.getString("mode");
  DenseSet<Operation *> listed;
  ConversionConfig config;
  config.unlegalizedOps = mode == "partial" ? &listed : nullptr;
  config.legalizableOps = mode == "analysis" ? &listed : nullptr;
  const FrozenRewritePatternSet frozen(std::move(patterns));
  Operation *root = *module;
  if (failed(mode == "partial" ? applyPartialConversion(root, target, frozen, config)
             : mode == "full"  ? applyFullConversion(root, target, frozen, config)
                               : applyAnalysisConversion(root, target, frozen, config)))
    return json::Object{{"verdict", "failed"}};
  if (failed(verify(root)))
    return json::Object{{"verdict", "invalid"}};

  json::Array positions;
  int position = 0;
  if (!listed.empty())
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (listed.contains(op))
        positions.push_back(position);
      ++position;
    });
  std::string output;
  llvm::raw_string_ostream stream(output);
  root->print(stream, OpPrintingFlags().assumeVerified());
  return json::Object{
      {"verdict", "ok"}, {"output", std::move(output)}, {"listed", std::move(positions)}};
}
// NOLINTEND(bugprone-unchecked-optional-access)

static void answer(const std::string &line) {
  const json::Value job = llvm::cantFail(json::parse(line));
  const auto start = std::chrono::steady_clock::now();
  json::Object result = convert(*job.getAsObject());
  result["ms"] =
      std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  llvm::outs() << json::Value(std::move(result)) << "\n";
  llvm::outs().flush();
}

/// With an argument, each job has a process of its own, which may crash or hang.
int main(int argc, char **) {
  for (std::string line; std::getline(std::cin, line);) {
    int status = 0;
    if (argc == 1) {
      answer(line);
    } else if (fork() == 0) {
      alarm(20);
      answer(line);
      _exit(0);
    } else if (wait(&status), status != 0) {
      std::cout << R"({"verdict":"crashed"})" << '\n' << std::flush;
    }
  }
}
