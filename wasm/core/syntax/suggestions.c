#include "core/syntax/suggestions.h"

#include "capi/IR.h"
#include "capi/Registration.h"
#include "core/ir/context.h"
#include "core/syntax/op_names.h"

enum { FARTHEST_SUGGESTION = 3 };

void considerName(MlirStringRef name, void *userData) {
  Nearest *nearest = userData;
  unsigned distance = mlirStringRefEditDistance(name, nearest->wanted);
  if (distance < nearest->distance) {
    nearest->distance = distance;
    nearest->count = 0;
  }
  if (distance == nearest->distance && nearest->count < MOST_SUGGESTIONS)
    nearest->names[nearest->count++] = name;
}

bool appendSuggestions(Text *text, const Nearest *nearest) {
  const char *opening = text->count > 0 ? "; did you mean " : "did you mean ";
  for (int i = 0; i < nearest->count; ++i)
    textFormat(text, "%s'%S'", i == 0 ? opening : " or ", nearest->names[i]);
  if (nearest->count > 0)
    textFormat(text, "?");
  return nearest->count > 0;
}

bool suggestOperations(Text *text, MlirStringRef name, unsigned farthest) {
  if (!loadDialectOfName(name)) {
    Nearest dialects = {.wanted = dialectOfName(name), .distance = FARTHEST_SUGGESTION - 1};
    mlirContextForEachDialectName(theContext, considerName, &dialects);
    for (int i = 0; i < dialects.count; ++i)
      loadDialectOfName(dialects.names[i]);
  }
  Nearest ops = {.wanted = name, .distance = farthest};
  mlirContextForEachOperationName(theContext, considerName, &ops);
  return appendSuggestions(text, &ops);
}

void describeUnknownOperation(Text *text, MlirStringRef name) {
  MlirStringRef dialect = dialectOfName(name);
  bool dialectExists = loadDialectOfName(name);
  if (dialectExists)
    textFormat(text, "dialect '%S' has no op '%S'", dialect, name);
  else
    textFormat(text, "there is no dialect '%S'", dialect);

  Text foreign = {0};
  if (describeForeignOperation(&foreign, name))
    textFormat(text, "; %S", textRef(&foreign));
  else if (!suggestOperations(text, name, FARTHEST_SUGGESTION) && !dialectExists)
    textFormat(text, "; define it in IRDL, or allow unregistered dialects");
  free(foreign.data);
}
