// The rules of DRR.

#include "Describer.h"

#include "llvm/TableGen/Error.h"

using namespace describer;

static json::Object describeNative(const Record &record) {
  json::Object object;
  object["record"] = nameOf(record);
  object["code"] = field(record, "expression");
  object["returns"] = record.getValueAsInt("numReturns");
  return object;
}

static json::Object describeRuleConstraint(const Record &record, Tables &tables) {
  json::Object object = describeConstraint(record, tables);
  const bool isOnAttribute = record.isSubClassOf("AttrConstraint");
  object["on"] = record.isSubClassOf("TypeConstraint") ? "type" : isOnAttribute ? "attribute" : "";
  return object;
}

static void describeLeaf(const Record &leaf, json::Object &object, Tables &tables) {
  if (leaf.isSubClassOf("NativeCodeCall"))
    object["native"] = describeNative(leaf);
  else if (leaf.isSubClassOf("Constraint"))
    object["constraint"] = describeRuleConstraint(leaf, tables);
  else
    object["stray"] = text(leaf.getName());

  if (leaf.isSubClassOf("ConstantAttr"))
    object["constant"] =
        json::Array{field(*leaf.getValueAsDef("attr"), "constBuilderCall"), field(leaf, "value")};
  else if (leaf.isSubClassOf("EnumAttrCaseInfo"))
    object["constant"] =
        json::Array{field(leaf, "constBuilderCall"), std::to_string(leaf.getValueAsInt("value"))};
}

static json::Object describeDag(const llvm::DagInit &dag, const Record &rule, Tables &tables) {
  const Record *head = dag.getOperatorAsDef(rule.getLoc());
  json::Object object;
  object["name"] = text(dag.getNameStr());
  if (head->isSubClassOf("Op")) {
    tables.opsOfRules.insert(head);
    object["op"] = text(head->getName());
  } else if (head->isSubClassOf("NativeCodeCall")) {
    object["native"] = describeNative(*head);
  } else {
    object["directive"] = text(head->getName());
  }
  object["args"] = each(llvm::seq(dag.getNumArgs()), [&](unsigned index) {
    const llvm::Init *argument = dag.getArg(index);
    if (const auto *nested = llvm::dyn_cast<llvm::DagInit>(argument))
      return describeDag(*nested, rule, tables);
    json::Object leaf;
    leaf["name"] = text(dag.getArgNameStr(index));
    if (const auto *def = llvm::dyn_cast<llvm::DefInit>(argument))
      describeLeaf(*def->getDef(), leaf, tables);
    else if (const auto *string = llvm::dyn_cast<llvm::StringInit>(argument))
      leaf["string"] = text(string->getValue());
    else if (!llvm::isa<llvm::UnsetInit>(argument))
      leaf["stray"] = text(argument->getAsString());
    return leaf;
  });
  return object;
}

json::Value describer::describeRule(const Record &record, Tables &tables) {
  const auto dagsIn = [&](StringRef name) {
    return each(*record.getValueAsListInit(name), [&](const llvm::Init *element) {
      const auto *dag = llvm::dyn_cast<llvm::DagInit>(element);
      if (!dag)
        llvm::PrintFatalError(record.getLoc(), "each of '" + name + "' must be a DAG");
      return describeDag(*dag, record, tables);
    });
  };
  json::Object object = describeRecord(record);
  object["isAnonymous"] = record.isAnonymous();
  object["source"] = describeDag(*record.getValueAsDag("sourcePattern"), record, tables);
  object["results"] = dagsIn("resultPatterns");
  object["supplements"] = dagsIn("supplementalPatterns");
  if (!record.getValueAsDag("sourcePattern")->getOperatorAsDef(record.getLoc())->isSubClassOf("Op"))
    llvm::PrintFatalError(record.getLoc(), "the root of a source pattern must be an op");

  // This reports wrong numbers of arguments, and names that are unbound or bound twice.
  tblgen::Pattern pattern(&record, &tables.operators);
  tblgen::SymbolInfoMap symbols(record.getLoc());
  pattern.collectSourcePatternBoundSymbols(symbols);
  pattern.collectResultPatternBoundSymbols(symbols);

  object["benefit"] = pattern.getBenefit();
  object["constraints"] =
      each(pattern.getConstraints(), [&](const tblgen::AppliedConstraint &applied) {
        json::Object constraint = describeRuleConstraint(applied.constraint.getDef(), tables);
        constraint["self"] = text(applied.self);
        constraint["entities"] = each(applied.entities, text);
        return constraint;
      });
  return object;
}
