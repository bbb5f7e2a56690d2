#include "core/patterns/pattern_warnings.h"

#include "capi/Registration.h"
#include "core/boundary/diagnostics.h"
#include "core/ir/context.h"
#include "core/ir/pdl_values.h"
#include "core/irdl/signatures.h"
#include "core/patterns/pattern_module.h"
#include "core/syntax/suggestions.h"
#include "mlir-c/BuiltinAttributes.h"

bool warnIfOperationIsUnknown(const Pattern *pattern, MlirStringRef name, MlirLocation place) {
  if (operationNameIsAllowed(name))
    return false;
  Text why = {0};
  describeUnknownOperation(&why, name);
  reportWarning(CODE_WITH("pattern-names-unknown-op", {"pattern", mlirIdentifierStr(pattern->name)},
                          {"op", name}),
                place, "pattern '%S' can never match: %S", mlirIdentifierStr(pattern->name),
                textRef(&why));
  free(why.data);
  return true;
}

/// Returns how many operands or results a `pdl.operation` asks for, or -1 if a range leaves it
/// open.
static int countAsked(MlirOperation op, MlirPDLValueKind single, MlirPDLValueKind range) {
  int count = 0;
  FOR_OPERANDS (operand, op) {
    MlirAttribute types = attributeOf(definingOperation(operand), "constantTypes");
    if (pdlKindOf(operand) == range && !types.ptr)
      return -1;
    if (pdlKindOf(operand) == range)
      count += (int)mlirArrayAttrGetNumElements(types);
    count += pdlKindOf(operand) == single;
  }
  return count;
}

static bool alwaysHasResults(MlirStringRef name) {
  const MlirOpSignature *signature = signatureNamed(identifier(name));
  return signature && countVariable(signature->results) < signature->results.count;
}

static bool usesSingleResult(MlirOperation op) {
  FOR_USES (use, mlirOperationGetResult(op, 0))
    if (isNamed(mlirOpOperandGetOwner(use), "pdl.result"))
      return true;
  return false;
}

static void warnOfCounts(const Pattern *pattern, MlirOperation op, MlirStringRef name) {
  MlirStringRef patternName = mlirIdentifierStr(pattern->name);
  int results = countAsked(op, MlirPDLValueType, MlirPDLValueTypeRange);
  int operands = countAsked(op, MlirPDLValueValue, MlirPDLValueValueRange);
  int fixedResults = fixedNumberOfValues(name, true);
  int fixedOperands = fixedNumberOfValues(name, false);

  if (results == 0 && (fixedResults > 0 || alwaysHasResults(name) || usesSingleResult(op)))
    reportWarning(CODE_WITH("pattern-never-matches", {"pattern", patternName}), placeOf(op),
                  "pattern '%S' can never match: with no result types it asks for a "
                  "'%S' that has no results; list them, as in `-> (%%t : !pdl.type)`",
                  patternName, name);
  else if (results >= 0 && fixedResults >= 0 && results != fixedResults)
    reportWarning(CODE_WITH("pattern-never-matches", {"pattern", patternName}), placeOf(op),
                  "pattern '%S' can never match: it asks for %n, but '%S' has %d", patternName,
                  results, "result", name, fixedResults);
  if (operands >= 0 && fixedOperands >= 0 && operands != fixedOperands)
    reportWarning(CODE_WITH("pattern-never-matches", {"pattern", patternName}), placeOf(op),
                  "pattern '%S' can never match: it asks for %n, but '%S' has %d", patternName,
                  operands, "operand", name, fixedOperands);
}

/// Without segment sizes, a range stands for all the operands from its position to the end.
static void warnOfGreedyRange(const Pattern *pattern, MlirOperation op, MlirStringRef name) {
  MlirOperation range = NO_OPERATION;
  FOR_OPERANDS (operand, op) {
    MlirPDLValueKind kind = pdlKindOf(operand);
    if (range.ptr && (kind == MlirPDLValueValue || kind == MlirPDLValueValueRange)) {
      reportWarning(CODE("greedy-range"), placeOf(range),
                    "pattern '%S' is unlikely to match: the results of this op are "
                    "used as a range, which takes in the later operands of '%S' too; pick one "
                    "result (in PDLL, add `.0`), or include the op's .td file",
                    mlirIdentifierStr(pattern->name), name);
      return;
    }
    if (kind == MlirPDLValueValueRange && isNamed(definingOperation(operand), "pdl.results"))
      range = definingOperation(operand);
  }
}

/// Returns whether the ranges among the operands or results of `op` stand for groups of an IRDL op.
static bool checkGroups(const Pattern *pattern, MlirOperation op, bool ofResults) {
  const MlirOpSignature *signature = signatureNamed(identifier(pdlOperationName(op)));
  size_t listed = 0;
  size_t ranges = 0;
  FOR_OPERANDS (operand, op) {
    MlirPDLValueKind kind = pdlKindOf(operand);
    listed += kind == (ofResults ? MlirPDLValueType : MlirPDLValueValue);
    ranges += kind == (ofResults ? MlirPDLValueTypeRange : MlirPDLValueValueRange);
  }
  listed += ranges;
  if (!signature || ranges == 0 || listed == 1)
    return false;
  MlirGroups groups = groupsOf(signature, ofResults);
  size_t variable = countVariable(groups);
  if (variable == 0 || (variable == 1 && groups.data[groups.count - 1].kind != MlirGroupSingle))
    return false;

  MlirStringRef patternName = mlirIdentifierStr(pattern->name);
  const char *noun = ofResults ? "result" : "operand";
  bool bindsGroups = variable > 1 || signature->hasNames;
  if (bindsGroups && listed != groups.count)
    reportWarning(CODE("wrong-group-count"), placeOf(op),
                  "pattern '%S' lists %n with a range among them, so each stands for a group, but "
                  "'%S' has %d groups; list one for each",
                  patternName, (int)listed, noun, signature->name, (int)groups.count);
  if (!bindsGroups && listed == groups.count)
    reportWarning(CODE("greedy-range"), placeOf(op),
                  "in pattern '%S' a range takes in the later %ss of '%S' too; name the groups in "
                  "its irdl.%ss, and it stands for its own group alone",
                  patternName, noun, signature->name, noun);
  return bindsGroups;
}

static bool hasSeveralRoots(const Pattern *pattern) {
  for (int i = 0; i < pattern->plan.numPositions; ++i)
    if (pattern->plan.positions[i].kind == MlirPDLPositionForEach)
      return true;
  return false;
}

/// Upstream compares the uses of other handles with each other, but looks only at the first of
/// these.
static void warnOfUncheckedReuse(const Pattern *pattern, MlirOperation op) {
  bool isResult = isNamed(op, "pdl.result") || isNamed(op, "pdl.results");
  if (!(isResult && !hasSeveralRoots(pattern)) && !isNamed(op, "pdl.types"))
    return;
  int uses = 0;
  FOR_USES (use, mlirOperationGetResult(op, 0)) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    uses += mlirOperationGetBlock(user).ptr == mlirOperationGetBlock(op).ptr && !pdlIsCall(user);
  }
  if (uses > 1)
    reportWarning(CODE_WITH("pattern-matches-more", {"pattern", mlirIdentifierStr(pattern->name)}),
                  placeOf(op),
                  "pattern '%S' matches more than it says: MLIR 19 checks only the "
                  "first use of this %s; %s",
                  mlirIdentifierStr(pattern->name), isResult ? "result" : "range of types",
                  isResult ? "take the result anew for each use (`result 0 of`, or `.0`)"
                           : "use single types, or compare them in a constraint");
}

void warnOfPattern(const Pattern *pattern) {
  FOR_OPERATIONS (op, bodyOf(pattern->definition)) {
    warnOfUncheckedReuse(pattern, op);
    MlirStringRef name = pdlOperationName(op);
    if (!name.data || warnIfOperationIsUnknown(pattern, name, placeOf(op)))
      continue;
    warnOfCounts(pattern, op, name);
    checkGroups(pattern, op, true);
    if (!checkGroups(pattern, op, false) && !mlirOperationNameHasOperandSegments(theContext, name))
      warnOfGreedyRange(pattern, op, name);
  }
}
