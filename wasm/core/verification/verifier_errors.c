#include "core/verification/verifier_errors.h"

#include "core/boundary/diagnostics.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/irdl/terminators.h"
#include "core/syntax/op_facts.h"
#include "core/syntax/op_names.h"
#include "core/syntax/suggestions.h"
#include "core/syntax/tokens.h"

static bool isAtError(MlirOperation op) {
  return mlirOperationGetLocation(op).ptr == placeOfLastError().ptr;
}

/// The error stands at the terminator or at its parent, whichever upstream looks at first.
static bool describeWrongTerminator(Text *text, MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  if (!parent.ptr || !isTerminatorName(nameOf(op)) || !(isAtError(op) || isAtError(parent)))
    return false;
  const OpFacts *facts = factsOf(nameOf(parent));
  if (!facts || !*facts->terminators || listHas(stringRef(facts->terminators), ' ', nameOf(op)))
    return false;
  textFormat(text, "a region of %O ends with ", parent);
  appendChoices(text, facts->terminators);
  textFormat(text, ", not with %O", op);
  return true;
}

static bool describeUnknown(Text *text, MlirOperation op) {
  return isAtError(op) && !operationNameIsAllowed(nameOf(op)) &&
         (describeForeignOperation(text, nameOf(op)) ||
          suggestOperations(text, nameOf(op), FARTHEST_TYPO));
}

void explainVerifierError(MlirOperation root) {
  Operations ops = collectOperations(root, MlirWalkPreOrder);
  Text note = {0};
  FOR_EACH (op, ops)
    if (describeWrongTerminator(&note, *op) || describeUnknown(&note, *op)) {
      reportNote(isAtError(*op) ? NO_LOCATION : placeOf(*op), "%S", textRef(&note));
      break;
    }
  note.count = 0;
  if (describeIRDLTerminator(&note, root, placeOfLastError()))
    reportNote(NO_LOCATION, "%S", textRef(&note));
  free(note.data);
  free(ops.data);
}
