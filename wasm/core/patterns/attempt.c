#include "core/patterns/attempt.h"

Attempt *attempt;

void attemptBegin(Attempt *inner, MlirOperation root, PatternSet *patterns) {
  *inner = (Attempt){.patterns = patterns, .outer = attempt};
  rewriteBegin(&inner->rewrite, root);
  ++patterns->numAttempts;
  attempt = inner;
}

void attemptEnd(void) {
  --attempt->patterns->numAttempts;
  rewriteEnd();
  attempt = attempt->outer;
}
