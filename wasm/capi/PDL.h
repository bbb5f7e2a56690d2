// Compiling PDLL, lowering PDL, and the checks that upstream derives from a pattern.

#ifndef MLIR_LAB_CAPI_PDL_H
#define MLIR_LAB_CAPI_PDL_H

#include "IRDL.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Sees compiled patterns while their syntax tree still lives.
typedef void (*MlirPDLLBackend)(const void *syntaxTree, MlirOperation patterns);

/// Compiles PDLL, which must be followed by a NUL, to a module. Returns null after diagnostics.
/// PDLL knows the ops in `signatures` as it knows those of an included `.td` file. It warns of a
/// `pdl.operation` whose result types it cannot vouch for, unless `getsResultTypes` does.
/// `backend` may be null.
MlirOperation mlirPDLLCompile(MlirContext context, MlirStringRef source, MlirStringRef sourceName,
                              const MlirOpSignature *const *signatures, size_t numSignatures,
                              bool (*getsResultTypes)(MlirOperation), MlirPDLLBackend backend);

/// Erases unused PDL ops, as freezing does before it lowers.
void mlirPDLEraseDeadOperations(MlirOperation module);

/// Lowers the patterns of `module` to pdl_interp in place, as freezing does.
MlirLogicalResult mlirPDLLowerToInterpreter(MlirOperation module);

/// The ways to get from the root op to something that a pattern looks at, in upstream's order.
typedef enum MlirPDLPositionKind {
  /// The root, the op that defines the parent position, or the op that a loop has reached.
  MlirPDLPositionOperation,
  MlirPDLPositionOperand,
  MlirPDLPositionOperandGroup,
  MlirPDLPositionAttribute,
  MlirPDLPositionConstraintResult,
  MlirPDLPositionResult,
  MlirPDLPositionResultGroup,
  MlirPDLPositionType,
  MlirPDLPositionAttributeLiteral,
  MlirPDLPositionTypeLiteral,
  MlirPDLPositionUsers,
  MlirPDLPositionForEach,
} MlirPDLPositionKind;

typedef struct MlirPDLPosition {
  MlirPDLPositionKind kind;
  /// The position that this one starts from, or -1.
  int parent;
  /// The number of the operand, result or group; -1 for all of them.
  int index;
  /// Whether a group is a range rather than one value.
  bool isRange;
  /// The name of an attribute, or a literal.
  MlirAttribute attribute;
  /// The check that yields a constraint result.
  int check;
} MlirPDLPosition;

typedef enum MlirPDLCheckKind {
  MlirPDLCheckIsNotNull,
  MlirPDLCheckOperationName,
  MlirPDLCheckType,
  MlirPDLCheckAttribute,
  MlirPDLCheckOperandCountAtLeast,
  MlirPDLCheckOperandCount,
  MlirPDLCheckResultCountAtLeast,
  MlirPDLCheckResultCount,
  MlirPDLCheckEqualTo,
  MlirPDLCheckConstraint,
} MlirPDLCheckKind;

typedef struct MlirPDLCheck {
  MlirPDLCheckKind kind;
  int position;
  /// The position to compare with, or the count to find.
  int number;
  /// The name, type, types or attribute to find.
  MlirAttribute expected;
  /// The `pdl.apply_native_constraint` to call.
  MlirOperation constraint;
} MlirPDLCheck;

/// Ties a value of the pattern to the position that gives it its meaning.
typedef struct MlirPDLBinding {
  MlirValue handle;
  int position;
} MlirPDLBinding;

/// Position 0 is the root. The checks are in the order of a depth-first reading of the pattern.
typedef struct MlirPDLMatchPlan {
  MlirValue root;
  MlirPDLPosition *positions;
  int numPositions;
  MlirPDLCheck *checks;
  int numChecks;
  MlirPDLBinding *bindings;
  int numBindings;
} MlirPDLMatchPlan;

/// `pattern` must be one that can be lowered, and must outlive the plan.
MlirPDLMatchPlan mlirPDLMatchPlanCreate(MlirOperation pattern);
void mlirPDLMatchPlanDestroy(MlirPDLMatchPlan plan);

#ifdef __cplusplus
}
#endif

#endif
