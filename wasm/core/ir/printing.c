#include "core/ir/printing.h"

#include "core/boundary/exports.h"
#include "core/ir/navigation.h"
#include "core/ir/validity.h"
#include "llvm/hooks.h"

/// Numbering a module takes as long as printing it, so the numbers of valid IR are kept.
static MlirAsmState keptNames;
static MlirOperation namedModule;

void forgetValueNames(void) {
  if (keptNames.ptr)
    mlirAsmStateDestroy(keptNames);
  keptNames.ptr = NULL;
}

static MlirOpPrintingFlags flagsFor(MlirOperation op) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  if (isKnownValid(topOf(op)))
    mlirOpPrintingFlagsAssumeVerified(flags);
  return flags;
}

/// Returns false, and leaves `text` empty, if the op needs an alias after all.
static bool printWithoutAliases(MlirOperation op, MlirOpPrintingFlags flags, Text *text) {
  bool missedAlias = false;
  mlirPrinterMissedAlias = &missedAlias;
  mlirOperationPrintBuffered(op, flags, textAppend, text);
  mlirPrinterMissedAlias = NULL;
  if (missedAlias)
    text->count = 0;
  return !missedAlias;
}

MlirStringRef labOperationPrint(MlirOperation op, uint32_t switches, int32_t largeElementsLimit,
                                int32_t largeResourceLimit) {
  MlirOpPrintingFlags flags = flagsFor(op);
  if (switches & PrintGeneric)
    mlirOpPrintingFlagsPrintGenericOpForm(flags);
  if (switches & PrintLocalScope)
    mlirOpPrintingFlagsUseLocalScope(flags);
  if (switches & PrintSkipRegions)
    mlirOpPrintingFlagsSkipRegions(flags);
  if (switches & PrintValueUsers)
    mlirOpPrintingFlagsPrintValueUsers(flags);
  mlirOpPrintingFlagsEnableDebugInfo(flags, switches & (PrintDebugInfo | PrintPrettyDebugInfo),
                                     switches & PrintPrettyDebugInfo);
  if (largeElementsLimit >= 0)
    mlirOpPrintingFlagsElideLargeElementsAttrs(flags, largeElementsLimit);
  if (largeResourceLimit >= 0)
    mlirOpPrintingFlagsElideLargeResourceString(flags, largeResourceLimit);
  Text *text = resultText();
  bool aliasesAreUnlikely =
      !(switches & (PrintDebugInfo | PrintPrettyDebugInfo | PrintLocalScope)) && isKnownValid(op) &&
      !mlirOperationGetBlock(op).ptr;
  if (!aliasesAreUnlikely || !printWithoutAliases(op, flags, text))
    mlirOperationPrintBuffered(op, flags, textAppend, text);
  mlirOpPrintingFlagsDestroy(flags);
  return textRef(text);
}

MlirStringRef labValueGetName(MlirValue value) {
  MlirOperation top = topOf(ownerOfValue(value));
  if (!top.ptr)
    return stringRef("<<argument of a replaced block>>");
  bool keeps = isKnownValid(top);
  if (top.ptr != namedModule.ptr)
    forgetValueNames();
  namedModule = top;
  MlirAsmState names = keeps ? keptNames : (MlirAsmState){NULL};
  if (!names.ptr) {
    MlirOpPrintingFlags flags = flagsFor(top);
    names = mlirAsmStateCreateForOperation(top, flags);
    mlirOpPrintingFlagsDestroy(flags);
  }
  Text *text = resultText();
  mlirValuePrintAsOperand(value, names, textAppend, text);
  if (keeps)
    keptNames = names;
  else
    mlirAsmStateDestroy(names);
  return textRef(text);
}

MlirStringRef labBlockPrint(MlirBlock block) {
  Text *text = resultText();
  mlirBlockPrint(block, textAppend, text);
  return textRef(text);
}
