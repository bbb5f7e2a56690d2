// Assembly formats. mlir-tblgen's own parsers read and check them; those are in no library, and
// local to their files.

#include "Describer.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "mlir-tblgen/AttrOrTypeFormatGen.cpp"
#include "mlir-tblgen/FormatGen.cpp"
#include "mlir-tblgen/OpFormatGen.cpp"
// NOLINTEND(bugprone-suspicious-include)

namespace json = llvm::json;
using describer::each;
using describer::text;

namespace {
/// Holds the text of a format, and reports a place in it as one in the file that it stands in.
class FormatSource {
public:
  FormatSource(StringRef format, const llvm::Record &owner) : owner(owner.getLoc().back()) {
    manager.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBufferCopy(format), SMLoc());
    manager.setDiagHandler(forward, this);
  }

  llvm::SourceMgr manager;

private:
  static void forward(const llvm::SMDiagnostic &diagnostic, void *self) {
    llvm::SrcMgr.PrintMessage(static_cast<FormatSource *>(self)->inFile(diagnostic.getLoc()),
                              diagnostic.getKind(), diagnostic.getMessage());
  }

  /// A format that is pieced together, or comes from another file, is blamed on its owner.
  SMLoc inFile(SMLoc at) const {
    const StringRef format = manager.getMemoryBuffer(1)->getBuffer();
    const StringRef file =
        llvm::SrcMgr.getMemoryBuffer(llvm::SrcMgr.FindBufferContainingLoc(owner))->getBuffer();
    size_t start = file.find(format, owner.getPointer() - file.data());
    start = start == StringRef::npos ? file.rfind(format) : start;
    if (start == StringRef::npos || !manager.FindBufferContainingLoc(at))
      return owner;
    return SMLoc::getFromPointer(file.data() + start + (at.getPointer() - format.data()));
  }

  SMLoc owner;
};

class ElementDescriber {
public:
  explicit ElementDescriber(const Operator *op) : op(op) {}

  template <typename Range> json::Object group(Range &&elements, const char *kind = "group") {
    json::Object object;
    object["kind"] = kind;
    object["children"] = each(elements, [&](FormatElement *element) { return describe(element); });
    return object;
  }

private:
  static json::Object leaf(const char *kind, StringRef content = "", bool flag = false) {
    json::Object object;
    object["kind"] = kind;
    object["text"] = text(content);
    object["flag"] = flag;
    return object;
  }

  static json::Object part(const char *kind, ptrdiff_t index) {
    json::Object object = leaf(kind);
    object["index"] = index;
    return object;
  }

  json::Object around(const char *kind, ArrayRef<FormatElement *> children, bool flag = false) {
    json::Object object = group(children, kind);
    object["flag"] = flag;
    return object;
  }

  json::Object describeOptional(OptionalElement *optional) {
    const auto all = llvm::to_vector(llvm::concat<FormatElement *const>(
        optional->getThenElements(), optional->getElseElements()));
    json::Object object = leaf("optional", "", optional->isInverted());
    object["children"] =
        json::Array{group(optional->getThenElements()), group(optional->getElseElements())};
    object["index"] = llvm::find(all, optional->getAnchor()) - all.begin();
    return object;
  }

  json::Object describeClauses(OIListElement *list) {
    json::Object object = leaf("oilist");
    // Its own list of literals calls a function that is gone by then.
    object["children"] = each(llvm::seq(list->getParsingElements().size()), [&](size_t index) {
      SmallVector<FormatElement *> clause = {
          list->getLiteralElements().begin().getCurrent()[index]};
      llvm::append_range(clause, list->getParsingElements()[index]);
      return group(clause);
    });
    return object;
  }

  json::Object describe(FormatElement *element) {
    return TypeSwitch<FormatElement *, json::Object>(element)
        .Case([](LiteralElement *one) { return leaf("literal", one->getSpelling()); })
        .Case([](WhitespaceElement *one) { return leaf("whitespace", one->getValue()); })
        .Case([](StringElement *one) { return leaf("code", one->getValue()); })
        .Case([](AttributeVariable *one) {
          return leaf("attribute", one->getVar()->name, one->shouldBeQualified());
        })
        .Case([](PropertyVariable *one) { return leaf("attribute", one->getVar()->name); })
        .Case([](ParameterElement *one) {
          return leaf("parameter", one->getName(), one->shouldBeQualified());
        })
        .Case([&](OperandVariable *one) {
          return part("operand", one->getVar() - op->operand_begin());
        })
        .Case(
            [&](ResultVariable *one) { return part("result", one->getVar() - op->result_begin()); })
        .Case(
            [&](RegionVariable *one) { return part("region", one->getVar() - op->region_begin()); })
        .Case([&](SuccessorVariable *one) {
          return part("successor", one->getVar() - op->successor_begin());
        })
        .Case([](OperandsDirective *) { return part("operand", -1); })
        .Case([](ResultsDirective *) { return part("result", -1); })
        .Case([](RegionsDirective *) { return part("region", -1); })
        .Case([](SuccessorsDirective *) { return part("successor", -1); })
        .Case([](AttrDictDirective *one) { return leaf("attr-dict", "", one->isWithKeyword()); })
        .Case([](PropDictDirective *) { return leaf("prop-dict"); })
        .Case([&](TypeDirective *one) {
          return around("type", {one->getArg()}, one->shouldBeQualified());
        })
        .Case([&](FunctionalTypeDirective *one) {
          return around("functional-type", {one->getInputs(), one->getResults()});
        })
        .Case([&](RefDirective *one) { return around("ref", {one->getArg()}); })
        .Case([&](ParamsDirective *one) { return group(one->getParams(), "params"); })
        .Case([&](StructDirective *one) { return group(one->getParams(), "struct"); })
        .Case([&](OptionalElement *one) { return describeOptional(one); })
        .Case([&](OIListElement *one) { return describeClauses(one); })
        .Case([&](CustomDirective *one) {
          json::Object object = group(one->getArguments(), "custom");
          object["text"] = text(one->getName());
          return object;
        });
  }

  const Operator *op;
};
} // namespace

static std::vector<FormatElement *> parseOrExit(FormatParser &parser) {
  FailureOr<std::vector<FormatElement *>> elements = parser.parse();
  if (failed(elements))
    std::exit(1);
  return std::move(elements).value_or(std::vector<FormatElement *>());
}

static json::Value describeResolution(const OperationFormat::TypeResolution &resolution,
                                      const Operator &op) {
  json::Object object;
  object["transformer"] = text(resolution.getVarTransformer().value_or(""));
  if (const NamedTypeConstraint *values = resolution.getVariable()) {
    const bool isOperand = values >= op.operand_begin() && values < op.operand_end();
    object["from"] = isOperand ? "operand" : "result";
    object["index"] = values - (isOperand ? op.operand_begin() : op.result_begin());
  } else if (const mlir::tblgen::NamedAttribute *attribute = resolution.getAttribute()) {
    object["from"] = "attribute";
    object["name"] = text(attribute->name);
  } else {
    object["from"] = resolution.getBuilderIdx() ? "builder" : "format";
  }
  return object;
}

json::Value describer::describeOpFormat(Operator &op) {
  FormatSource source(op.getAssemblyFormat(), op.getDef());
  OperationFormat format(op);
  OpFormatParser parser(source.manager, format, op);
  const auto describe = [&](const auto &resolution) { return describeResolution(resolution, op); };
  json::Object object;
  object["root"] = ElementDescriber(&op).group(parseOrExit(parser));
  object["operandTypes"] = each(format.operandTypes, describe);
  object["resultTypes"] = each(format.resultTypes, describe);
  object["infersResults"] = format.infersResultTypes;
  return object;
}

json::Value describer::describeKindFormat(const AttrOrTypeDef &kind) {
  FormatSource source(kind.getAssemblyFormat().value_or(""), *kind.getDef());
  DefFormatParser parser(source.manager, kind);
  return ElementDescriber(nullptr).group(parseOrExit(parser));
}
