#include "Describer.h"
#include "capi/Registration.h"
#include "capi/TableGen.h"

#include "mlir/CAPI/Support.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"

using namespace describer;

json::Value describer::field(const Record &record, StringRef name) {
  const llvm::RecordVal *value = record.getValue(name);
  const auto *string = value ? llvm::dyn_cast<llvm::StringInit>(value->getValue()) : nullptr;
  return text(string ? string->getValue() : "");
}

bool describer::flag(const Record &record, StringRef name) {
  return record.getValue(name) && record.getValueAsBit(name);
}

json::Value describer::nameOf(const Record &record) {
  return text(record.isAnonymous() ? "" : record.getName());
}

namespace {
struct Position {
  StringRef file;
  unsigned line;
  unsigned column;
};
} // namespace

/// The last of a record's places is the `def` or `defm` that a person wrote.
static Position positionOf(const Record &record) {
  const llvm::SMLoc at = record.getLoc().back();
  const unsigned buffer = llvm::SrcMgr.FindBufferContainingLoc(at);
  const auto [line, column] = llvm::SrcMgr.getLineAndColumn(at, buffer);
  return {llvm::SrcMgr.getMemoryBuffer(buffer)->getBufferIdentifier(), line, column};
}

json::Object describer::describeRecord(const Record &record) {
  const auto [file, line, column] = positionOf(record);
  json::Object object;
  object["record"] = text(record.getName());
  object["at"] = json::Array{text(file), line, column};
  for (const char *name : {"summary", "description"})
    object[name] = field(record, name);
  return object;
}

static json::Value describeDialect(const Record &record) {
  json::Object object = describeRecord(record);
  object["name"] = text(record.getValueAsString("name"));
  object["cppNamespace"] = field(record, "cppNamespace");
  object["dependentDialects"] = each(record.getValueAsListOfStrings("dependentDialects"), text);
  for (const char *name :
       {"hasConstantMaterializer", "hasOperationAttrVerify", "hasRegionArgAttrVerify",
        "hasRegionResultAttrVerify", "hasCanonicalizer", "usePropertiesForAttributes"})
    object[name] = flag(record, name);
  return object;
}

static void forwardDiagnostic(const llvm::SMDiagnostic &source, void *listener) {
  static constexpr std::array severities = {MlirDiagnosticError, MlirDiagnosticWarning,
                                            MlirDiagnosticRemark, MlirDiagnosticNote};
  static_cast<const MlirTableGenListener *>(listener)->report(
      severities[source.getKind()], wrap(source.getFilename()), std::max(source.getLineNo(), 0),
      source.getColumnNo() + 1, wrap(source.getMessage()));
}

static void findOwners(const llvm::RecordKeeper &records, Tables &tables) {
  for (const auto &[name, record] : records.getDefs()) {
    const llvm::RecordVal *value = record->getValue("predicate");
    const auto *predicate = value ? llvm::dyn_cast<llvm::DefInit>(value->getValue()) : nullptr;
    if (!predicate || record->isAnonymous())
      continue;
    const Record *&owner = tables.owners[predicate->getDef()];
    if (!owner || record->getID() < owner->getID())
      owner = record.get();
  }
}

bool mlirTableGenDescribe(MlirContext context, MlirStringRef source, MlirStringRef sourceName,
                          MlirTableGenListener listener, MlirStringCallback callback,
                          void *userData) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBufferCopy(unwrap(source), unwrap(sourceName)), llvm::SMLoc());
  sources.setDiagHandler(forwardDiagnostic, &listener);
  // The instance is dropped afterwards, and freeing the records takes time.
  static auto &records = *new llvm::RecordKeeper;
  if (llvm::TableGenParseFile(sources, records) || llvm::ErrorsPrinted > 0)
    return false;
  // Mistakes in records are reported through TableGen's own manager.
  llvm::SrcMgr.takeSourceBuffersFrom(sources);
  llvm::SrcMgr.setDiagHandler(forwardDiagnostic, &listener);

  Tables tables;
  findOwners(records, tables);
  const auto all = [&](StringRef kind, auto describe) {
    json::Array array;
    for (const Record *record : records.getAllDerivedDefinitionsIfDefined(kind)) {
      const auto [file, line, column] = positionOf(*record);
      listener.reads(wrap(record->getName()), wrap(file), line, column);
      if (json::Value value = describe(*record); !value.getAsNull())
        array.push_back(std::move(value));
    }
    return array;
  };
  const auto isNew = [&](const Record &record, StringRef dialect) {
    const StringRef name = record.getValueAsDef(dialect)->getValueAsString("name");
    return !mlirContextIsKnownDialect(context, wrap(name));
  };

  json::Object file;
  file["dialects"] = all("Dialect", describeDialect);
  file["rules"] = all("Pattern", [&](const Record &rule) { return describeRule(rule, tables); });
  file["enums"] = all("EnumAttrInfo", [&](const Record &one) { return describeEnum(one, tables); });
  file["kinds"] = all("AttrOrTypeDef", [&](const Record &kind) {
    return describeKind(kind, isNew(kind, "dialect"), tables);
  });
  file["opaqueTypes"] = all("DialectType", [&](const Record &type) -> json::Value {
    if (type.isSubClassOf("AttrOrTypeDef") || !isNew(type, "dialect"))
      return nullptr;
    json::Object object = describeRecord(type);
    object["dialect"] = field(*type.getValueAsDef("dialect"), "name");
    object["predicate"] = tables.predicateOf(type);
    return object;
  });
  json::Array otherOps;
  file["ops"] = all("Op", [&](const Record &op) -> json::Value {
    if (isNew(op, "opDialect") || tables.opsOfRules.contains(&op))
      return describeOp(op, isNew(op, "opDialect"), tables);
    const auto [file, line, column] = positionOf(op);
    otherOps.push_back(json::Array{field(*op.getValueAsDef("opDialect"), "name"),
                                   field(op, "opName"), json::Array{text(file), line, column}});
    return nullptr;
  });
  file["bundledOps"] = std::move(otherOps);
  file["predicates"] = std::move(tables.predicates);

  std::string printed;
  llvm::raw_string_ostream(printed) << json::Value(std::move(file));
  callback(wrap(StringRef(printed)), userData);
  return llvm::ErrorsPrinted == 0;
}
