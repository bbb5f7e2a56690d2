#include "core/guards/cycles.h"

#include "core/ir/navigation.h"
#include "core/support/map.h"

bool usesOwnResult(MlirOperation op) {
  FOR_OPERANDS (operand, op)
    if (definingOperation(operand).ptr == op.ptr)
      return true;
  return false;
}

enum { PATTERN_REACH = 3, MOST_OPERANDS_SEARCHED = 100 };

static bool isBehind(MlirOperation sought, MlirOperation user, int reach, int *operandsLeft) {
  FOR_OPERANDS (operand, user) {
    if (--*operandsLeft < 0)
      return false;
    MlirOperation producer = definingOperation(operand);
    if (producer.ptr == sought.ptr ||
        (producer.ptr && reach > 1 && isBehind(sought, producer, reach - 1, operandsLeft)))
      return true;
  }
  return false;
}

bool feedsItselfClosely(MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  // Most ops stand here, where each value is defined before it is used.
  if (isNamed(parent, "func.func") && bodyOf(parent).ptr == mlirOperationGetBlock(op).ptr)
    return false;
  int operandsLeft = MOST_OPERANDS_SEARCHED;
  return isBehind(op, op, PATTERN_REACH, &operandsLeft);
}

typedef enum Mark { Unseen, OnPath, Done } Mark;

typedef struct Visit {
  MlirOperation op;
  intptr_t nextOperand;
} Visit;

// A chain can be longer than the stack is deep.
bool leadsIntoCycle(MlirOperation op, const char *prefix) {
  static VECTOR(Visit) path;
  Map marks = {0};
  path.count = 0;
  PUSH(path, (Visit){op, 0});
  bool found = false;
  while (!found && path.count > 0) {
    Visit *visit = &path.data[path.count - 1];
    if (visit->nextOperand == mlirOperationGetNumOperands(visit->op)) {
      if (--path.count > 0)
        mapSet(&marks, pointerKey(visit->op.ptr), Done);
      continue;
    }
    MlirOperation next =
        definingOperation(mlirOperationGetOperand(visit->op, visit->nextOperand++));
    if (!next.ptr || !stringStartsWith(nameOf(next), prefix))
      continue;
    Mark mark = mapGet(&marks, pointerKey(next.ptr));
    found = mark == OnPath;
    if (mark == Unseen) {
      mapSet(&marks, pointerKey(next.ptr), OnPath);
      PUSH(path, (Visit){next, 0});
    }
  }
  mapClear(&marks);
  return found;
}
