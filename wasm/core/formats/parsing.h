// What has been read so far of one op, type or attribute.

#ifndef MLIR_LAB_CORE_FORMATS_PARSING_H
#define MLIR_LAB_CORE_FORMATS_PARSING_H

#include "core/formats/values.h"

/// What the text gives for one group, or for all groups of a part at once.
typedef struct Slot {
  const char *at;
  VECTOR(MlirUnresolvedOperand) operands;
  /// For a list of lists.
  VECTOR(int32_t) sizes;
  VECTOR(MlirType) types;
  /// They are owned until the op takes them.
  VECTOR(MlirRegion) regions;
  VECTOR(MlirBlock) blocks;
  bool hasOperands;
  bool hasTypes;
} Slot;

typedef struct Parsing {
  MlirAsmParser parser;
  /// Null for a type or an attribute, whose parameters are read as attributes.
  const OpDefinition *op;
  Fields fields;
  VECTOR(MlirNamedAttribute) attributes;
  Slot *slots[NUM_PARTS];
} Parsing;

static inline Slot *slotOf(const Parsing *parsing, const Element *element) {
  return &parsing->slots[element->kind][element->index - ALL_GROUPS];
}

MlirAttribute parsedAttribute(const Parsing *parsing, MlirIdentifier name);
void setParsedAttribute(Parsing *parsing, MlirIdentifier name, MlirAttribute attribute);

/// Takes the entries of a dictionary at `at`. Those that the op declares must meet its constraints.
bool addParsedAttributes(Parsing *parsing, MlirAttribute dictionary, const char *at);

/// Calls the hook of a `custom` directive, which may give nothing only if `isOptional`.
MlirParsed parseCustom(Parsing *parsing, const Element *directive, bool isOptional);

/// The first element of a branch that is not white space, or the end of the branch.
const Element *firstToParse(const Element *branch);

/// The anchor of an optional group.
const Element *anchorOf(const Element *group);

#endif
