#include "core/conversion/report.h"

#include "core/boundary/exports.h"
#include "core/ir/navigation.h"
#include "core/ir/origins.h"

struct Report report;

Subject subjectOf(MlirOperation op) {
  bool isInErasedBlock = mlirOperationGetBlock(topOf(op)).ptr != NULL;
  return (Subject){mlirOperationGetName(op), originOfOperation(op),
                   isInErasedBlock ? (MlirLocation){NULL} : originOfNeighbour(op)};
}

void appendSubject(Text *json, Subject subject) {
  textFormat(json, "\"name\":%j,\"at\":%l,\"until\":%l", mlirIdentifierStr(subject.name),
             subject.origin, subject.neighbour);
}

void reportClear(void) {
  free(report.tree.data);
  free(report.casts.data);
  report = (struct Report){0};
}

Json labConversionTakeReport(void) {
  if (!report.exists)
    return stringRef("null");
  Text *json = resultText();
  textFormat(json, "{\"tree\":[%S],\"casts\":[%S]}", textRef(&report.tree), textRef(&report.casts));
  reportClear();
  return textRef(json);
}
