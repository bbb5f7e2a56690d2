#include "core/conversion/conversion.h"

Conversion *conversion;

void beginAuthor(Author author) {
  PUSH(conversion->authors, author);
  conversion->author = conversion->authors.count;
}

void describeAuthor(Text *text, const Author *author) {
  textFormat(text, "%s '%S'", author->kind, mlirIdentifierStr(author->name));
}

MlirLocation placeOfAuthor(const Author *author) {
  return author->pattern ? author->pattern->location : (MlirLocation){NULL};
}

bool takesStaleValue(const Author *author, MlirOperation op) {
  if (author->staleType.ptr)
    FOR_OPERANDS (operand, op)
      if (operand.ptr && mlirValueGetType(operand).ptr == author->staleType.ptr)
        return true;
  return false;
}

void describeStaleUse(Text *text, const Author *author) {
  const Pattern *pattern = author->pattern;
  describeAuthor(text, author);
  textFormat(text, " uses an old operand, of type %T, where the conversion has one of type %T; ",
             author->staleType, author->freshType);
  if (pattern && !pattern->callback)
    textFormat(text, "PDL has no adaptor, so take convertValue(operand) in its place");
  else if (pattern && !pattern->isConversion)
    textFormat(text, "add the pattern with addConversion, and take adaptor.operands");
  else
    textFormat(text, "take adaptor.operands in place of op.operands");
}
