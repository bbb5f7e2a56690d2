// What steps have in common is recorded once, in three tables that follow the last step.

#ifndef MLIR_LAB_CORE_TRACE_TABLES_H
#define MLIR_LAB_CORE_TRACE_TABLES_H

#include "core/trace/nodes.h"

/// These enter something in its table, and return the number that stands for it; for null, 0.
uint32_t tableName(MlirIdentifier name);
uint32_t tableLiteral(const char *name);
uint32_t tablePatternPlace(MlirLocation place);
uint32_t tableOperation(NodeId op);

void tablesClear(void);

#endif
