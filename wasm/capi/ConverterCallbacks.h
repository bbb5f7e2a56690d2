// How one of upstream's type converters calls the C functions behind it. For C++ alone.

#ifndef MLIR_LAB_CAPI_CONVERTER_CALLBACKS_H
#define MLIR_LAB_CAPI_CONVERTER_CALLBACKS_H

#include "Conversion.h"

#include "mlir/CAPI/IR.h"
#include "mlir/Transforms/DialectConversion.h"

class ConverterCallbacks : public MlirTypeConverterCallbacks {
public:
  explicit ConverterCallbacks(MlirTypeConverterCallbacks given)
      : MlirTypeConverterCallbacks(given) {}

  bool convertInto(mlir::Type type, llvm::SmallVectorImpl<mlir::Type> &results) const {
    size_t count = 0;
    const MlirType *types = convert(wrap(type), &count, userData);
    for (size_t i = 0; types && i < count; ++i)
      results.push_back(unwrap(types[i]));
    return types != nullptr;
  }

  void addMaterializationsTo(mlir::TypeConverter &converter) const {
    converter.addSourceMaterialization(Materializer{*this, MlirMaterializationSource});
    converter.addTargetMaterialization(Materializer{*this, MlirMaterializationTarget});
    converter.addArgumentMaterialization(Materializer{*this, MlirMaterializationArgument});
  }

private:
  struct Materializer {
    MlirTypeConverterCallbacks callbacks;
    MlirMaterializationKind kind;

    /// Where the callback has no value, the converter's earlier materializations are asked.
    std::optional<mlir::Value> operator()(mlir::OpBuilder &builder, mlir::Type type,
                                          mlir::ValueRange inputs, mlir::Location location) const {
      auto values = llvm::map_to_vector<4>(inputs, [](mlir::Value value) { return wrap(value); });
      mlir::Block *block = builder.getInsertionBlock();
      const auto point = builder.getInsertionPoint();
      mlir::Operation *before = point == block->end() ? nullptr : &*point;
      const MlirMaterialization request = {kind,          wrap(type),     values.data(),
                                           values.size(), wrap(location), wrap(block),
                                           wrap(before)};
      const mlir::Value made = unwrap(callbacks.materialize(&request, callbacks.userData));
      return made ? std::optional(made) : std::nullopt;
    }
  };
};

#endif
