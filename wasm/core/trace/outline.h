// The IR as a trace keeps it: a text and a link for each op, block and block argument. A step lists
// only the nodes that it changed. docs/traces.md describes this, and web/lib/trace reads it.

#ifndef MLIR_LAB_CORE_TRACE_OUTLINE_H
#define MLIR_LAB_CORE_TRACE_OUTLINE_H

#include "core/trace/nodes.h"

typedef struct OutlineChanges {
  NodeIds created;
  NodeIds modified;
  size_t numEdits;
} OutlineChanges;

void outlineBegin(MlirOperation op);
void outlineEnd(void);

/// The text of `op` may have changed; or that of everything in it; or the links around it.
void outlineTouch(MlirOperation op);
void outlineTouchTree(MlirOperation op);
void outlineTouchPlace(MlirOperation op);

/// Another op may follow `op`.
void outlineTouchLink(MlirOperation op);

/// The label of `block` may have changed, or the links around it.
void outlineTouchBlock(MlirBlock block);

/// Records a node, its link and its text for each that has changed, and then a 0.
void outlineFlush(void);
const OutlineChanges *outlineLastChanges(void);

#endif
