#include "core/machine/refusals.h"

#include "capi/Builtin.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/machine/machine.h"
#include "core/syntax/tokens.h"
#include "mlir-c/BuiltinTypes.h"

bool isWithoutEffect(MlirOperation op) {
  static const char hints[] =
      "llvm.fence llvm.intr.dbg.declare llvm.intr.dbg.label llvm.intr.dbg.value "
      "llvm.intr.experimental.noalias.scope.decl llvm.intr.lifetime.end llvm.intr.lifetime.start "
      "llvm.intr.prefetch llvm.intr.vaend llvm.intr.var.annotation";
  return listHas(stringRef(hints), ' ', nameOf(op));
}

void explainUnfitType(Text *text, MlirType type) {
  MlirType element = mlirTypeIsAShaped(type) ? mlirShapedTypeGetElementType(type) : type;
  if (mlirTypeIsADynamic(element))
    textFormat(text,
               "nothing says how a value of %T is held; give the type a 'representation' hook, or "
               "lower it first",
               element);
  else
    textFormat(text, "values of the type %T are not supported", type);
}

static MlirType firstUnfitType(Image *image, MlirOperation op) {
  intptr_t operands = mlirOperationGetNumOperands(op);
  for (intptr_t i = 0; i < operands + mlirOperationGetNumResults(op); ++i) {
    MlirType type = mlirValueGetType(i < operands ? mlirOperationGetOperand(op, i)
                                                  : mlirOperationGetResult(op, i - operands));
    if (!mlirTypeIsATensor(type) && !formOf(&image->forms, type))
      return type;
  }
  return (MlirType){NULL};
}

static void refuse(Machine *machine, Instruction *instruction, Cell *registers) {
  (void)registers;
  MlirOperation op = instruction->op;
  MlirType unfit = firstUnfitType(machine->image, op);
  Text reason = {0};
  if (!mlirContextIsRegisteredOperation(theContext, nameOf(op)))
    textFormat(&reason, "%O cannot be run: no dialect defines it", op);
  else if (unfit.ptr) {
    textFormat(&reason, "this cannot be run: ");
    explainUnfitType(&reason, unfit);
  } else if (instruction->from && instruction->from->kind == FormFloat &&
             instruction->from->width > 64)
    textFormat(&reason, "this cannot be run: arithmetic on %T is not supported",
               instruction->from->type);
  else if (instruction->lacksRegisters && stringStartsWith(nameOf(op), "llvm."))
    textFormat(&reason,
               "this cannot be run: its values, or all those of its function, are too large");
  else if (stringStartsWith(nameOf(op), "llvm."))
    textFormat(&reason, "%O cannot be run: it is not supported, or not with these operands", op);
  else
    textFormat(&reason, "%O cannot be run: none of MLIR's passes lowers it as it is here", op);
  endRun(machine, EndedUnsupported, CODE("cannot-run"), "%S", textRef(&reason));
  free(reason.data);
}

static void passOver(Machine *machine, Instruction *instruction, Cell *registers) {
  (void)machine, (void)instruction, (void)registers;
}

/// A cast that a lowering has left before an op that it could not take: that op is to be blamed.
static bool leadsToUnloweredOp(MlirOperation op) {
  if (!isNamed(op, "builtin.unrealized_conversion_cast") && !isNamed(op, "bufferization.to_tensor"))
    return false;
  bool isHarmless = true;
  FOR_RESULTS (result, op)
    isHarmless &= !mlirValueGetFirstUse(result).ptr || !plainFormOf(mlirValueGetType(result));
  return isHarmless;
}

Handler refusalOf(MlirOperation op) { return leadsToUnloweredOp(op) ? passOver : refuse; }
