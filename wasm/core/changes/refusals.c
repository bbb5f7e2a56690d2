#include "core/changes/refusals.h"

static Site site;

Site siteSwitch(Site inner) {
  Site outer = site;
  site = inner;
  return outer;
}

MlirLocation placeOfSite(void) { return site.place; }

bool refuseChange(DiagnosticCode code, MlirOperation about, const char *format, ...) {
  Text message = {0};
  va_list arguments;
  va_start(arguments, format);
  textFormatList(&message, format, arguments);
  va_end(arguments);

  if (site.place.ptr) {
    reportError(code, site.place, "pattern '%S' %S", mlirIdentifierStr(site.pattern),
                textRef(&message));
    reportNote(placeOf(site.root), "while rewriting this %O", site.root);
  } else {
    reportError(code, about.ptr ? placeOf(about) : NO_LOCATION, "%S", textRef(&message));
  }
  free(message.data);
  return false;
}
