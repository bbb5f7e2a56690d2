#include "IRDL.h"

#include "mlir/CAPI/IR.h"
#include "mlir/Dialect/IRDL/IR/IRDL.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;

namespace {
struct ConstraintList {
  SmallVector<OpAsmParser::UnresolvedOperand> constraints;
  SmallVector<irdl::VariadicityAttr> variadicities;
  SmallVector<Attribute> names;
};
} // namespace

/// entry ::= (name `:`)? (`single` | `optional` | `variadic`)? ssa-use
static ParseResult parseEntry(OpAsmParser &parser, bool mayVary, ConstraintList &list) {
  const SMLoc start = parser.getCurrentLocation();
  SMLoc wordStart = start;
  std::string word;
  bool hasWord = succeeded(parser.parseOptionalKeywordOrString(&word));
  const bool hasName = hasWord && succeeded(parser.parseOptionalColon());
  if (!list.constraints.empty() && hasName == list.names.empty())
    return parser.emitError(start, "has names for some entries only; name all of them, or none");
  if (hasName) {
    list.names.push_back(parser.getBuilder().getStringAttr(word));
    wordStart = parser.getCurrentLocation();
    hasWord = succeeded(parser.parseOptionalKeywordOrString(&word));
  }

  const auto variadicity = irdl::symbolizeVariadicity(hasWord ? word : "single");
  if (!variadicity)
    return parser.emitError(wordStart)
           << "expected " << (mayVary ? "'optional', 'variadic' or " : "")
           << "a constraint such as %t; an entry with a name is written 'name: %t'";
  if (hasWord && !mayVary)
    return parser.emitError(wordStart)
           << "cannot have an entry that is '" << Twine(word) << "'; only operands and results can";
  list.variadicities.push_back(irdl::VariadicityAttr::get(parser.getContext(), *variadicity));
  return parser.parseOperand(list.constraints.emplace_back());
}

/// Parses `irdl.operands`, `results`, `regions` and `parameters`; see irdl-names.patch. The names
/// become the attribute `names`, as in later releases, which 19 keeps as a discardable one.
// NOLINTNEXTLINE(misc-use-internal-linkage): the patch declares it.
ParseResult parseConstraintList(OpAsmParser &parser, OperationState &state) {
  MLIRContext *context = parser.getContext();
  const StringRef kind = state.name.stripDialect();
  const bool mayVary = kind == "operands" || kind == "results";
  ConstraintList list;
  if (parser.parseCommaSeparatedList(OpAsmParser::Delimiter::Paren,
                                     [&] { return parseEntry(parser, mayVary, list); }) ||
      parser.parseOptionalAttrDict(state.attributes))
    return failure();
  if (mayVary)
    state.addAttribute("variadicity", irdl::VariadicityArrayAttr::get(context, list.variadicities));
  if (!list.names.empty())
    state.addAttribute("names", ArrayAttr::get(context, list.names));
  const Type type = kind == "regions" ? Type(irdl::RegionType::get(context))
                                      : Type(irdl::AttributeType::get(context));
  return parser.resolveOperands(list.constraints, type, state.operands);
}

MlirGroupKind mlirIRDLVariadicityArrayGetElement(MlirAttribute array, intptr_t position) {
  static_assert(static_cast<int>(irdl::Variadicity::optional) == MlirGroupOptional &&
                static_cast<int>(irdl::Variadicity::variadic) == MlirGroupVariadic);
  return static_cast<MlirGroupKind>(
      cast<irdl::VariadicityArrayAttr>(unwrap(array)).getValue()[position].getValue());
}

MlirAttribute mlirIRDLVariadicityArrayGetSingles(MlirContext context, intptr_t count) {
  const SmallVector<irdl::VariadicityAttr> singles(
      count, irdl::VariadicityAttr::get(unwrap(context), irdl::Variadicity::single));
  return wrap(irdl::VariadicityArrayAttr::get(unwrap(context), singles));
}

MlirAttribute mlirAttributeFindOpaque(MlirAttribute attribute) {
  Attribute found;
  const auto stopAt = [&](Attribute opaque) {
    found = opaque;
    return WalkResult::interrupt();
  };
  unwrap(attribute).walk([&](OpaqueAttr opaque) { return stopAt(opaque); },
                         [&](OpaqueType opaque) { return stopAt(TypeAttr::get(opaque)); });
  return wrap(found);
}

bool mlirBlockLacksTerminator(MlirBlock cBlock) {
  Block *block = unwrap(cBlock);
  const bool isExempt = block->getParent()->hasOneBlock() &&
                        block->getParentOp()->mightHaveTrait<OpTrait::NoTerminator>();
  return !isExempt && !block->mightHaveTerminator();
}
