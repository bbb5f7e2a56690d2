// What a trace knows of each op, block and block argument, under a number that is never reused.

#ifndef MLIR_LAB_CORE_TRACE_NODES_H
#define MLIR_LAB_CORE_TRACE_NODES_H

#include "core/support/text.h"

typedef uint32_t NodeId;
typedef VECTOR(NodeId) NodeIds;

typedef enum __attribute__((packed)) Staleness { Fresh, StaleLink, StaleText } Staleness;

typedef struct Node {
  /// Null once the object has been freed.
  void *object;
  /// Null unless the node is an op.
  MlirIdentifier opName;
  MlirLocation location;
  /// For an op that was there when the trace began, as core/ir/origins.h gives them.
  MlirLocation origin;
  MlirLocation neighbour;

  /// What the trace last said of the node: the next op, or a block's first, and a hash of its text.
  NodeId link;
  uint64_t textHash;
  /// The text itself if it is long, so that a step need only store what differs.
  Text *longText;
  bool isPublished : 1;
  bool isInTable : 1;
  Staleness staleness;

  /// Inside a pass, as core/watching/scan.c last saw the op or the block.
  bool isUnsound;
  /// An argument whose users have moved to another function, where its name may be taken.
  bool isLeftBehind;
  uint32_t fingerprint;
  NodeId parent;
  NodeId scope;

  /// The name of an op's results, an argument or a block, and the op within which it is unique.
  MlirIdentifier name;
  NodeId namingScope;
} Node;

Node *nodeAt(NodeId id);

/// Returns 0 if the op has no node.
NodeId findNodeOfOperation(MlirOperation op);

/// These make the node if need be.
NodeId nodeOf(const void *blockOrArgument);
NodeId nodeOfOperation(MlirOperation op);

/// That of a block argument, or of the op that has a result; 0 for an operand that was dropped.
NodeId nodeOfSource(MlirValue value);

/// Whether `op` cannot be trusted to print in its custom form, or to suggest names.
bool mayBeInvalid(MlirOperation op);

void forgetNode(const void *blockOrArgument);
void forgetNodeOfOperation(MlirOperation op);
void nodesClear(void);

#endif
