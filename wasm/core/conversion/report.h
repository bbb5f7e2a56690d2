// What a conversion tells JavaScript besides its diagnostics. web/lib/legalization/report.ts reads
// it.

#ifndef MLIR_LAB_CORE_CONVERSION_REPORT_H
#define MLIR_LAB_CORE_CONVERSION_REPORT_H

#include "core/support/text.h"

/// An op as a report names it. This outlasts the op.
typedef struct Subject {
  MlirIdentifier name;
  MlirLocation origin;
  MlirLocation neighbour;
} Subject;

Subject subjectOf(MlirOperation op);

/// Appends the members "name", "at" and "until" of a JSON object.
void appendSubject(Text *json, Subject subject);

/// Each is the items of a JSON array.
extern struct Report {
  bool exists;
  Text tree;
  Text casts;
} report;

void reportClear(void);

#endif
