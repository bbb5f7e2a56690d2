// Interface models and passes that are written in JavaScript.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_INTERFACES_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_INTERFACES_H

#include "core/boundary/types.h"

/// `kind` is a SubjectKind. `interfaceId` is a MlirModelledInterface, or -1 for a user's own, which
/// has no `methods`. Returns the model's number.
int32_t labModelAdd(int32_t kind, MlirIdentifier subject, MlirIdentifier interfaceName,
                    int32_t interfaceId, IdentifierList methodNames, IntList methods);
bool labModelIsAttached(int32_t model);

/// Only for a running model. `values` holds the value that the effect is on, if there is one.
void labModelReturnEffect(int32_t kind, ValueList values);
void labModelReturnTypes(TypeList types);
void labModelReturnNumber(double number);
void labModelReturnReason(MlirStringRef reason);
double labModelAskLayout(int32_t property, MlirType type);

/// Ask MLIR itself. Each effect is two numbers: its kind, and the handle of its value or 0.
bool labOperationNameImplements(MlirStringRef name, int32_t interfaceId);
IntList labOperationGetEffects(MlirOperation op);
int32_t labOperationGetSpeculatability(MlirOperation op);

bool labPassIsBundled(MlirStringRef name);

/// A pipeline is `elements` nested under the op `anchor`; `hostPasses` names the passes that
/// JavaScript has, and `hostDefaults` gives each a dictionary of its options' defaults. Running it
/// returns whether it converged.
MlirStringRef labPipelinePrint(MlirStringRef anchor, MlirStringRef elements,
                               IdentifierList hostPasses, AttributeList hostDefaults);

/// Returns the op to which a bundled pass is restricted, or nothing.
MlirStringRef labPassGetRestriction(MlirStringRef name);

/// Both callbacks get the op and the pass's name. `watcher` may be 0. Before those two it gets
/// "before", "after" or "failed". After them `runner` gets a dictionary of the options.
bool labPipelineRun(MlirStringRef anchor, MlirStringRef elements, IdentifierList hostPasses,
                    AttributeList hostDefaults, CallbackId runner, CallbackId watcher,
                    int32_t maxRewrites, MlirOperation op);

/// The pass at which the last run failed, if the IR is as that pass found it; or else nothing.
MlirStringRef labPipelineGetFailedPass(void);

/// If `elements`, which has run on `op`, is a lowering: tells what it has left, and what takes
/// that.
void labPipelineReportLeftovers(MlirStringRef elements, MlirOperation op);

#endif
