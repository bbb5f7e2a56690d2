#include "core/irdl/signatures.h"

#include "capi/Registration.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/irdl/definitions.h"
#include "core/support/arena.h"
#include "core/support/map.h"
#include "mlir-c/BuiltinAttributes.h"

Signatures namedSignatures;

static Arena arena;
static Map signatures;
static Text untakenDefinitions;

/// For operands and for results: the name in today's MLIR, and the one in MLIR 19's IRDL.
static const char *const sizesNames[2][2] = {{"operandSegmentSizes", "operand_segment_sizes"},
                                             {"resultSegmentSizes", "result_segment_sizes"}};

static MlirGroups readGroups(MlirOperation list) {
  if (!list.ptr)
    return (MlirGroups){0};
  MlirAttribute names = attributeOf(list, isConstraintList(list) ? "names" : "attributeValueNames");
  bool mayVary = isNamed(list, "irdl.operands") || isNamed(list, "irdl.results");
  intptr_t count = mlirOperationGetNumOperands(list);
  MlirGroup *groups = arenaAllocate(&arena, count, sizeof *groups);
  for (intptr_t i = 0; i < count; ++i) {
    groups[i].name =
        names.ptr ? mlirStringAttrGetValue(mlirArrayAttrGetElement(names, i)) : stringRef("");
    groups[i].kind = mayVary
                         ? mlirIRDLVariadicityArrayGetElement(attributeOf(list, "variadicity"), i)
                         : MlirGroupSingle;
  }
  return (MlirGroups){groups, count, countVariable((MlirGroups){groups, count, false}) > 1};
}

/// Also describes the list to JavaScript, under the name that its op has in the dialect irdl.
static MlirGroups recordList(MlirOperation definition, const char *opName) {
  static const char *const counts[] = {"one", "optional", "many"};
  MlirGroups groups = readGroups(partOf(definition, opName));
  textFormat(&untakenDefinitions, ",\"%s\":[", opName + strlen("irdl."));
  FOR_EACH (group, groups) {
    textSeparate(&untakenDefinitions);
    textFormat(&untakenDefinitions, "{\"name\":%j,\"count\":\"%s\"}", group->name,
               counts[group->kind]);
  }
  textFormat(&untakenDefinitions, "]");
  return groups;
}

static bool hasNames(MlirGroups groups) {
  return groups.count > 0 && groups.data[0].name.length > 0;
}

void recordSignature(const MlirOpSignature *signature) {
  mapSet(&signatures, pointerKey(identifier(signature->name).ptr), (uintptr_t)signature);
  if (signature->hasNames)
    PUSH(namedSignatures, signature);
}

static void recordOperation(MlirOperation definition, MlirIdentifier name) {
  MlirOpSignature *signature = arenaAllocate(&arena, 1, sizeof *signature);
  signature->name = mlirIdentifierStr(name);
  signature->operands = recordList(definition, "irdl.operands");
  signature->results = recordList(definition, "irdl.results");
  signature->hasNames = hasNames(signature->operands) || hasNames(signature->results);
  recordList(definition, "irdl.regions");
  recordList(definition, "irdl.attributes");
  recordSignature(signature);
}

void recordSignatures(MlirOperation dialect) {
  FOR_OPERATIONS (definition, bodyOf(dialect)) {
    if (!isNamed(definition, "irdl.operation") && !definesTypeOrAttribute(definition))
      continue;
    MlirIdentifier name = qualifiedName(definition);
    textSeparate(&untakenDefinitions);
    textFormat(&untakenDefinitions, "{\"kind\":%j,\"name\":%j", nameOf(definition),
               mlirIdentifierStr(name));
    if (definesTypeOrAttribute(definition))
      recordList(definition, "irdl.parameters");
    else
      recordOperation(definition, name);
    textFormat(&untakenDefinitions, "}");
  }
}

Json labIRDLTakeDefinitions(void) {
  Text *json = resultText();
  textFormat(json, "[%S]", textRef(&untakenDefinitions));
  untakenDefinitions.count = 0;
  return textRef(json);
}

MlirOpSignature *signatureNamed(MlirIdentifier name) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a map's values are as wide as wasm's pointers.
  return (MlirOpSignature *)(uintptr_t)mapGet(&signatures, pointerKey(name.ptr));
}

size_t countVariable(MlirGroups groups) {
  size_t count = 0;
  FOR_EACH (group, groups)
    count += group->kind != MlirGroupSingle;
  return count;
}

int fixedNumberOfValues(MlirStringRef name, bool ofResults) {
  const MlirOpSignature *signature = signatureNamed(identifier(name));
  if (!signature)
    return ofResults ? mlirOperationNameGetFixedNumResults(theContext, name)
                     : mlirOperationNameGetFixedNumOperands(theContext, name);
  MlirGroups groups = groupsOf(signature, ofResults);
  return countVariable(groups) == 0 ? (int)groups.count : -1;
}

bool namesSegmentSizes(MlirStringRef name, bool ofResults) {
  return stringIs(name, sizesNames[ofResults][0]) || stringIs(name, sizesNames[ofResults][1]);
}

MlirNamedAttribute missingSegmentSizes(const MlirOpSignature *signature, bool ofResults,
                                       IdentifierList given, IntList sizes) {
  MlirGroups groups = groupsOf(signature, ofResults);
  size_t variable = countVariable(groups);
  bool allEmpty = sizes.count == 0 && variable == groups.count;
  bool needed = groups.hasSizes && (sizes.count == groups.count || allEmpty);
  FOR_EACH (name, given)
    needed = needed && !namesSegmentSizes(mlirIdentifierStr(*name), ofResults);
  if (!needed)
    return (MlirNamedAttribute){0};
  VECTOR(int32_t) all = {0};
  for (size_t i = 0; i < groups.count; ++i)
    PUSH(all, allEmpty ? 0 : sizes.data[i]);
  MlirAttribute attribute = mlirDenseI32ArrayGet(theContext, (intptr_t)all.count, all.data);
  free(all.data);
  return (MlirNamedAttribute){identifier(stringRef(sizesNames[ofResults][0])), attribute};
}

static int64_t countValues(MlirOperation op, bool ofResults) {
  return ofResults ? mlirOperationGetNumResults(op) : mlirOperationGetNumOperands(op);
}

/// Negative if the op does not say.
static int64_t sizeOfGroup(MlirOperation op, MlirGroups groups, bool ofResults, size_t index) {
  if (groups.hasSizes) {
    MlirAttribute stated = attributeOf(op, sizesNames[ofResults][0]);
    stated = stated.ptr ? stated : attributeOf(op, sizesNames[ofResults][1]);
    bool isSound = stated.ptr && mlirAttributeIsADenseI32Array(stated) &&
                   (size_t)mlirDenseArrayGetNumElements(stated) == groups.count;
    return isSound ? mlirDenseI32ArrayGetElement(stated, (intptr_t)index) : -1;
  }
  if (groups.data[index].kind == MlirGroupSingle)
    return 1;
  int64_t variable = (int64_t)countVariable(groups);
  int64_t left = countValues(op, ofResults) - ((int64_t)groups.count - variable);
  return left < 0 ? -1 : left / variable;
}

MlirValueGroup locateGroup(MlirOperation op, MlirGroups groups, bool ofResults, int index) {
  int64_t total = countValues(op, ofResults);
  MlirValueGroup group = {0};
  for (int i = 0; i <= index; ++i) {
    group.start += group.size;
    int64_t size = sizeOfGroup(op, groups, ofResults, i);
    size = size > total - group.start ? total - group.start : size;
    group.size = size < 0 ? 0 : (int)size;
  }
  return group;
}

/// The op may be one that a rewrite has left invalid. Then the list is empty.
static IntList groupSizes(MlirOperation op, MlirGroups groups, bool ofResults) {
  static VECTOR(int32_t) sizes;
  sizes.count = 0;
  int64_t sum = 0;
  FOR_EACH (group, groups) {
    int64_t size = sizeOfGroup(op, groups, ofResults, group - groups.data);
    if (size < (group->kind == MlirGroupSingle) || (size > 1 && group->kind != MlirGroupVariadic))
      return (IntList){0};
    PUSH(sizes, (int32_t)size);
    sum += size;
  }
  return (IntList){sizes.data, sum == countValues(op, ofResults) ? sizes.count : 0};
}

IntList labIRDLGetGroupSizes(MlirOperation op, bool ofResults) {
  const MlirOpSignature *signature = signatureNamed(mlirOperationGetName(op));
  return signature ? groupSizes(op, groupsOf(signature, ofResults), ofResults) : (IntList){0};
}

bool mlirHookFindGroup(MlirOperation op, bool ofResults, unsigned index, bool isRange,
                       MlirValueGroup *group) {
  const MlirOpSignature *signature = signatureNamed(mlirOperationGetName(op));
  if (!signature)
    return false;
  MlirGroups groups = groupsOf(signature, ofResults);
  // Natively a range is all that follows. That stays so where it cannot mean a declared group.
  bool meansGroup = signature->hasNames && index < groups.count &&
                    (!isRange || groups.data[index].kind != MlirGroupSingle);
  if (!meansGroup && countVariable(groups) < 2)
    return false;
  IntList sizes = groupSizes(op, groups, ofResults);
  *group = (MlirValueGroup){0, index < sizes.count ? sizes.data[index] : -1};
  for (unsigned i = 0; i < index && i < sizes.count; ++i)
    group->start += sizes.data[i];
  return true;
}

bool mlirHookPatternListsGroups(MlirStringRef opName, bool ofResults, size_t count) {
  const MlirOpSignature *signature = signatureNamed(identifier(opName));
  return signature && groupsOf(signature, ofResults).count == count &&
         countVariable(groupsOf(signature, ofResults)) > 1;
}

bool mlirHookMayHaveNoResults(MlirStringRef opName) {
  const MlirOpSignature *signature = signatureNamed(identifier(opName));
  return signature && countVariable(signature->results) == signature->results.count;
}
