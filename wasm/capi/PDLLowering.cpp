#include "PDL.h"

#include "Conversion/PDLToPDLInterp/PredicateTree.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Conversion/PDLToPDLInterp/PDLToPDLInterp.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::pdl_to_pdl_interp;

// Exported by patches/predicate-list.patch.
Value buildPredicateList(pdl::PatternOp pattern, PredicateBuilder &builder,
                         std::vector<PositionalPredicate> &predicates,
                         DenseMap<Value, Position *> &valueToPosition);

void mlirPDLEraseDeadOperations(MlirOperation module) {
  cast<ModuleOp>(unwrap(module)).getBody()->walk([](Operation *op) {
    if (isOpTriviallyDead(op))
      op->erase();
  });
}

MlirLogicalResult mlirPDLLowerToInterpreter(MlirOperation module) {
  PassManager pipeline(unwrap(module)->getName());
  pipeline.enableVerifier(false);
  pipeline.addPass(createPDLToPDLInterpPass());
  if (failed(pipeline.run(unwrap(module))))
    return mlirLogicalResultFailure();
  mlirPDLEraseDeadOperations(module);
  return mlirLogicalResultSuccess();
}

namespace {
struct PlanBuilder {
  int addPosition(Position *position);
  void addCheck(const PositionalPredicate &predicate, Operation *constraint);

  SmallVector<MlirPDLPosition> positions;
  SmallVector<MlirPDLCheck> checks;
  DenseMap<Position *, int> positionNumbers;
  DenseMap<Qualifier *, int> checkNumbers;
};
} // namespace

static int groupNumber(std::optional<unsigned> number) {
  return number ? static_cast<int>(*number) : -1;
}

int PlanBuilder::addPosition(Position *position) {
  if (!position)
    return -1;
  if (const auto known = positionNumbers.find(position); known != positionNumbers.end())
    return known->second;

  MlirPDLPosition entry{};
  entry.kind = static_cast<MlirPDLPositionKind>(position->getKind());
  entry.parent = addPosition(position->getParent());
  TypeSwitch<Position *>(position)
      .Case([&](OperandPosition *at) { entry.index = static_cast<int>(at->getOperandNumber()); })
      .Case([&](ResultPosition *at) { entry.index = static_cast<int>(at->getResultNumber()); })
      .Case([&](OperandGroupPosition *at) {
        entry.index = groupNumber(at->getOperandGroupNumber());
        entry.isRange = at->isVariadic();
      })
      .Case([&](ResultGroupPosition *at) {
        entry.index = groupNumber(at->getResultGroupNumber());
        entry.isRange = at->isVariadic();
      })
      .Case([&](AttributePosition *at) { entry.attribute = wrap(Attribute(at->getName())); })
      .Case<AttributeLiteralPosition, TypeLiteralPosition>(
          [&](auto *at) { entry.attribute = wrap(at->getValue()); })
      .Case([&](ConstraintPosition *at) {
        entry.index = static_cast<int>(at->getIndex());
        entry.check = checkNumbers.lookup(at->getQuestion());
      });
  positions.push_back(entry);
  return positionNumbers[position] = static_cast<int>(positions.size()) - 1;
}

void PlanBuilder::addCheck(const PositionalPredicate &predicate, Operation *constraint) {
  MlirPDLCheck check{};
  check.kind =
      static_cast<MlirPDLCheckKind>(predicate.question->getKind() - Predicates::IsNotNullQuestion);
  check.position = addPosition(predicate.position);
  check.constraint = wrap(constraint);
  if (auto *equalTo = dyn_cast<EqualToQuestion>(predicate.question))
    check.number = addPosition(equalTo->getValue());
  TypeSwitch<Qualifier *>(predicate.answer)
      .Case([&](UnsignedAnswer *answer) { check.number = static_cast<int>(answer->getValue()); })
      .Case([&](OperationNameAnswer *answer) {
        check.expected = wrap(Attribute(answer->getValue().getIdentifier()));
      })
      .Case<AttributeAnswer, TypeAnswer>(
          [&](auto *answer) { check.expected = wrap(answer->getValue()); });
  checks.push_back(check);
}

template <typename T> static T *copyOut(const SmallVector<T> &items, int &count) {
  count = static_cast<int>(items.size());
  T *copy = new T[items.size()];
  llvm::copy(items, copy);
  return copy;
}

MlirPDLMatchPlan mlirPDLMatchPlanCreate(MlirOperation cPattern) {
  auto pattern = cast<pdl::PatternOp>(unwrap(cPattern));
  PredicateUniquer uniquer;
  PredicateBuilder predicateBuilder(uniquer, pattern.getContext());
  std::vector<PositionalPredicate> all;
  DenseMap<Value, Position *> valueToPosition;
  MlirPDLMatchPlan plan{};
  plan.root = wrap(buildPredicateList(pattern, predicateBuilder, all, valueToPosition));

  // Upstream's matcher asks a question of a position once, and expects the first answer given.
  PlanBuilder builder;
  DenseSet<std::pair<Position *, Qualifier *>> asked;
  SmallVector<std::pair<PositionalPredicate, Operation *>> kept;
  auto constraint = pattern.getBodyRegion().getOps<pdl::ApplyNativeConstraintOp>().begin();
  for (const PositionalPredicate &predicate : all) {
    Operation *op = isa<ConstraintQuestion>(predicate.question) ? *constraint++ : nullptr;
    if (!asked.insert({predicate.position, predicate.question}).second)
      continue;
    builder.checkNumbers.try_emplace(predicate.question, kept.size());
    kept.emplace_back(predicate, op);
  }

  builder.addPosition(predicateBuilder.getRoot());
  for (auto &[predicate, op] : kept)
    builder.addCheck(predicate, op);
  SmallVector<MlirPDLBinding> bindings;
  for (Operation &op : pattern.getBodyRegion().getOps())
    for (const Value handle : op.getResults())
      if (Position *position = valueToPosition.lookup(handle))
        bindings.push_back({wrap(handle), builder.addPosition(position)});

  plan.positions = copyOut(builder.positions, plan.numPositions);
  plan.checks = copyOut(builder.checks, plan.numChecks);
  plan.bindings = copyOut(bindings, plan.numBindings);
  return plan;
}

void mlirPDLMatchPlanDestroy(MlirPDLMatchPlan plan) {
  delete[] plan.positions;
  delete[] plan.checks;
  delete[] plan.bindings;
}
