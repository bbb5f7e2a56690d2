#include "core/watching/declines.h"

#include "core/boundary/exports.h"
#include "core/conversion/report.h"
#include "core/ir/context.h"
#include "core/support/map.h"

typedef struct Decline {
  MlirIdentifier pattern;
  int benefit;
  Text reason;
} Decline;

/// The patterns that one pass has tried on one op.
typedef struct Round {
  MlirIdentifier pass;
  NodeId op;
  Subject subject;
  VECTOR(Decline) declines;
} Round;

static VECTOR(Round) rounds;

/// By op and pass: positions in `rounds`, counted from 1.
static Map lastRounds;

static Round *present(void) { return &rounds.data[rounds.count - 1]; }

static void empty(Round *round) {
  FOR_EACH (decline, round->declines)
    free(decline->reason.data);
  free(round->declines.data);
  *round = (Round){0};
}

void declinesBegin(MlirIdentifier pass, MlirOperation op) {
  NodeId id = nodeOfOperation(op);
  uint32_t earlier = mapGet(&lastRounds, pairKey(id, pass.ptr));
  if (earlier)
    empty(&rounds.data[earlier - 1]);
  PUSH(rounds, (Round){.pass = pass, .op = id, .subject = subjectOf(op)});
  mapSet(&lastRounds, pairKey(id, pass.ptr), rounds.count);
}

void declinesAdd(MlirIdentifier pattern, int benefit) {
  PUSH(present()->declines, (Decline){.pattern = pattern, .benefit = benefit});
}

void joinReason(Text *reasons, MlirStringRef reason) {
  if (reason.length > 0)
    textFormat(reasons, reasons->count > 0 ? "; %S" : "%S", reason);
}

void declinesAddReason(MlirStringRef reason) {
  if (present()->declines.count > 0)
    joinReason(&present()->declines.data[present()->declines.count - 1].reason, reason);
}

void declinesDropLast(void) {
  free(present()->declines.data[--present()->declines.count].reason.data);
}

void declinesCancel(void) { empty(present()); }

size_t declinesMark(void) { return rounds.count; }

void declinesForgetFreed(size_t mark) {
  for (Round *round = rounds.data + mark; round < rounds.data + rounds.count; ++round)
    if (round->op && !nodeAt(round->op)->object)
      empty(round);
}

Json labTraceTakeDeclines(void) {
  Text *json = resultText();
  textFormat(json, "[");
  FOR_EACH (round, rounds) {
    FOR_EACH (decline, round->declines) {
      textSeparate(json);
      textFormat(json, "{\"pass\":%j,\"pattern\":%j,\"benefit\":%d,\"reason\":%j,",
                 mlirIdentifierStr(round->pass), mlirIdentifierStr(decline->pattern),
                 decline->benefit, textRef(&decline->reason));
      textFormat(json, "\"id\":%d,\"parsedAt\":%l,", round->op, nodeAt(round->op)->origin);
      appendSubject(json, round->subject);
      textFormat(json, "}");
    }
    empty(round);
  }
  textFormat(json, "]");
  rounds.count = 0;
  mapClear(&lastRounds);
  return textRef(json);
}
