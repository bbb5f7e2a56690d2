// What ODS and hooks say of a user's dialect. A definition is replaced whole when it gets more
// hooks, and is never freed.

#ifndef MLIR_LAB_CORE_DEFINITIONS_DEFINITIONS_H
#define MLIR_LAB_CORE_DEFINITIONS_DEFINITIONS_H

#include "capi/Defined.h"
#include "capi/Interfaces.h"
#include "core/definitions/hooks.h"
#include "core/irdl/signatures.h"

typedef struct Expression Expression;

typedef struct Constraint {
  /// Null if anything will do. What is checked is its $0, and the op its $1.
  const Expression *holds;
  MlirStringRef summary;
} Constraint;

typedef struct EnumCase {
  MlirStringRef text;
  uint64_t value;
  bool isGroup;
} EnumCase;

typedef struct Enum {
  LIST(EnumCase) cases;
  bool isBits;
  bool printsGroups;
  MlirStringRef separator;
  MlirStringRef cppType;
  MlirStringRef summary;
} Enum;

/// An enum is written in three ways: as an op's attribute, as a parameter of its C++ type, and as
/// an EnumParameter.
typedef enum SyntaxKind {
  SyntaxType,
  SyntaxAttribute,
  SyntaxDenseArray,
  SyntaxInteger,
  SyntaxFloat,
  SyntaxString,
  SyntaxSymbolName,
  SyntaxAffineMap,
  SyntaxEnumAttribute,
  SyntaxEnumField,
  SyntaxEnumKeyword,
  SyntaxList,
  SyntaxOptional,
} SyntaxKind;

/// How a value of some C++ class is written. Each is kept as an attribute, a type as a TypeAttr.
typedef struct Syntax {
  SyntaxKind kind;
  /// Null if the class is Type or Attribute.
  const Expression *isOfClass;
  /// If the class has a syntax of its own, the name that may be left out, as in "!frac.ratio".
  MlirIdentifier stripped;
  /// Of a number, an enum's value, or the elements of a dense array.
  MlirType type;
  /// The type that an attribute has without saying so.
  const Expression *impliedType;
  const Enum *values;
  const struct Syntax *element;
} Syntax;

typedef enum ElementKind {
  // In the order of MlirOpPart.
  ElementRegion,
  ElementResult,
  ElementSuccessor,
  ElementOperand,

  ElementGroup,
  ElementLiteral,
  ElementWhitespace,
  ElementCode,
  /// An op's attribute, or the parameter of a type or an attribute.
  ElementAttribute,
  ElementAttrDict,
  ElementPropDict,
  ElementType,
  ElementFunctionalType,
  ElementRef,
  ElementParams,
  ElementStruct,
  /// Its children are the two branches.
  ElementOptional,
  ElementOIList,
  ElementCustom,
} ElementKind;

enum { NUM_PARTS = ElementOperand + 1, ALL_GROUPS = -1 };

/// A piece of an assembly format.
typedef struct Element {
  ElementKind kind;
  /// Of a group or an attribute. For an optional group, its anchor's among both branches.
  int index;
  /// `qualified`, `with-keyword`, or an anchor in the second branch.
  bool flag;
  bool followsSpace;
  MlirStringRef text;
  LIST(struct Element) children;
  Hook parse;
  Hook print;
} Element;

typedef enum TypeSource {
  FromFormat,
  FromNothing,
  FromOperand,
  FromResult,
  FromAttribute
} TypeSource;

typedef struct Effects {
  LIST(MlirEffectKind) kinds;
} Effects;

/// A group of operands, results, regions or successors.
typedef struct Group {
  MlirStringRef name;
  MlirGroupKind kind;
  Constraint constraint;
  Syntax syntax;
  /// For a list of lists, the attribute that holds their lengths.
  MlirIdentifier sizesAttribute;
  Effects effects;
  /// Where the format leaves the types out, they are `deduced` from the types of the source.
  TypeSource source;
  int sourceIndex;
  const Expression *deduced;
} Group;

/// An op's attribute, or a parameter.
typedef struct Field {
  MlirIdentifier name;
  Constraint constraint;
  Syntax syntax;
  bool isOptional;
  bool isRequired;
  bool isUnit;
  bool isSelfType;
  /// May be null.
  const Expression *fallback;
  Effects effects;
} Field;

typedef LIST(Field) Fields;

/// One step of an op's verifier. Only one of its parts is set.
typedef struct Check {
  MlirTrait trait;
  LIST(MlirIdentifier) parents;
  /// Stands for the constraints of all attributes and groups, and for `predicates`.
  bool isOfConstraints;
} Check;

enum { OPERAND_SIZES = -1, RESULT_SIZES = -2 };

typedef struct OpDefinition {
  MlirIdentifier name;
  const MlirOpSignature *signature;
  /// IRDL has verified what it says by the time that this is asked.
  bool isFromIRDL;
  LIST(Group) parts[NUM_PARTS];
  Fields attributes;
  /// For each property, its position in `attributes`, or one of the two kinds of sizes.
  IntList properties;
  LIST(Check) checks;
  LIST(Constraint) predicates;
  MlirIdentifier implicitTerminator;
  bool hasSingleBlocks;

  /// Gives the result types from the operands, $0, and the attributes: $1 is their
  /// dictionary, or the op.
  const Expression *inference;
  Effects effects;
  MlirSpeculatability speculatability;
  bool hasOptionalName;
  bool isDeclarationIfEmpty;
  bool namesResults;
  IntList loopRegions;

  /// Null if the op has the generic form only. Then `whyGeneric` ends "the op ...".
  const Element *format;
  bool formatInfersResults;
  MlirStringRef whyGeneric;

  Hook verify, verifyRegions, verifySymbolUses, areCastCompatible, fold;
  Hook getSuccessorOperands, getSuccessorForOperands, getArgOperands;
  Hook getAsmResultNames, getAsmBlockArgumentNames;
  Hook bufferize, bufferizesToMemoryRead, bufferizesToMemoryWrite, getAliasingValues;
  Hook evaluate;
  /// Its model of InferTypeOpInterface, which outlives the definition.
  void *inferenceModel;
} OpDefinition;

/// A kind of type or attribute.
typedef struct KindDefinition {
  MlirDefinedKind handle;
  MlirStringRef mnemonic;
  MlirStringRef record;
  Fields parameters;
  /// For each parameter, for messages.
  LIST(MlirStringRef) cppTypes;
  /// A hook alone defines it, and so decides on the number of parameters.
  bool hasAnyParameters;
  /// Its syntax is C++, so its text is kept as it is written, after parameters that are absent.
  bool keepsText;
  /// Null for IRDL's syntax.
  const Element *format;
  Hook verify, representation;
} KindDefinition;

typedef struct DialectDefinition {
  bool isFromODS;
  /// It declares types that only C++ defines.
  bool keepsUnknownTypes;
  bool isInlinable;
  Hook materializeConstant, materializeCallConversion;
  Hook isLegalToInline, isLegalToInlineCall, isLegalToInlineInto;
  Hook canonicalize, verifyOperationAttribute;
} DialectDefinition;

/// These return null if there is none. A kind's name has its `!` or `#`.
OpDefinition *opNamed(MlirIdentifier name);
const KindDefinition *kindNamed(MlirIdentifier name);
const KindDefinition *kindOf(MlirAttribute instance);

/// One that has no hooks, if there is none.
const DialectDefinition *dialectNamed(MlirStringRef name);

void setOp(OpDefinition *definition);
void setKind(MlirIdentifier name, const KindDefinition *definition);
void setDialect(MlirStringRef name, const DialectDefinition *definition);

/// Where a group lies among the operands, results, regions or successors. `op` need not be valid.
MlirValueGroup findGroup(const OpDefinition *definition, MlirOperation op, MlirOpPart part,
                         int index);

/// The parameters of a type in a TypeAttr, or of an attribute.
AttributeList parametersOf(MlirAttribute instance);

/// Returns null, after an error at `place`, if the kind's verifier refuses the parameters.
MlirAttribute instantiateKind(const KindDefinition *kind, AttributeList parameters,
                              MlirLocation place);
bool verifyKind(MlirAttribute instance, MlirLocation place);

#endif
