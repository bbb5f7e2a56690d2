// PDLL as C++, with warnings for what mlir-pdll would not take.

#include "capi/PDL.h"
#include "capi/Tool.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/includes.h"
#include "core/ir/navigation.h"
#include "core/irdl/signatures.h"

static Text cpp;

static void generate(const void *syntaxTree, MlirOperation patterns) {
  cpp.count = 0;
  mlirToolGeneratePDLLCpp(syntaxTree, patterns, textAppend, &cpp);
}

static bool needsNoWarning(MlirOperation op) {
  (void)op;
  return true;
}

/// The first compilation has said all that there is to say of the source.
static MlirOperation compileQuietly(MlirStringRef source, MlirStringRef sourceName,
                                    size_t numSignatures, Finding *finding) {
  beginIncludes(true);
  beginFinding(finding);
  MlirOperation patterns = mlirPDLLCompile(theContext, source, sourceName, namedSignatures.data,
                                           numSignatures, needsNoWarning, generate);
  endFinding(finding);
  return patterns;
}

static void warnOfLiteral(MlirOperation op, MlirStringRef dialect) {
  reportWarning(CODE("native-tools-refuse"), placeOf(op),
                "mlir-pdll does not have the dialect '%S', and crashes on this literal", dialect);
  reportNote(NO_LOCATION,
             "the C++ works where that dialect is loaded before the patterns are added; to go on "
             "using mlir-pdll, test or build this in a native constraint or rewrite");
}

MlirStringRef labToolCompilePDLL(MlirStringRef source, MlirStringRef sourceName) {
  Finding native;
  MlirOperation patterns = compileQuietly(source, sourceName, 0, &native);
  if (!patterns.ptr) {
    Finding own;
    patterns = compileQuietly(source, sourceName, namedSignatures.count, &own);
    free(own.message.data);
    reportWarning(CODE("native-tools-refuse"), native.location, "mlir-pdll refuses this: %S",
                  textRef(&native.message));
    reportNote(NO_LOCATION, "it knows the operands and results of an op only from a .td file that "
                            "the patterns include");
  }
  free(native.message.data);
  if (!patterns.ptr) {
    reportError(CODE("mlir-pdll"), native.location, "this PDLL does not compile a second time");
    return stringRef("");
  }
  mlirToolForEachForeignLiteral(patterns, warnOfLiteral);
  mlirOperationDestroy(patterns);
  return textRef(&cpp);
}
