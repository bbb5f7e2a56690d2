// Constraints, enums, types, attributes and ops.

#include "Describer.h"

#include "llvm/TableGen/Error.h"

using namespace describer;

size_t Tables::indexOf(const Record *predicate) {
  if (const auto known = indices.find(predicate); known != indices.end())
    return known->second;
  json::Object object;
  const Record *owner = predicate->isAnonymous() ? owners.lookup(predicate) : predicate;
  object["name"] = text(owner ? owner->getName() : "");
  if (predicate->isSubClassOf("CombinedPred")) {
    object["kind"] = text(predicate->getValueAsDef("kind")->getName());
    object["children"] = each(predicate->getValueAsListOfDefs("children"),
                              [&](const Record *child) { return indexOf(child); });
    for (const char *name : {"pattern", "replacement", "prefix", "suffix"})
      if (predicate->getValue(name))
        object[name] = field(*predicate, name);
  } else {
    object["code"] = text(predicate->getValueAsString("predExpr"));
  }
  predicates.push_back(std::move(object));
  return indices[predicate] = predicates.size() - 1;
}

json::Value Tables::predicateOf(const Record &owner) {
  const Record *predicate = owner.getValueAsOptionalDef("predicate");
  return predicate ? json::Value(indexOf(predicate)) : nullptr;
}

json::Object describer::describeConstraint(const Record &record, Tables &tables) {
  const tblgen::Constraint constraint(&record);
  json::Object object;
  object["record"] = nameOf(record);
  object["summary"] = text(constraint.getSummary());
  object["predicate"] = tables.predicateOf(record);
  return object;
}

json::Value describer::describeEnum(const Record &record, Tables &tables) {
  const tblgen::EnumAttr info(record);
  const Record &base = *record.getValueAsDef("baseAttrClass");
  json::Object object = describeRecord(record);
  for (const char *name : {"cppType", "underlyingType", "separator"})
    object[name] = field(record, name);
  object["attributeClass"] = text(info.genSpecializedAttr() ? info.getStorageType() : "");
  object["basePredicate"] = tables.predicateOf(base);
  object["isBits"] = info.isBitEnum();
  object["printsGroups"] = flag(record, "printBitEnumPrimaryGroups");
  object["cases"] = each(info.getAllCases(), [](const tblgen::EnumAttrCase &one) {
    json::Object described;
    described["symbol"] = text(one.getSymbol());
    described["text"] = text(one.getStr());
    described["value"] = std::to_string(one.getValue());
    described["isGroup"] = one.getDef().isSubClassOf("BitEnumAttrCaseGroup");
    return described;
  });
  return object;
}

static json::Array describeEffects(llvm::ArrayRef<const Record *> decorators) {
  json::Array effects;
  for (const Record *decorator : decorators)
    if (decorator->isSubClassOf("MemoryEffect"))
      effects.push_back(field(*decorator, "effect"));
  return effects;
}

static json::Array describeEffects(tblgen::Operator::var_decorator_range decorators) {
  return describeEffects(
      llvm::map_to_vector(decorators, [](const auto &decorator) { return &decorator.getDef(); }));
}

static json::Value describeTrait(const Record &trait, Tables &tables) {
  json::Object object;
  object["record"] = nameOf(trait);
  object["cppNamespace"] = field(trait, "cppNamespace");
  object["name"] = field(trait, trait.isSubClassOf("Interface") ? "cppInterfaceName" : "trait");
  object["isStructural"] = trait.isSubClassOf("StructuralOpTrait");
  if (trait.isSubClassOf("PredTrait")) {
    object["summary"] = field(trait, "summary");
    object["predicate"] = tables.predicateOf(trait);
  }
  if (trait.isSubClassOf("TypesMatchWith"))
    for (const char *name : {"lhs", "rhs", "transformer"})
      object[name] = field(trait, name);
  if (trait.isSubClassOf("MemoryEffects")) {
    const std::vector<Record *> effects = trait.getValueAsListOfDefs("effects");
    object["effects"] = describeEffects({effects.data(), effects.size()});
  }
  if (trait.isSubClassOf("Interface")) {
    const auto overridden = trait.isSubClassOf("DeclareInterfaceMethods")
                                ? trait.getValueAsListOfStrings("alwaysOverriddenMethods")
                                : std::vector<StringRef>();
    object["methods"] = each(trait.getValueAsListOfDefs("methods"), [&](const Record *method) {
      const StringRef name = method->getValueAsString("name");
      const bool hasBody = !method->getValueAsString("body").empty() ||
                           !method->getValueAsString("defaultBody").empty();
      json::Object described;
      described["name"] = text(name);
      described["isOwn"] = !hasBody || llvm::is_contained(overridden, name);
      return described;
    });
  }
  return object;
}

static json::Value describeParameter(const tblgen::AttrOrTypeParameter &parameter,
                                     const Record &owner) {
  if (parameter.isAnonymous())
    llvm::PrintFatalError(owner.getLoc(), "all parameters must have a name");
  const auto *def = llvm::dyn_cast<llvm::DefInit>(parameter.getDef());
  const auto is = [&](StringRef kind) { return def && def->getDef()->isSubClassOf(kind); };
  json::Object object;
  object["name"] = text(parameter.getName());
  object["cppType"] = text(parameter.getCppStorageType());
  object["defaultValue"] = text(parameter.getDefaultValue().value_or(""));
  object["isSelfType"] = is("AttributeSelfTypeParameter");
  object["isEnumKeyword"] = is("EnumParameter");
  object["hasOwnSyntax"] = !is("EnumParameter") && !is("StringRefParameter") &&
                           (parameter.getParser() || parameter.getPrinter());
  return object;
}

json::Value describer::describeKind(const Record &record, bool isNew, Tables &tables) {
  const tblgen::AttrOrTypeDef kind(&record);
  json::Object object = describeRecord(record);
  object["isType"] = record.isSubClassOf("TypeDef");
  object["dialect"] = text(kind.getDialect().getName());
  object["name"] = field(record, record.isSubClassOf("TypeDef") ? "typeName" : "attrName");
  for (const char *name : {"mnemonic", "cppType", "assemblyFormat"})
    object[name] = field(record, name);
  object["hasCustomAssemblyFormat"] = kind.hasCustomAssemblyFormat();
  object["hasVerifier"] = kind.genVerifyDecl();
  object["parameters"] = each(kind.getParameters(), [&](const auto &parameter) {
    return describeParameter(parameter, record);
  });
  object["traits"] = each(kind.getTraits(), [&](const tblgen::Trait &trait) {
    return describeTrait(trait.getDef(), tables);
  });
  object["isBundled"] = !isNew;
  if (isNew && kind.getAssemblyFormat())
    object["format"] = describeKindFormat(kind);
  return object;
}

static json::Object describeValues(const tblgen::NamedTypeConstraint &values, Tables &tables) {
  const tblgen::TypeConstraint &constraint = values.constraint;
  json::Object object;
  object["name"] = text(values.name);
  object["constraint"] = describeConstraint(constraint.getDef(), tables);
  object["count"] = values.isVariadic() ? "many" : (values.isOptional() ? "optional" : "one");
  object["cppClass"] = text(constraint.getCPPClassName());
  object["builder"] = text(constraint.getBuilderCall().value_or(""));
  object["sizesAttribute"] = field(constraint.getDef(), "segmentAttrName");
  return object;
}

static json::Object describeAttribute(const tblgen::NamedAttribute &named, Tables &tables) {
  const tblgen::Attribute &attribute = named.attr;
  const tblgen::Attribute base = attribute.getBaseAttr();
  const std::optional<tblgen::Type> valueType = attribute.getValueType();
  json::Object object;
  object["name"] = text(named.name);
  object["constraint"] = describeConstraint(attribute.getDef(), tables);
  object["cppClass"] = text(attribute.getStorageType());
  object["isOptional"] = attribute.isOptional();
  object["defaultValue"] = text(attribute.getDefaultValue());
  object["builder"] = text(attribute.isConstBuildable() ? attribute.getConstBuilderTemplate()
                                                        : base.getConstBuilderTemplate());
  object["typeBuilder"] = text(valueType ? valueType->getBuilderCall().value_or("") : "");
  object["base"] = text(base.getDef().getName());
  return object;
}

static void describeArguments(const tblgen::Operator &op, json::Object &object, Tables &tables) {
  json::Array operands;
  json::Array attributes;
  json::Array order;
  for (const int index : llvm::seq(op.getNumArgs())) {
    const tblgen::Argument argument = op.getArg(index);
    json::Object described;
    if (const auto *operand = argument.dyn_cast<tblgen::NamedTypeConstraint *>()) {
      described = describeValues(*operand, tables);
    } else if (const auto *attribute = argument.dyn_cast<tblgen::NamedAttribute *>()) {
      described = describeAttribute(*attribute, tables);
    } else {
      described["name"] = text(op.getArgName(index));
      described["isProperty"] = true;
    }
    described["effects"] = describeEffects(op.getArgDecorators(index));
    const bool isOperand = argument.is<tblgen::NamedTypeConstraint *>();
    json::Array &list = isOperand ? operands : attributes;
    order.push_back(json::Array{isOperand ? "operand" : "attribute", list.size()});
    list.push_back(std::move(described));
  }
  object["operands"] = std::move(operands);
  object["attributes"] = std::move(attributes);
  object["arguments"] = std::move(order);
}

json::Value describer::describeOp(const Record &record, bool isNew, Tables &tables) {
  tblgen::Operator op(record);
  op.assertInvariants();
  json::Object object = describeRecord(record);
  object["name"] = text(op.getOperationName());
  object["dialect"] = text(op.getDialectName());
  object["cppClass"] = text(op.getQualCppClassName());
  for (const char *name : {"assemblyFormat", "extraClassDeclaration"})
    object[name] = field(record, name);
  for (const char *name : {"hasCustomAssemblyFormat", "hasVerifier", "hasRegionVerifier",
                           "hasCanonicalizer", "hasCanonicalizeMethod", "hasFolder"})
    object[name] = flag(record, name);

  describeArguments(op, object, tables);
  object["results"] = each(llvm::seq(op.getNumResults()), [&](int index) {
    json::Object result = describeValues(op.getResult(index), tables);
    result["effects"] = describeEffects(op.getResultDecorators(index));
    return result;
  });
  const auto describePart = [&](const auto &part) {
    json::Object described;
    described["name"] = text(part.name);
    described["constraint"] = describeConstraint(part.constraint.getDef(), tables);
    described["count"] = part.isVariadic() ? "many" : "one";
    return described;
  };
  object["regions"] = each(op.getRegions(), describePart);
  object["successors"] = each(op.getSuccessors(), describePart);
  object["traits"] = each(op.getTraits(), [&](const tblgen::Trait &trait) {
    return describeTrait(trait.getDef(), tables);
  });
  if (op.allResultTypesKnown())
    object["inference"] = each(llvm::seq(op.getNumResults()), [&](int index) {
      const tblgen::InferredResultType &source = op.getInferredResultType(index);
      return json::Array{source.getIndex(), text(source.getTransformer())};
    });
  object["isBundled"] = !isNew;
  if (isNew && op.hasAssemblyFormat())
    object["format"] = describeOpFormat(op);
  return object;
}
