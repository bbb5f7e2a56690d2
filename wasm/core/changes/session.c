#include "core/changes/session.h"

#include "core/boundary/diagnostics.h"
#include "core/changes/access.h"
#include "core/modules/modules.h"

Session session;

bool refuseDuringRewrite(const char *action) {
  if (!checkNotReadOnly(action))
    return false;
  return !session.root.ptr ||
         reportError(CODE("context-busy"), NO_LOCATION,
                     "cannot %s while patterns are being applied; do it before or after", action);
}

bool sessionBegin(MlirOperation root, PatternSet *patterns) {
  if (!refuseDuringRewrite("apply or explain patterns") ||
      !checkAccessInside(root, "apply or explain patterns") || !ensureValid(validityScopeOf(root)))
    return false;
  session = (Session){.root = root, .scope = validityScopeOf(root), .patterns = patterns};
  return true;
}

void sessionEnd(void) { session = (Session){0}; }

bool refuseChange(code, DiagnosticCode code, MlirOperation about, const char *format, ...) {
  Text message = {0};
  va_list arguments;
  va_start(arguments, format);
  textFormatList(&message, format, arguments);
  va_end(arguments);

  if (session.site.ptr) {
    reportError(code, session.site, "pattern '%S' %S", mlirIdentifierStr(session.pattern->name),
                textRef(&message));
    reportNote(placeOf(session.candidate), "while rewriting this %O", session.candidate);
  } else {
    reportError(code, about.ptr ? placeOf(about) : NO_LOCATION, "%S", textRef(&message));
  }
  free(message.data);
  return false;
}
