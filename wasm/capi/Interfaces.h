// Implementing upstream's interfaces with callbacks, for ops, types and attributes given by name.

#ifndef MLIR_LAB_CAPI_INTERFACES_H
#define MLIR_LAB_CAPI_INTERFACES_H

#include "DataLayout.h"
#include "mlir-c/Interfaces.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum MlirModelledInterface {
  MlirInterfaceMemoryEffects,
  MlirInterfaceSpeculatable,
  MlirInterfaceInferType,
  MlirInterfaceDataLayoutType,
  MlirInterfaceTensorEncoding,
} MlirModelledInterface;

typedef enum MlirEffectKind {
  MlirEffectAllocate,
  MlirEffectFree,
  MlirEffectRead,
  MlirEffectWrite,
} MlirEffectKind;

/// `value` is null, an operand or a result of the op, or a block argument.
typedef void (*MlirEffectCallback)(MlirEffectKind kind, MlirValue value, void *userData);

typedef enum MlirSpeculatability {
  MlirNotSpeculatable,
  MlirSpeculatable,
  MlirRecursivelySpeculatable,
} MlirSpeculatability;

typedef enum MlirLayoutProperty {
  MlirLayoutSizeInBits,
  MlirLayoutABIAlignment,
  MlirLayoutPreferredAlignment,
} MlirLayoutProperty;

/// The first parameter of each callback is the `model` that was attached.
typedef struct MlirModelCallbacks {
  void (*getEffects)(void *model, MlirOperation op, MlirEffectCallback add, void *userData);
  MlirSpeculatability (*getSpeculatability)(void *model, MlirOperation op);
  bool (*inferReturnTypes)(void *model, MlirLocation location, const MlirValue *operands,
                           size_t numOperands, MlirAttribute attributes, MlirTypesCallback add,
                           void *userData);
  uint64_t (*getLayout)(void *model, MlirLayoutProperty property, MlirType type,
                        MlirDataLayout layout);
  /// `tensor` is the tensor type without its encoding.
  bool (*verifyEncoding)(void *model, MlirAttribute encoding, MlirType tensor,
                         MlirStringCallback emitError, void *userData);
} MlirModelCallbacks;

/// Inference is a static method that is not told which op it is for, so each distinct model
/// takes one function from a pool of this size.
enum { MlirMaxInferenceModels = 512 };

/// `name` must be registered, as the kind of thing that `interface` is for.
bool mlirContextNameImplements(MlirContext context, MlirStringRef name,
                               MlirModelledInterface interface);

/// The same holds here, and `name` must not implement `interface` yet. `callbacks` is not copied.
void mlirContextAttachModel(MlirContext context, MlirStringRef name,
                            MlirModelledInterface interface, const MlirModelCallbacks *callbacks,
                            void *model);

/// For these two, `op` must implement the interface.
void mlirOperationForEachEffect(MlirOperation op, MlirEffectCallback callback, void *userData);
MlirSpeculatability mlirOperationGetSpeculatability(MlirOperation op);

/// Returns whether the result of `op` is a view of its first operand.
bool mlirOperationIsAView(MlirOperation op);

/// Aborts if `type` has no layout. Of a scalable size, it gives the least.
uint64_t mlirDataLayoutGetProperty(MlirDataLayout layout, MlirLayoutProperty property,
                                   MlirType type);

#ifdef __cplusplus
}
#endif

#endif
