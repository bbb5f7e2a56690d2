#include "core/formats/parsing.h"

#include "core/expressions/expression.h"
#include "mlir-c/BuiltinAttributes.h"

MlirAttribute parsedAttribute(const Parsing *parsing, MlirIdentifier name) {
  FOR_EACH (entry, parsing->attributes)
    if (entry->name.ptr == name.ptr)
      return entry->attribute;
  return (MlirAttribute){NULL};
}

void setParsedAttribute(Parsing *parsing, MlirIdentifier name, MlirAttribute attribute) {
  FOR_EACH (entry, parsing->attributes)
    if (entry->name.ptr == name.ptr) {
      entry->attribute = attribute;
      return;
    }
  PUSH(parsing->attributes, (MlirNamedAttribute){name, attribute});
}

static bool checkInherent(const Parsing *parsing, MlirNamedAttribute entry, const char *at) {
  FOR_EACH (field, parsing->fields) {
    if (field->name.ptr != entry.name.ptr || parsing->op->properties.count == 0 ||
        mayHold(field->constraint.holds, attributeDatum(entry.attribute), (MlirOperation){0}))
      continue;
    parseError(parsing->parser, at, "'%S' op attribute '%S' failed to satisfy constraint: %S",
               mlirIdentifierStr(parsing->op->name), mlirIdentifierStr(field->name),
               field->constraint.summary);
    return false;
  }
  return true;
}

bool addParsedAttributes(Parsing *parsing, MlirAttribute dictionary, const char *at) {
  for (intptr_t i = 0; i < mlirDictionaryAttrGetNumElements(dictionary); ++i) {
    MlirNamedAttribute entry = mlirDictionaryAttrGetElement(dictionary, i);
    if (parsing->op && !checkInherent(parsing, entry, at))
      return false;
    setParsedAttribute(parsing, entry.name, entry.attribute);
  }
  return true;
}

const Element *firstToParse(const Element *branch) {
  const Element *first = branch->children.data;
  while (first != branch->children.data + branch->children.count &&
         first->kind == ElementWhitespace)
    ++first;
  return first;
}

const Element *anchorOf(const Element *group) {
  const Element *then = &group->children.data[0];
  size_t index = group->index;
  return index < then->children.count ? &then->children.data[index]
                                      : &then[1].children.data[index - then->children.count];
}
