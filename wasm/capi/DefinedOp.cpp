#include "DefinedOp.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/OpImplementation.h"

using namespace mlir;
using defined::OpRecord;

void mlirSetDefinedCallbacks(const MlirDefinedCallbacks *callbacks) {
  defined::callbacks = callbacks;
}

static TypeID newTypeID() {
  static auto &allocator = *new TypeIDAllocator;
  return allocator.allocate();
}

OpRecord::OpRecord(StringAttr name, Dialect *dialect, ArrayRef<MlirProperty> properties)
    : Impl(name, dialect, newTypeID(), detail::InterfaceMap()), properties(properties) {}

LogicalResult OpRecord::foldHook(Operation *op, ArrayRef<Attribute> constants,
                                 SmallVectorImpl<OpFoldResult> &results) {
  if (!data)
    return failure();
  // A constant is folded with no operands given, whatever it has.
  SmallVector<Attribute> padded(constants);
  padded.resize(op->getNumOperands());
  SmallVector<MlirFoldResult> given(op->getNumResults());
  if (defined::callbacks->fold(
          data, wrap(op), reinterpret_cast<const MlirAttribute *>(padded.data()), given.data())) {
    for (const auto [constant, value] : given)
      results.push_back(constant.ptr ? OpFoldResult(unwrap(constant)) : unwrap(value));
    return success();
  }
  return success(llvm::any_of(traits, [&](const defined::Trait *trait) {
    return trait->fold && succeeded(trait->fold(op, padded, results));
  }));
}

OperationName::ParseAssemblyFn OpRecord::getParseAssemblyFn() {
  return [this](OpAsmParser &parser, OperationState &state) -> ParseResult {
    const MlirParsed parsed =
        data ? defined::callbacks->parse(data, {static_cast<AsmParser *>(&parser), &state})
             : MlirParsedNothing;
    if (parsed == MlirParsedNothing && fromIRDL)
      return fromIRDL->getParseAssemblyFn()(parser, state);
    return success(parsed == MlirParsedWell);
  };
}

void OpRecord::printAssembly(Operation *op, OpAsmPrinter &printer, StringRef defaultDialect) {
  if (data)
    defined::callbacks->print(data, wrap(op), {static_cast<AsmPrinter *>(&printer)},
                              wrap(defaultDialect));
  else
    printer.printGenericOp(op);
}

LogicalResult OpRecord::verifyInvariants(Operation *op) {
  return success((!fromIRDL || succeeded(fromIRDL->verifyInvariants(op))) &&
                 (!data || defined::callbacks->verify(data, wrap(op))));
}

LogicalResult OpRecord::verifyRegionInvariants(Operation *op) {
  return success(!data || defined::callbacks->verifyRegions(data, wrap(op)));
}

void OpRecord::populateDefaultAttrs(const OperationName &, NamedAttrList &attributes) {
  const auto add = [](MlirNamedAttribute named, void *list) {
    if (!static_cast<NamedAttrList *>(list)->get(unwrap(named.name)))
      static_cast<NamedAttrList *>(list)->append(unwrap(named.name), unwrap(named.attribute));
  };
  if (data && properties.empty())
    defined::callbacks->addDefaults(data, add, &attributes);
}

std::optional<size_t> OpRecord::find(StringRef name) const {
  name = llvm::StringSwitch<StringRef>(name)
             .Case("operand_segment_sizes", "operandSegmentSizes")
             .Case("result_segment_sizes", "resultSegmentSizes")
             .Default(name);
  for (const auto [index, property] : llvm::enumerate(properties))
    if (unwrap(property.name) == name)
      return index;
  return std::nullopt;
}

bool OpRecord::canHold(size_t property, Attribute value) const {
  if (properties[property].numSegments == 0)
    return defined::callbacks->canHold(data, property, wrap(value));
  const auto sizes = dyn_cast<DenseI32ArrayAttr>(value);
  return sizes && sizes.size() == properties[property].numSegments;
}

std::optional<Attribute> OpRecord::getInherentAttr(Operation *op, StringRef name) {
  if (const std::optional<size_t> index = find(name))
    return valuesIn(op->getPropertiesStorage())[*index];
  return std::nullopt;
}

// As in generated code, a value of the wrong class empties the property, but not segment sizes.
void OpRecord::setInherentAttr(Operation *op, StringAttr name, Attribute value) {
  const std::optional<size_t> index = find(name);
  const bool fits = index && value && canHold(*index, value);
  if (fits || (index && properties[*index].numSegments == 0))
    valuesIn(op->getPropertiesStorage())[*index] = fits ? value : Attribute();
}

void OpRecord::populateInherentAttrs(Operation *op, NamedAttrList &attributes) {
  for (const auto [property, value] : llvm::zip(properties, valuesIn(op->getPropertiesStorage())))
    if (value)
      attributes.append(unwrap(property.name), value);
}

LogicalResult OpRecord::verifyInherentAttrs(OperationName, NamedAttrList &attributes,
                                            function_ref<InFlightDiagnostic()> emitError) {
  for (const auto [index, property] : llvm::enumerate(properties)) {
    const Attribute value = attributes.get(unwrap(property.name));
    if (!value || property.numSegments > 0)
      continue;
    const MlirStringRef objection = defined::callbacks->objectTo(data, index, wrap(value));
    if (objection.data)
      return emitError() << "attribute '" << unwrap(property.name).getValue()
                         << "' failed to satisfy constraint: " << unwrap(objection);
  }
  return success();
}

void OpRecord::initProperties(OperationName name, OpaqueProperties storage, OpaqueProperties init) {
  for (const auto [index, property] : llvm::enumerate(properties)) {
    Attribute &value =
        *new (&valuesIn(storage)[index]) Attribute(init ? valuesIn(init)[index] : nullptr);
    if (!value && property.numSegments > 0)
      value = DenseI32ArrayAttr::get(name.getContext(), SmallVector<int32_t>(property.numSegments));
  }
  populateDefaultProperties(name, storage);
}

void OpRecord::populateDefaultProperties(OperationName, OpaqueProperties storage) {
  struct Target {
    OpRecord *record;
    OpaqueProperties storage;
  } target = {this, storage};
  const auto add = [](MlirNamedAttribute named, void *userData) {
    const auto [record, into] = *static_cast<Target *>(userData);
    const std::optional<size_t> index = record->find(unwrap(named.name));
    if (index && !record->valuesIn(into)[*index])
      record->valuesIn(into)[*index] = unwrap(named.attribute);
  };
  if (!properties.empty())
    defined::callbacks->addDefaults(data, add, &target);
}

LogicalResult OpRecord::setPropertiesFromAttr(OperationName name, OpaqueProperties storage,
                                              Attribute given,
                                              function_ref<InFlightDiagnostic()> emitError) {
  if (fromIRDL)
    return fromIRDL->setPropertiesFromAttr(name, storage, given, emitError);
  if (properties.empty())
    return emitError() << "this operation does not support properties";
  const auto dictionary = dyn_cast<DictionaryAttr>(given);
  if (!dictionary)
    return emitError() << "expected DictionaryAttr to set properties";
  for (const NamedAttribute entry : dictionary) {
    const std::optional<size_t> index = find(entry.getName());
    if (!index)
      continue;
    if (canHold(*index, entry.getValue())) {
      valuesIn(storage)[*index] = entry.getValue();
      continue;
    }
    if (properties[*index].numSegments == 0)
      return emitError() << "Invalid attribute `" << entry.getName().getValue()
                         << "` in property conversion: " << entry.getValue();
    SmallVector<int32_t> sizes(properties[*index].numSegments);
    return convertFromAttribute(MutableArrayRef(sizes), entry.getValue(), emitError);
  }
  return success();
}

Attribute OpRecord::getPropertiesAsAttr(Operation *op) {
  NamedAttrList attributes;
  populateInherentAttrs(op, attributes);
  return attributes.empty() ? Attribute() : attributes.getDictionary(op->getContext());
}

void OpRecord::copyProperties(OpaqueProperties to, OpaqueProperties from) {
  llvm::copy(valuesIn(from), valuesIn(to).begin());
}

// Natively two IRDL ops always differ, which decides whether blocks merge.
bool OpRecord::compareProperties(OpaqueProperties first, OpaqueProperties second) {
  return !fromIRDL && valuesIn(first) == valuesIn(second);
}

llvm::hash_code OpRecord::hashProperties(OpaqueProperties storage) {
  return llvm::hash_value(ArrayRef(valuesIn(storage)));
}

namespace {
using AnyProperties = std::array<Attribute, MlirMaxProperties>;

/// The encoding is that of generated code, so a dialect's own tools read what is written here.
struct PropertyEncoding : BytecodeOpInterface::Concept {
  using Interface = BytecodeOpInterface;
  PropertyEncoding() : BytecodeOpInterface::Concept{read, write} {}

  /// Before this version segment sizes are attributes, in the order of the names.
  static constexpr uint64_t sparseSizesVersion = 6;

  static SmallVector<size_t> orderOf(const OpRecord &record, uint64_t version) {
    auto order = llvm::to_vector(llvm::seq(record.properties.size()));
    if (version < sparseSizesVersion)
      llvm::sort(order, [&](size_t first, size_t second) {
        return unwrap(record.properties[first].name).getValue() <
               unwrap(record.properties[second].name).getValue();
      });
    return order;
  }

  static LogicalResult read(DialectBytecodeReader &reader, OperationState &state) {
    OpRecord &record = OpRecord::of(state.name);
    NamedAttrList all;
    for (const size_t index : orderOf(record, reader.getBytecodeVersion())) {
      const auto [name, isRequired, numSegments] = record.properties[index];
      Attribute value;
      SmallVector<int32_t> sizes(numSegments);
      if (numSegments > 0 && reader.getBytecodeVersion() >= sparseSizesVersion) {
        if (failed(reader.readSparseArray(MutableArrayRef(sizes))))
          return failure();
        value = DenseI32ArrayAttr::get(state.getContext(), sizes);
      } else if (failed(isRequired ? reader.readAttribute(value)
                                   : reader.readOptionalAttribute(value))) {
        return failure();
      }
      if (value)
        all.append(unwrap(name), value);
    }
    return record.setPropertiesFromAttr(
        state.name, state.getOrAddProperties<AnyProperties>().data(),
        all.getDictionary(state.getContext()), [&] { return reader.emitError(); });
  }

  static void write(const BytecodeOpInterface::Concept *, Operation *op,
                    DialectBytecodeWriter &writer) {
    const OpRecord &record = OpRecord::of(op->getName());
    const auto version = static_cast<uint64_t>(writer.getBytecodeVersion());
    for (const size_t index : orderOf(record, version)) {
      const Attribute value = record.valuesIn(op->getPropertiesStorage())[index];
      if (record.properties[index].numSegments > 0 && version >= sparseSizesVersion)
        writer.writeSparseArray(cast<DenseI32ArrayAttr>(value).asArrayRef());
      else if (record.properties[index].isRequired)
        writer.writeAttribute(value);
      else
        writer.writeOptionalAttribute(value);
    }
  }
};
} // namespace

static MlirDefinedOp insertRecord(std::unique_ptr<OpRecord> record) {
  const MlirDefinedOp inserted = {record.get()};
  SmallVector<StringRef> names;
  for (const MlirProperty &property : record->properties)
    names.push_back(unwrap(property.name));
  if (!names.empty())
    record->getInterfaceMap().insertModels<PropertyEncoding>();
  RegisteredOperationName::insert(std::move(record), names);
  return inserted;
}

MlirDefinedOp mlirContextDefineOp(MlirContext context, MlirStringRef cName,
                                  const MlirProperty *properties, size_t numProperties) {
  const auto name = StringAttr::get(unwrap(context), unwrap(cName));
  Dialect *dialect = unwrap(context)->getLoadedDialect(name.getValue().split('.').first);
  return insertRecord(
      std::make_unique<OpRecord>(name, dialect, ArrayRef(properties, numProperties)));
}

// NOLINTNEXTLINE(misc-use-internal-linkage): irdl-loading.patch declares it.
void registerIRDLOperation(std::unique_ptr<DynamicOpDefinition> definition) {
  auto record = std::make_unique<OpRecord>(definition->getName(), definition->getDialect(),
                                           ArrayRef<MlirProperty>());
  record->fromIRDL = std::move(definition);
  insertRecord(std::move(record));
}

MlirDefinedOp mlirContextGetDefinedOp(MlirContext context, MlirStringRef name) {
  const auto info = RegisteredOperationName::lookup(unwrap(name), unwrap(context));
  return {info && isa<DynamicDialect>(&info->getDialect()) ? &OpRecord::of(*info) : nullptr};
}

void mlirDefinedOpSetData(MlirDefinedOp op, void *definition) {
  static_cast<OpRecord *>(op.ptr)->data = definition;
}
