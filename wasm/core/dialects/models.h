// The interface models that JavaScript has registered. Each attaches when its dialect loads.

#ifndef MLIR_LAB_CORE_DIALECTS_MODELS_H
#define MLIR_LAB_CORE_DIALECTS_MODELS_H

#include "capi/Interfaces.h"
#include "core/boundary/types.h"

enum { MOST_METHODS = 3 };

typedef enum SubjectKind { SubjectOperation, SubjectType, SubjectAttribute } SubjectKind;

typedef struct Model {
  SubjectKind kind;
  MlirIdentifier subject;
  MlirIdentifier interfaceName;
  /// MLIR knows nothing of a user's own interface, and never calls it.
  bool isUsersOwn;
  MlirModelledInterface interface;
  CallbackId methods[MOST_METHODS];
  MlirIdentifier methodNames[MOST_METHODS];
  bool isAttached;
  /// Attached or ignored. A dialect from ODS may get more ops later.
  bool isSettled;
} Model;

/// Returns false, after an error, if upstream can be given no further one.
bool reserveInferenceModel(void);

/// Attaches the models that wait for `dialect`, whose definitions must all be registered by now.
void attachModelsOf(MlirStringRef dialect);

#endif
