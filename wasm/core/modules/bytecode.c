// MLIR's bytecode. Upstream's writer assumes valid IR, and its reader sound bytes.

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/nesting.h"
#include "core/ir/outside_users.h"
#include "core/modules/modules.h"
#include "core/verification/verification.h"

/// The reader finds a resource by its address, which assumes a file mapped at the start of a page.
enum { PAGE_SIZE = 4096 };

static Bytes writeBytecode(MlirOperation op, int32_t version) {
  MlirBytecodeWriterConfig config = mlirBytecodeWriterConfigCreate();
  if (version >= 0)
    mlirBytecodeWriterConfigDesiredEmitVersion(config, version);
  Text *bytes = resultText();
  if (mlirLogicalResultIsFailure(
          mlirOperationWriteBytecodeWithConfig(op, config, textAppend, bytes)) &&
      !errorIsPending())
    reportError(CODE("cannot-write-bytecode"), placeOf(op),
                "cannot write %O as bytecode of version %d", op, version);
  mlirBytecodeWriterConfigDestroy(config);
  return bytesOf(bytes);
}

Bytes labOperationWriteBytecode(MlirOperation op, int32_t version) {
  if (mlirOperationGetParentOperation(op).ptr && !isSelfContained(op))
    reportError(CODE("cannot-write-bytecode"), placeOf(op),
                "cannot write %O as bytecode: it uses, or is used by, ops outside it; write the "
                "function or the module around it",
                op);
  else if (ensureValid(op))
    return writeBytecode(op, version);
  return (Bytes){0};
}

static MlirOperation readBytecode(Bytes bytecode, MlirStringRef sourceName) {
  char *aligned = aligned_alloc(PAGE_SIZE, ((bytecode.count / PAGE_SIZE) + 1) * PAGE_SIZE);
  memcpy(aligned, bytecode.data, bytecode.count);
  MlirOperation module = readModule(mlirStringRefCreate(aligned, bytecode.count), sourceName);
  free(aligned);
  return module;
}

MlirOperation labModuleReadBytecode(Bytes bytecode, MlirStringRef sourceName) {
  MlirOperation module = readBytecode(bytecode, sourceName);
  if (module.ptr)
    ensureValid(module);
  return adoptModule(module);
}

/// The reader builds types and attributes without checking them, and the parser does check.
static bool checkReadsAsText(MlirOperation module, MlirStringRef sourceName) {
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
  Text *text = resultText();
  mlirOperationPrintWithFlags(module, flags, textAppend, text);
  mlirOpPrintingFlagsDestroy(flags);
  PUSH(*text, '\0');

  Finding finding;
  beginFinding(&finding);
  MlirStringRef printed = mlirStringRefCreate(text->data, text->count - 1);
  if (checkNesting(printed, sourceName))
    readModule(printed, sourceName);
  endFinding(&finding);
  return !finding.found ||
         reportError(CODE("invalid-bytecode"),
                     mlirLocationFileLineColGet(theContext, sourceName, 0, 0),
                     "this bytecode holds IR that cannot be read: %S", textRef(&finding.message));
}

/// Frees nothing: the instance is dropped afterwards.
Bytes labBytecodeRewrite(Bytes bytecode, MlirStringRef sourceName) {
  MlirOperation module = readBytecode(bytecode, sourceName);
  bool isSound = module.ptr && checkReadsAsText(module, sourceName) && ensureValid(module);
  return isSound ? writeBytecode(module, -1) : (Bytes){0};
}
