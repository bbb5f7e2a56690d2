// The legalization tree: an op has the attempts on it below it, and an attempt the ops that it
// created or changed. It holds one op of the input at a time, in pre-order.

#ifndef MLIR_LAB_CORE_CONVERSION_TREE_H
#define MLIR_LAB_CORE_CONVERSION_TREE_H

#include "core/conversion/conversion.h"
#include "core/conversion/report.h"

/// web/lib/legalization/report.ts explains each.
typedef enum Outcome {
  // Of an op.
  OutcomeLegal,
  OutcomeConverted,
  OutcomeFailed,
  // Of an attempt.
  OutcomeApplied,
  OutcomeRolledBack,
  OutcomeRuledOut,
  OutcomeMismatch,
  OutcomeDeclined,
  OutcomeUnconvertible,
  OutcomeRepeated,
  OutcomeError,
} Outcome;

/// How an op comes to be in the tree.
typedef enum Role { RoleInput, RoleCreated, RoleModified, RoleForeseen } Role;

typedef struct TreeNode {
  /// Even for an op, and odd for an attempt.
  int depth;
  Outcome outcome;
  /// An op; or the name and the place of a pattern.
  Subject subject;

  Role role;
  Verdict verdict;
  /// If the op takes a value in its old type, who gave it that.
  AuthorId staleAuthor;
  /// A foreseen op whose patterns are listed elsewhere in the tree.
  bool isAbridged;

  /// Null for a fold, and for a structural pattern.
  const Pattern *pattern;
  /// Null unless the pattern is that of a pass.
  const void *native;
  bool isFold;
  Text reason;
  MlirLocation reasonPlace;
  /// A type that has no conversion, which an attempt or the rule for an op has asked about.
  MlirType type;
} TreeNode;

size_t treeSize(void);

/// The pointer lasts until the next node is added.
TreeNode *treeAt(size_t position);
size_t treeAdd(TreeNode node);
void treeTruncate(size_t size);

/// Return the position of a node's parent, and the first after all that is below it.
size_t treeParentOf(size_t position);
size_t treeEndOf(size_t position);

/// Adds the tree to the report, and empties it.
void treeReport(void);

#endif
