// Turns TableGen's records into JSON.

#ifndef MLIR_LAB_CAPI_TABLEGEN_DESCRIBER_H
#define MLIR_LAB_CAPI_TABLEGEN_DESCRIBER_H

#include "mlir-c/IR.h"
#include "mlir/TableGen/AttrOrTypeDef.h"
#include "mlir/TableGen/Operator.h"
#include "mlir/TableGen/Pattern.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TableGen/Record.h"

namespace describer {
namespace json = llvm::json;
namespace tblgen = mlir::tblgen;
using llvm::Record;
using llvm::StringRef;

/// JSON's values only refer to a StringRef, and insist on UTF-8.
inline json::Value text(StringRef string) { return json::fixUTF8(string); }

/// The empty string where the field is missing or unset.
json::Value field(const Record &record, StringRef name);
bool flag(const Record &record, StringRef name);

/// The empty string for an anonymous record.
json::Value nameOf(const Record &record);

template <typename Range, typename Describe> json::Array each(Range &&range, Describe describe) {
  json::Array array;
  for (auto &&element : range)
    array.push_back(describe(element));
  return array;
}

/// What the descriptions of one file share.
struct Tables {
  /// Returns the position of a `Pred` in `predicates`.
  json::Value predicateOf(const Record &owner);
  size_t indexOf(const Record *predicate);

  json::Array predicates;
  llvm::DenseMap<const Record *, size_t> indices;
  /// For an anonymous predicate, the first named record that has it.
  llvm::DenseMap<const Record *, const Record *> owners;
  tblgen::RecordOperatorMap operators;
  llvm::SetVector<const Record *> opsOfRules;
};

/// The record's name, place and documentation.
json::Object describeRecord(const Record &record);
json::Object describeConstraint(const Record &record, Tables &tables);
json::Value describeEnum(const Record &record, Tables &tables);
json::Value describeKind(const Record &record, bool isNew, Tables &tables);
json::Value describeOp(const Record &record, bool isNew, Tables &tables);
json::Value describeRule(const Record &record, Tables &tables);

/// These report a mistake at its place in the file, and end the process.
json::Value describeOpFormat(tblgen::Operator &op);
json::Value describeKindFormat(const tblgen::AttrOrTypeDef &kind);
} // namespace describer

#endif
