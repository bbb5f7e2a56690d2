#include "capi/Lowering.h"
#include "capi/ConverterCallbacks.h"

#include "mlir/CAPI/Support.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ComplexToLLVM/ComplexToLLVM.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVM.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"

using namespace mlir;

namespace {
LowerToLLVMOptions unwrapOptions(MLIRContext *context, MlirLowerToLLVMOptions given) {
  LowerToLLVMOptions options(context);
  options.overrideIndexBitwidth(given.indexBitwidth);
  options.useBarePtrCallConv = given.useBarePtrCallConv;
  options.useGenericFunctions = given.useGenericFunctions;
  if (given.useAlignedAlloc)
    options.allocLowering = LowerToLLVMOptions::AllocLowering::AlignedAlloc;
  return options;
}

struct CallbackLLVMConverter : LLVMTypeConverter {
  CallbackLLVMConverter(MLIRContext *context, const LowerToLLVMOptions &options,
                        MlirTypeConverterCallbacks given)
      : LLVMTypeConverter(context, options), callbacks(given) {
    addConversion([this](Type type, SmallVectorImpl<Type> &results) {
      return type == leftToUpstream ? std::nullopt
                                    : std::optional(success(callbacks.convertInto(type, results)));
    });
    callbacks.addMaterializationsTo(*this);
  }

  ConverterCallbacks callbacks;
  Type leftToUpstream;
};

struct Population {
  StringLiteral name;
  void (*populate)(LLVMTypeConverter *, RewritePatternSet &);
};

#define PLAIN(space, name) \
  {#name, [](LLVMTypeConverter *, RewritePatternSet &set) { space::populate##name##Patterns(set); }}
#define TO_LLVM(space, name) \
  {#name, [](LLVMTypeConverter *converter, RewritePatternSet &set) { \
     space::populate##name##Patterns(*converter, set); \
   }}

constexpr Population populations[] = {
    PLAIN(mlir, AffineToStdConversion),
    PLAIN(arith, ArithExpandOps),
    PLAIN(mlir, ComplexToStandardConversion),
    PLAIN(memref, ExpandStridedMetadata),
    PLAIN(mlir, MathToLibmConversion),
    PLAIN(mlir, SCFToControlFlowConversion),
    PLAIN(mlir, VectorToSCFConversion),
    TO_LLVM(arith, ArithToLLVMConversion),
    TO_LLVM(mlir, ComplexToLLVMConversion),
    TO_LLVM(cf, ControlFlowToLLVMConversion),
    TO_LLVM(mlir, FinalizeMemRefToLLVMConversion),
    TO_LLVM(mlir, FuncToLLVMConversion),
    TO_LLVM(mlir::index, IndexToLLVMConversion),
    TO_LLVM(mlir, MathToLLVMConversion),
    TO_LLVM(ub, UBToLLVMConversion),
    TO_LLVM(mlir, VectorToLLVMConversion),
};
} // namespace

DEFINE_C_API_PTR_METHODS(MlirLLVMTypeConverter, CallbackLLVMConverter)

MlirLLVMTypeConverter mlirLLVMTypeConverterCreate(MlirContext context,
                                                  MlirLowerToLLVMOptions options,
                                                  MlirTypeConverterCallbacks callbacks) {
  return wrap(new CallbackLLVMConverter(unwrap(context), unwrapOptions(unwrap(context), options),
                                        callbacks));
}

void mlirLLVMTypeConverterDestroy(MlirLLVMTypeConverter converter) { delete unwrap(converter); }

// Patterns hold its address, and upstream offers no way to empty its caches.
void mlirLLVMTypeConverterReset(MlirLLVMTypeConverter cConverter) {
  CallbackLLVMConverter *converter = unwrap(cConverter);
  MLIRContext *context = &converter->getContext();
  const LowerToLLVMOptions options = converter->getOptions();
  const MlirTypeConverterCallbacks callbacks = converter->callbacks;
  std::destroy_at(converter);
  new (converter) CallbackLLVMConverter(context, options, callbacks);
}

MlirType mlirLLVMConvertType(MlirType type, MlirLowerToLLVMOptions options,
                             MlirTypeConverterCallbacks callbacks) {
  MLIRContext *context = unwrap(type).getContext();
  CallbackLLVMConverter converter(context, unwrapOptions(context, options), callbacks);
  converter.leftToUpstream = unwrap(type);
  return wrap(converter.convertType(unwrap(type)));
}

void mlirRewritePatternSetPopulate(MlirRewritePatternSet set, MlirStringRef name,
                                   MlirLLVMTypeConverter converter) {
  auto &patterns = *static_cast<RewritePatternSet *>(set.ptr);
  const size_t earlier = patterns.getNativePatterns().size();
  for (const Population &population : populations)
    if (population.name == unwrap(name))
      population.populate(unwrap(converter), patterns);
  for (auto &pattern : llvm::drop_begin(patterns.getNativePatterns(), earlier))
    pattern->addDebugLabels(StringRef("upstream"));
}
