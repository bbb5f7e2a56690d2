#include "core/trace/node_texts.h"

#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/trace/nodes.h"
#include "core/trace/stable_names.h"
#include "llvm/hooks.h"

static Text text;

/// An op that is printed alone is spelt as it would be in a module. But inside a function MLIR
/// leaves out the dialect of `func.return`, and not that of `builtin.module`.
static void appendAsInParent(MlirOperation op, MlirStringRef printed) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  MlirStringRef name = nameOf(op);
  MlirStringRef dialect = dialectOfName(name);
  size_t prefix = dialect.length + 1;
  const char *start = printed.data;
  if (mlirOperationGetNumResults(op) > 0)
    start = (const char *)memchr(printed.data, '=', printed.length) + 2;
  size_t rest = printed.length - (start - printed.data);

  bool isDefault =
      !parent.ptr || mlirStringRefEqual(mlirOperationGetDefaultDialect(parent), dialect);
  bool lacksDialect = !isDefault && *start != '"' && stringIs(dialect, "builtin");

  if (!parent.ptr || !isDefault || prefix >= name.length ||
      memchr(name.data + prefix, '.', name.length - prefix) || rest < name.length ||
      memcmp(start, name.data, name.length) != 0)
    prefix = 0;
  if (prefix == 0 && !lacksDialect) {
    textAppend(printed, &text);
    return;
  }
  textFormat(&text, "%S%s%S", mlirStringRefCreate(printed.data, start - printed.data),
             lacksDialect ? "builtin." : "", mlirStringRefCreate(start + prefix, rest - prefix));
}

MlirStringRef textOfOperation(MlirOutlinePrinter printer, MlirOperation op) {
  text.count = 0;
  FOR_OPERANDS (operand, op) {
    if (operandIndex > 0)
      PUSH(text, ' ');
    textAppendNumber(&text, nodeOfSource(operand));
  }
  PUSH(text, ';');
  for (intptr_t i = 0; i < mlirOperationGetNumSuccessors(op); ++i) {
    MlirBlock successor = mlirOperationGetSuccessor(op, i);
    textFormat(&text, i > 0 ? " %d" : "%d", successor.ptr ? nodeOf(successor.ptr) : 0);
  }
  PUSH(text, ';');
  // An unregistered op can have any name.
  size_t nameStart = text.count;
  textAppend(nameOf(op), &text);
  for (char *at = text.data + nameStart, *end = text.data + text.count; at < end; ++at)
    if (*at == '\n')
      *at = ' ';
  PUSH(text, '\n');
  appendAsInParent(op, mlirOutlinePrinterPrint(printer, op, mayBeInvalid(op)));
  return textRef(&text);
}

MlirStringRef textOfBlock(MlirBlock block) {
  MlirBlock next = mlirBlockGetNextInRegion(block);
  MlirStringRef name = mlirHookOutlineBlockName(block);
  text.count = 0;
  PUSH(text, ';');
  if (next.ptr)
    textFormat(&text, "%d", nodeOf(next.ptr));
  textFormat(&text, ";%S\n%S", name, name);
  FOR_ARGUMENTS (argument, block) {
    textFormat(&text, argumentIndex > 0 ? ", %S: " : "(%S: ", stableValueName(argument, false));
    mlirTypePrint(mlirValueGetType(argument), textAppend, &text);
  }
  textFormat(&text, mlirBlockGetNumArguments(block) > 0 ? "):" : ":");
  return textRef(&text);
}

MlirStringRef textOfArgument(MlirValue argument) {
  text.count = 0;
  textFormat(&text, ";;%S", stableValueName(argument, false));
  return textRef(&text);
}
