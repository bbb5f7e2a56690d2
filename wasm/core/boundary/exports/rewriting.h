// Patterns, drivers, callbacks, traces and explanations.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_REWRITING_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_REWRITING_H

#include "core/boundary/types.h"

typedef struct PatternSet PatternSet;

MlirOperation labPDLParse(MlirStringRef source, MlirStringRef sourceName);
MlirOperation labPDLLCompile(MlirStringRef source, MlirStringRef sourceName);
MlirOperation labPDLLower(MlirOperation module);
void labProvideInclude(MlirStringRef text);

/// The functions of a PDL module are added just before it. After an error, destroy the set.
PatternSet *labPatternSetCreate(void);
void labPatternSetAddFunction(PatternSet *set, MlirIdentifier name, bool isConstraint,
                              CallbackId callback);
void labPatternSetAddPDL(PatternSet *set, MlirOperation module);
void labPatternSetAddCallback(PatternSet *set, MlirStringRef rootName, MlirStringRef name,
                              int32_t benefit, CallbackId callback);
void labPatternSetFreeze(PatternSet *set);
void labPatternSetDestroy(PatternSet *set);

/// These return whether the rewriting converged.
bool labApplyGreedily(MlirOperation root, PatternSet *patterns, bool fold, bool dce,
                      bool cseConstants, bool topDown, int32_t regionSimplification,
                      int32_t maxIterations, int32_t maxRewrites);
bool labWalkAndApply(MlirOperation root, PatternSet *patterns);

/// Explains every pattern on `subject`, or each pattern on the ops inside it that it is rooted at.
Json labExplain(MlirOperation subject, PatternSet *patterns, bool explainsInsides);

void labTraceStart(MlirOperation root);
void labTraceFinish(void);

/// After each start: whether passes are opened into their steps, and whether the patterns that they
/// try in vain are kept. Those are taken before the trace is finished.
void labTraceWatchPasses(bool opens, bool explains);
Json labTraceTakeDeclines(void);

/// Once in a context: asks the next trace for a copy of its module after `steps` steps. It is taken
/// with the place of each op in the text of that step, as a node, a line and a column.
void labTraceKeepStep(uint32_t steps);
MlirOperation labTraceTakeKeptStep(MlirStringRef file, IntList places);

/// Before the trace is finished: ends the recording with its tables, and returns where those and
/// the table of names start. Its pieces are then taken, until one is empty.
IntList labTraceRecordTables(void);
Bytes labTraceGetPiece(uint32_t index);

/// Only for a running callback. Results are returned in order, each of its declared kind.
MlirOperation labCallbackGetRoot(void);
void labCallbackReturnAttribute(MlirAttribute attribute);
void labCallbackReturnOperation(MlirOperation op);
void labCallbackReturnTypes(TypeList types);
void labCallbackReturnValues(ValueList values);
void labCallbackNoteMatchFailure(MlirStringRef reason);
void labCallbackFail(MlirStringRef reason);

#endif
