// A defined dialect, with its types and attributes.

#include "DefinedOp.h"
#include "InterfaceMaps.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Rewrite.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace mlir;

// Until these are complete, a vtable gives the methods that return them a wrong signature.
static_assert(sizeof(std::optional<Dialect::ParseOpHook>) > 0);
static_assert(sizeof(llvm::unique_function<void(Operation *, OpAsmPrinter &)>) > 0);

namespace {
using defined::callbacks;

Operation *insertIfAny(OpBuilder &builder, MlirOperation op) {
  return op.ptr ? builder.insert(unwrap(op)) : nullptr;
}

/// A terminator without successors returns its operands to the caller.
class DefinedInliner : public DialectInlinerInterface {
public:
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *call, Operation *callee, bool) const final {
    return callbacks->mayInline(name(), wrap(call), wrap(callee));
  }
  bool isLegalToInline(Operation *op, Region *, bool, IRMapping &) const final {
    return callbacks->mayInline(name(), wrap(op), {nullptr});
  }
  bool isLegalToInline(Region *destination, Region *, bool, IRMapping &) const final {
    return callbacks->mayInlineInto(name(), wrap(destination->getParentOp()));
  }

  void handleTerminator(Operation *op, Block *continuation) const final {
    if (op->getNumSuccessors() > 0 || op->getNumOperands() != continuation->getNumArguments())
      return;
    OpBuilder(op).create<cf::BranchOp>(op->getLoc(), continuation, op->getOperands());
    op->erase();
  }
  void handleTerminator(Operation *op, ValueRange results) const final {
    for (auto [result, returned] : llvm::zip(results, op->getOperands()))
      result.replaceAllUsesWith(returned);
  }

  Operation *materializeCallConversion(OpBuilder &builder, Value input, Type type,
                                       Location location) const final {
    return insertIfAny(
        builder, callbacks->materializeConversion(name(), wrap(input), wrap(type), wrap(location)));
  }

private:
  MlirStringRef name() const { return wrap(getDialect()->getNamespace()); }
};

class DefinedDialect : public DynamicDialect {
public:
  DefinedDialect(StringRef name, MLIRContext *context) : DynamicDialect(name, context) {
    addInterfaces<DefinedInliner>();
  }
  using DynamicDialect::allowUnknownTypes;

  Type parseType(DialectAsmParser &parser) const final {
    const auto type = cast_if_present<TypeAttr>(parse(parser, true, nullptr));
    return type ? type.getValue() : nullptr;
  }
  Attribute parseAttribute(DialectAsmParser &parser, Type type) const final {
    return parse(parser, false, type);
  }

  void printType(Type type, DialectAsmPrinter &printer) const final {
    if (!print(TypeAttr::get(type), printer))
      DynamicDialect::printType(type, printer);
  }
  void printAttribute(Attribute attribute, DialectAsmPrinter &printer) const final {
    if (!print(attribute, printer))
      DynamicDialect::printAttribute(attribute, printer);
  }

  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type,
                                 Location location) final {
    return insertIfAny(builder, callbacks->materializeConstant(wrap(getNamespace()), wrap(value),
                                                               wrap(type), wrap(location)));
  }
  void getCanonicalizationPatterns(RewritePatternSet &patterns) const final {
    callbacks->addCanonicalizations(wrap(getNamespace()), {&patterns});
  }
  LogicalResult verifyOperationAttribute(Operation *op, NamedAttribute named) final {
    return success(callbacks->verifyDialectAttribute(
        wrap(getNamespace()), wrap(op), {wrap(named.getName()), wrap(named.getValue())}));
  }

private:
  static bool print(Attribute instance, AsmPrinter &printer) {
    return callbacks->printKind(wrap(instance), {&printer});
  }

  OptionalParseResult parseAsIRDL(StringRef mnemonic, AsmParser &parser, bool isType,
                                  Attribute &parsed) const {
    if (!isType)
      return parseOptionalDynamicAttr(mnemonic, parser, parsed);
    Type type;
    const OptionalParseResult result = parseOptionalDynamicType(mnemonic, parser, type);
    parsed = type ? TypeAttr::get(type) : nullptr;
    return result;
  }

  Attribute parse(DialectAsmParser &parser, bool isType, Type type) const {
    const SMLoc start = parser.getCurrentLocation();
    StringRef mnemonic;
    if (parser.parseKeyword(&mnemonic))
      return nullptr;
    MlirAttribute own = {nullptr};
    if (callbacks->parseKind(wrap(getNamespace()), isType, wrap(mnemonic),
                             wrap(parser.getFullSymbolSpec().ltrim().drop_front(mnemonic.size())),
                             {static_cast<AsmParser *>(&parser), nullptr}, wrap(type),
                             &own) != MlirParsedNothing)
      return unwrap(own);

    Attribute parsed;
    if (parseAsIRDL(mnemonic, parser, isType, parsed).has_value())
      return parsed && callbacks->verifyKind(wrap(parsed), wrap(parser.getEncodedSourceLoc(start)))
                 ? parsed
                 : nullptr;
    if (isType && allowsUnknownTypes())
      return TypeAttr::get(OpaqueType::get(parser.getBuilder().getStringAttr(getNamespace()),
                                           parser.getFullSymbolSpec()));
    parser.emitError(start) << "expected dynamic " << (isType ? "type" : "attribute");
    return nullptr;
  }
};

struct TypeInParameter : TypedAttr::Concept {
  using Interface = TypedAttr;
  size_t parameter;
};

struct MemRefElement : MemRefElementTypeInterface::Concept {
  using Interface = MemRefElementTypeInterface;
};

class RewritingPattern : public RewritePattern {
public:
  using Callback = bool (*)(MlirOperation, MlirRewriterBase, void *);
  using RewritePattern::MatchAnyOpTypeTag;

  template <typename Root>
  RewritingPattern(Root root, unsigned benefit, MLIRContext *context, Callback callback,
                   void *userData)
      : RewritePattern(root, benefit, context), callback(callback), userData(userData) {}

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    return success(callback(wrap(op), wrap(static_cast<RewriterBase *>(&rewriter)), userData));
  }

private:
  Callback callback;
  void *userData;
};
} // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): irdl-loading.patch declares it.
DynamicDialect *loadDefinedDialect(MLIRContext *context, StringRef name) {
  if (Dialect *loaded = context->getLoadedDialect(name))
    return static_cast<DynamicDialect *>(loaded);
  const StringRef lasting = StringAttr::get(context, name).getValue();
  auto *dialect = new DefinedDialect(lasting, context);
  context->getOrLoadDialect(lasting, dialect->getTypeID(),
                            [&] { return std::unique_ptr<Dialect>(dialect); });
  return dialect;
}

void mlirContextDefineDialect(MlirContext context, MlirStringRef name) {
  loadDefinedDialect(unwrap(context), unwrap(name));
}

void mlirDefinedDialectAllowUnknownTypes(MlirContext context, MlirStringRef name) {
  static_cast<DefinedDialect *>(loadDefinedDialect(unwrap(context), unwrap(name)))
      ->allowUnknownTypes();
}

MlirDefinedKind mlirContextDefineKind(MlirContext context, MlirStringRef name, bool isType) {
  const auto [dialectName, mnemonic] = unwrap(name).split('.');
  DynamicDialect *dialect = loadDefinedDialect(unwrap(context), dialectName);
  const auto acceptAll = [](function_ref<InFlightDiagnostic()>, ArrayRef<Attribute>) {
    return success();
  };
  if (isType && !dialect->lookupTypeDefinition(mnemonic))
    dialect->registerDynamicType(DynamicTypeDefinition::get(mnemonic, dialect, acceptAll));
  if (!isType && !dialect->lookupAttrDefinition(mnemonic))
    dialect->registerDynamicAttr(DynamicAttrDefinition::get(mnemonic, dialect, acceptAll));
  if (isType)
    return {dialect->lookupTypeDefinition(mnemonic), true};
  return {dialect->lookupAttrDefinition(mnemonic), false};
}

MlirAttribute mlirDefinedKindGet(MlirDefinedKind kind, const MlirAttribute *cParameters,
                                 size_t count, MlirLocation location) {
  const ArrayRef parameters(reinterpret_cast<const Attribute *>(cParameters), count);
  const auto emit = [&] { return emitError(unwrap(location)); };
  if (!kind.isType)
    return wrap(Attribute(
        DynamicAttr::getChecked(emit, static_cast<DynamicAttrDefinition *>(kind.ptr), parameters)));
  const Type type =
      DynamicType::getChecked(emit, static_cast<DynamicTypeDefinition *>(kind.ptr), parameters);
  return wrap(type ? TypeAttr::get(type) : Attribute());
}

template <typename Abstract, typename Definition>
static detail::InterfaceMap &interfacesOf(MlirDefinedKind kind) {
  const auto &definition = *static_cast<Definition *>(kind.ptr);
  return InterfaceMaps::of<Abstract>(
      (definition.getDialect()->getNamespace() + "." + definition.getName()).str(),
      &definition.getContext());
}

void mlirDefinedKindSetTypeParameter(MlirDefinedKind kind, size_t parameter) {
  detail::InterfaceMap &map = interfacesOf<AbstractAttribute, DynamicAttrDefinition>(kind);
  if (!map.lookup<TypedAttr>())
    map.insertModels<TypeInParameter>();
  auto &model = *static_cast<TypeInParameter *>(map.lookup<TypedAttr>());
  model.parameter = parameter;
  model.getType = [](const TypedAttr::Concept *methods, Attribute attribute) -> Type {
    const ArrayRef<Attribute> all = cast<DynamicAttr>(attribute).getParams();
    const size_t index = static_cast<const TypeInParameter *>(methods)->parameter;
    const auto type = index < all.size() ? dyn_cast<TypeAttr>(all[index]) : nullptr;
    return type ? type.getValue() : NoneType::get(attribute.getContext());
  };
}

void mlirDefinedKindAllowInMemRefs(MlirDefinedKind kind) {
  detail::InterfaceMap &map = interfacesOf<AbstractType, DynamicTypeDefinition>(kind);
  if (!map.lookup<MemRefElementTypeInterface>())
    map.insertModels<MemRefElement>();
}

void mlirRewritePatternSetAddRewriting(MlirRewritePatternSet set, MlirStringRef rootName,
                                       unsigned benefit, RewritingPattern::Callback rewrite,
                                       void *userData) {
  auto &patterns = *static_cast<RewritePatternSet *>(set.ptr);
  const auto add = [&](auto root) {
    patterns.add<RewritingPattern>(root, benefit, patterns.getContext(), rewrite, userData);
  };
  if (rootName.length == 0)
    add(RewritingPattern::MatchAnyOpTypeTag());
  else
    add(unwrap(rootName));
}
