// Making, reading and reporting at locations.

#include "capi/IR.h"
#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/nesting.h"
#include "mlir-c/BuiltinAttributes.h"

MlirLocation labLocationGetNamed(MlirStringRef name, MlirLocation child) {
  MlirLocation location = mlirLocationNameGet(theContext, name, child);
  return MADE_OF(location, child.ptr);
}

MlirLocation labLocationGetFused(LocationList locations, OptionalAttribute metadata) {
  MlirLocation location =
      mlirLocationFusedGet(theContext, (intptr_t)locations.count, locations.data, metadata);
  // Upstream flattens fused locations, so fusing again and again makes nothing deeper.
  for (size_t i = 0; i < locations.count; ++i)
    if (metadata.ptr || mlirLocationGetNumFused(locations.data[i]) == 1)
      noteParts(location.ptr, &locations.data[i], 1);
  return MADE_OF(location, metadata.ptr);
}

MlirLocation labLocationGetCallSite(MlirLocation callee, MlirLocation caller) {
  MlirLocation location = mlirLocationCallSiteGet(callee, caller);
  return MADE_OF(location, callee.ptr, caller.ptr);
}

MlirLocation labLocationFromAttribute(MlirAttribute attribute) {
  if (mlirAttributeIsALocation(attribute))
    return mlirLocationFromAttribute(attribute);
  reportError(CODE("invalid-attribute"), NO_LOCATION, "%A is not a location", attribute);
  return NO_LOCATION;
}

void labLocationReport(MlirLocation location, bool isError, MlirStringRef message) {
  if (isError)
    reportError(CODE("user-reported"), location, "%S", message);
  else
    reportWarning(CODE("user-reported"), location, "%S", message);
}

MlirStringRef labLocationPrint(MlirLocation location) {
  Text *text = resultText();
  mlirLocationPrint(location, textAppend, text);
  return textRef(text);
}

Json labLocationGetPlace(MlirLocation location) {
  Text *text = resultText();
  textFormat(text, "%l", location);
  return textRef(text);
}
