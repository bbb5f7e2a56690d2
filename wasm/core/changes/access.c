#include "core/changes/access.h"

#include "core/boundary/diagnostics.h"
#include "core/ir/navigation.h"

static Access *innermost;

void accessBegin(Access *access) {
  access->outer = innermost;
  innermost = access;
}

void accessEnd(const Access *access) { innermost = access->outer; }

bool accessIsReadOnly(void) { return innermost && innermost->reader; }

bool isPassRoot(MlirOperation op) { return innermost && innermost->passRoot.ptr == op.ptr; }

bool checkNotReadOnly(const char *action) {
  return !accessIsReadOnly() ||
         reportError(CODE("read-only"), NO_LOCATION, "cannot %s in %s, where all is read-only",
                     action, innermost->reader);
}

static MlirOperation passRootIn(MlirOperation module) {
  for (const Access *access = innermost; access; access = access->outer)
    if (access->passRoot.ptr && (!module.ptr || topOf(access->passRoot).ptr == module.ptr))
      return access->passRoot;
  return NO_OPERATION;
}

MlirOperation validityScopeOf(MlirOperation op) {
  MlirOperation root = passRootIn(topOf(op));
  return root.ptr ? root : topOf(op);
}

bool checkAccessInside(MlirOperation owner, const char *action) {
  if (!innermost || !owner.ptr)
    return checkNotReadOnly(action);
  MlirOperation root = passRootIn(topOf(owner));
  return checkNotReadOnly(action) &&
         (!root.ptr || isAncestor(root, owner) ||
          reportError(CODE("out-of-scope"), placeOf(root),
                      "cannot %s outside the %O that the pass is running on; run the pass on an "
                      "op around it",
                      action, root));
}

bool checkNoPassRunsIn(MlirOperation module, const char *action) {
  return !passRootIn(module).ptr ||
         reportError(CODE("context-busy"), NO_LOCATION,
                     "cannot %s while a pass is running; do it before or after", action);
}
