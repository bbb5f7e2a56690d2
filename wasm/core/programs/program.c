#include "core/programs/program.h"

#include "core/boundary/diagnostics.h"
#include "core/ir/context.h"
#include "core/ir/origins.h"
#include "core/programs/hook_calls.h"
#include "core/programs/lowering.h"
#include "core/programs/own_ops.h"
#include "core/programs/representations.h"
#include "core/syntax/tokens.h"
#include "mlir-c/BuiltinAttributes.h"

static Operations findNeeded(const Scope *scope, MlirOperation function, const Variables *kept) {
  Names names = {0};
  PUSH(names, symbolNameOf(function));
  for (size_t i = 0; kept && i < kept->count; ++i)
    PUSH(names, kept->data[i].name);
  return collectReached(scope, names);
}

static MlirOperation emptyModuleLike(MlirOperation original) {
  static const char *const layoutNames[] = {"dlti.dl_spec", "llvm.data_layout",
                                            "llvm.target_triple"};
  MlirOperation module = mlirModuleGetOperation(mlirModuleCreateEmpty(placeOf(original)));
  for (size_t i = 0; i < sizeof layoutNames / sizeof *layoutNames; ++i)
    for (MlirOperation scope = original; scope.ptr && !attributeOf(module, layoutNames[i]).ptr;
         scope = mlirOperationGetParentOperation(scope))
      if (attributeOf(scope, layoutNames[i]).ptr)
        mlirOperationSetDiscardableAttributeByName(module, stringRef(layoutNames[i]),
                                                   attributeOf(scope, layoutNames[i]));
  return module;
}

static void noteMemory(Program *program, const Scope *scope, MlirOperation op) {
  MlirStringRef callee = calledNameOf(op);
  bool callsAllocator = (stringContains(callee, "alloc") || stringContains(callee, "Alloc")) &&
                        !bodyOf(symbolIn(scope, identifier(callee))).ptr;
  if (callsAllocator ||
      listHas(stringRef("memref.alloc memref.realloc bufferization.clone"), ' ', nameOf(op)))
    mapSet(&program->allocations, pointerKey(mlirOperationGetLocation(op).ptr), 1);
  bool isMemref = isNamed(op, "memref.global");
  if ((isMemref || isNamed(op, "llvm.mlir.global")) && !attributeOf(op, "constant").ptr)
    PUSH(program->variables,
         (Variable){symbolNameOf(op),
                    mlirTypeAttrGetValue(attributeOf(op, isMemref ? "type" : "global_type"))});
}

/// An error must have a line, also where the op says `loc(unknown)`.
static void keepPlace(MlirOperation original, MlirOperation copy) {
  MlirStringRef file;
  unsigned line = 0;
  unsigned column = 0;
  if (!mlirLocationFindFileLineCol(mlirOperationGetLocation(original), &file, &line, &column))
    mlirOperationSetLocation(copy, originOfOperation(original));
}

/// Returns each op of the copy after those inside it, with its original.
static OpPairs copyInto(Program *program, const Scope *scope, const Variables *kept) {
  OpPairs pairs = {0};
  Operations needed = findNeeded(scope, program->function, kept);
  FOR_EACH (original, needed) {
    MlirOperation copy = mlirOperationClone(*original);
    mlirBlockAppendOwnedOperation(bodyOf(program->module), copy);
    Operations originals = collectOperations(*original, MlirWalkPostOrder);
    Operations copies = collectOperations(copy, MlirWalkPostOrder);
    for (size_t i = 0; i < copies.count; ++i) {
      PUSH(pairs, (OpPair){originals.data[i], copies.data[i]});
      keepPlace(originals.data[i], copies.data[i]);
      noteMemory(program, scope, copies.data[i]);
    }
    free(originals.data);
    free(copies.data);
  }
  free(needed.data);
  return pairs;
}

static void prepare(Program *program, const Scope *scope, const Variables *kept) {
  OpPairs pairs = copyInto(program, scope, kept);
  HookSites sites = {0};
  program->type = representedTypeOf(program->function);
  if (representTypesIn(program->module)) {
    addTraitsOf(program->module, &program->traits);
    replaceOwnOps(program->module, pairs, &sites, &program->arena);
    if (lowerForMachine(&program->module))
      program->image = imageCreate(program->module);
  }
  if (program->image) {
    program->entry =
        symbolNamed(program->image, mlirIdentifierStr(symbolNameOf(program->function)));
    FOR_EACH (site, sites)
      bindHookSite(program->image, *site);
    addTraitsOf(program->module, &program->traits);
    // JavaScript computes in doubles, whatever the op's type.
    program->traits.isUnordered |= sites.count > 0;
  }
  free(sites.data);
  free(pairs.data);
}

Program *programCreate(const Scope *scope, MlirOperation function, const Variables *kept) {
  Program *program = calloc(1, sizeof *program);
  program->function = function;
  program->module = emptyModuleLike(scope->module);
  Finding finding;
  beginFinding(&finding);
  prepare(program, scope, kept);
  endFinding(&finding);
  if (program->image && (finding.found || errorIsPending())) {
    imageDestroy(program->image);
    program->image = NULL;
  }
  program->obstacle = finding.message;
  program->placeOfObstacle = finding.found ? finding.location : placeOf(function);
  if (!program->image && program->obstacle.count == 0)
    textFormat(&program->obstacle, "one of MLIR's passes fails, and does not say why");
  return program;
}

void programDestroy(Program *program) {
  if (program->image)
    imageDestroy(program->image);
  mlirOperationDestroy(program->module);
  mapClear(&program->allocations);
  free(program->variables.data);
  free(program->obstacle.data);
  arenaDestroy(&program->arena);
  free(program);
}
