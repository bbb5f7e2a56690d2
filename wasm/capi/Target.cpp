#include "Target.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Target/LLVMIR/TypeToLLVM.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/Support/Error.h"
#include "llvm/TargetParser/Triple.h"

using llvm::Triple;

namespace {

/// It is never destroyed, since its destructor would link most of LLVM IR.
llvm::LLVMContext &sharedContext() {
  static auto *const context = new llvm::LLVMContext();
  return *context;
}

struct TranslatingLayout {
  explicit TranslatingLayout(const llvm::DataLayout &layout) : layout(layout) {}

  llvm::DataLayout layout;
  mlir::LLVM::TypeToLLVMIRTranslator translator{sharedContext()};
};

} // namespace

DEFINE_C_API_PTR_METHODS(MlirLLVMDataLayout, TranslatingLayout)

static bool isPlaceholder(llvm::StringRef word) {
  return word.empty() || word == "unknown" || word == "none" || word == "elf";
}

MlirLLVMTriple mlirLLVMTripleParse(MlirStringRef text) {
  const Triple triple(Triple::normalize(unwrap(text)));
  // Anyone may be a vendor, but a misspelt system is taken for one too.
  const bool hasUnknownVendor =
      triple.getVendor() == Triple::UnknownVendor && !isPlaceholder(triple.getVendorName());
  const bool hasUnknownSystem = triple.getOS() == Triple::UnknownOS &&
                                (hasUnknownVendor || !isPlaceholder(triple.getOSName()));
  const bool hasUnknownEnvironment = triple.getEnvironment() == Triple::UnknownEnvironment &&
                                     !isPlaceholder(triple.getEnvironmentName());
  const Triple plain(triple.getArchName(), triple.getVendorName(), triple.getOSName());
  return {wrap(Triple::getArchTypeName(triple.getArch())),
          wrap(Triple::getOSTypeName(triple.getOS())),
          wrap(Triple::getEnvironmentTypeName(triple.getEnvironment())),
          wrap(Triple::getObjectFormatTypeName(triple.getObjectFormat())),
          hasUnknownSystem || hasUnknownEnvironment,
          triple.getObjectFormat() != plain.getObjectFormat()};
}

MlirLLVMDataLayout mlirLLVMDataLayoutParse(MlirStringRef text, MlirStringCallback onError,
                                           void *userData) {
  // Upstream reads one character past a final "F", so it gets a terminated copy.
  llvm::Expected<llvm::DataLayout> parsed = llvm::DataLayout::parse(unwrap(text).str());
  if (parsed)
    return wrap(new TranslatingLayout(*parsed));
  const std::string reason = llvm::toString(parsed.takeError());
  onError(wrap(reason), userData);
  return {nullptr};
}

void mlirLLVMDataLayoutDestroy(MlirLLVMDataLayout layout) { delete unwrap(layout); }

unsigned mlirLLVMDataLayoutGetPointerWidth(MlirLLVMDataLayout layout) {
  return unwrap(layout)->layout.getPointerSizeInBits();
}

static llvm::Type *translate(MlirLLVMDataLayout layout, MlirType type) {
  return unwrap(layout)->translator.translateType(unwrap(type));
}

uint64_t mlirLLVMDataLayoutGetAllocSize(MlirLLVMDataLayout layout, MlirType type) {
  return unwrap(layout)->layout.getTypeAllocSize(translate(layout, type)).getFixedValue();
}

uint64_t mlirLLVMDataLayoutGetABIAlignment(MlirLLVMDataLayout layout, MlirType type) {
  return unwrap(layout)->layout.getABITypeAlign(translate(layout, type)).value();
}

uint64_t mlirLLVMDataLayoutGetFieldOffset(MlirLLVMDataLayout layout, MlirType structType,
                                          unsigned field) {
  auto *translated = llvm::cast<llvm::StructType>(translate(layout, structType));
  const llvm::StructLayout *fields = unwrap(layout)->layout.getStructLayout(translated);
  return fields->getElementOffset(field).getFixedValue();
}
