#include "core/expressions/expression.h"

#include "core/boundary/exports.h"
#include "core/expressions/vocabulary.h"
#include "core/ir/context.h"
#include "core/ir/navigation.h"
#include "core/ir/pdl_values.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

typedef enum Form {
  FormInteger,
  FormFloat,
  FormString,
  FormNull,
  FormArgument,
  FormLocal,
  FormList,
  FormAnd,
  FormOr,
  FormChoice,
  /// These three bind their first child, or each of its elements, to a local of the second.
  FormLet,
  FormMap,
  FormAll,
  FormHook,
  FormCall,
} Form;

static const char *const formNames[] = {
    "integer", "float", "string", "null", "argument", "local", "list",
    "&&",      "||",    "?:",     "let",  "map",      "all",   "hook"};

enum { MOST_ARGUMENTS = 8 };

struct Expression {
  Form form;
  /// A literal's value; the position of an argument, or how many bindings out a local's is.
  Datum literal;
  LIST(Expression *) children;
  const Word *word;
  Hook hook;
};

typedef struct Binding {
  Datum value;
  const struct Binding *outer;
} Binding;

typedef struct Scope {
  LIST(Datum) arguments;
  const Binding *innermost;
  MlirLocation place;
} Scope;

static Datum evaluate(const Expression *expression, const Scope *scope);

static bool fits(char letter, Datum *datum) {
  switch (letter) {
  case '?':
    return true;
  case 'n':
    return datum->kind == DatumInteger || datum->kind == DatumFloat;
  case 'L':
    *datum = elementsOf(*datum);
    return datum->kind == DatumList;
  case 'S':
  case 'R':
    return datum->kind == DatumType && mlirTypeIsAShaped(datum->type) &&
           (letter == 'S' || mlirShapedTypeHasRank(datum->type));
  default:
    return "  i s TAVOG"[datum->kind] == letter;
  }
}

static Datum callWord(const Word *first, const Datum *given, size_t count) {
  for (const Word *word = first; word->name && strcmp(word->name, first->name) == 0; ++word) {
    Datum arguments[MOST_ARGUMENTS];
    size_t fitting = 0;
    for (; fitting < count; ++fitting) {
      arguments[fitting] = given[fitting];
      if (!fits(word->parameters[fitting], &arguments[fitting]))
        break;
    }
    if (fitting < count || count == 0)
      continue;
    if (word->holdsForType)
      return integerDatum(word->holdsForType(arguments[0].type));
    return word->call ? word->call(arguments)
                      : integerDatum(word->holdsForAttribute(arguments[0].attribute));
  }
  return NULL_DATUM;
}

static MlirPDLValue asArgument(Datum datum) {
  static const MlirPDLValueKind kinds[] = {MlirPDLValueType, MlirPDLValueAttribute,
                                           MlirPDLValueValue, MlirPDLValueOperation};
  if (datum.kind == DatumRegion)
    return opArgument(mlirRegionGetParentOperation(datum.region));
  if (datum.kind >= DatumType)
    return datumToPDL(datum, kinds[datum.kind - DatumType]);
  MlirPDLValue range = datumToPDL(datum, MlirPDLValueValueRange);
  range = range.ptr ? range : datumToPDL(datum, MlirPDLValueTypeRange);
  return datum.kind == DatumList && range.ptr ? range : attributeArgument(absentAttribute());
}

static Datum callFunction(const Hook *hook, const Datum *given, size_t count, MlirLocation place) {
  MlirPDLValue arguments[MOST_ARGUMENTS];
  for (size_t i = 0; i < count; ++i)
    arguments[i] = asArgument(given[i]);
  if (!hook->callback || (count > 0 && hookIsRunningOn(hook, arguments[0].ptr)))
    return UNKNOWN_DATUM;
  HookCall call = {.hook = hook, .place = place};
  HostAnswer answer = callHook(&call, arguments, count);
  Datum result = answer == HostFailed ? UNKNOWN_DATUM : integerDatum(answer == HostSaidYes);
  if (answer == HostSaidYes && call.results.count == 1 && !call.gaveList) {
    result = datumFromPDL(call.results.data[0]);
  } else if (answer == HostSaidYes && call.gaveList) {
    Datum *elements = NULL;
    result = listDatum(call.results.count, &elements);
    for (size_t i = 0; i < call.results.count; ++i)
      elements[i] = datumFromPDL(call.results.data[i]);
  }
  releaseHookCall(&call);
  return result;
}

static Datum evaluateCall(const Expression *call, const Scope *scope) {
  Datum arguments[MOST_ARGUMENTS];
  for (size_t i = 0; i < call->children.count; ++i) {
    arguments[i] = evaluate(call->children.data[i], scope);
    if (arguments[i].kind == DatumUnknown)
      return UNKNOWN_DATUM;
  }
  return call->word ? callWord(call->word, arguments, call->children.count)
                    : callFunction(&call->hook, arguments, call->children.count, scope->place);
}

/// One child that settles the matter does so although another is unknown.
static Datum evaluateJunction(const Expression *junction, const Scope *scope) {
  bool settling = junction->form == FormOr;
  Datum result = integerDatum(!settling);
  FOR_EACH (child, junction->children) {
    Datum one = evaluate(*child, scope);
    if (one.kind == DatumUnknown)
      result = one;
    else if (isTrue(one) == settling)
      return integerDatum(settling);
  }
  return result;
}

static Datum evaluateWith(const Expression *body, Datum value, const Scope *outer) {
  Scope scope = *outer;
  scope.innermost = &(Binding){value, outer->innermost};
  return evaluate(body, &scope);
}

static Datum evaluateOverList(const Expression *expression, const Scope *scope) {
  bool isLiteral = expression->form == FormList;
  Datum given = isLiteral ? NULL_DATUM : evaluate(expression->children.data[0], scope);
  Datum source = elementsOf(given);
  if (!isLiteral && source.kind != DatumList)
    return given.kind == DatumUnknown ? given : NULL_DATUM;
  Datum *elements = NULL;
  Datum list = listDatum(isLiteral ? expression->children.count : source.list.count, &elements);
  bool isKnown = true;
  for (size_t i = 0; i < list.list.count; ++i) {
    elements[i] = isLiteral
                      ? evaluate(expression->children.data[i], scope)
                      : evaluateWith(expression->children.data[1], source.list.data[i], scope);
    isKnown &= elements[i].kind != DatumUnknown;
    if (expression->form == FormAll && !isTrue(elements[i]))
      return integerDatum(false);
  }
  if (!isKnown)
    return UNKNOWN_DATUM;
  return expression->form == FormAll ? integerDatum(true) : list;
}

static Datum evaluate(const Expression *expression, const Scope *scope) {
  const Expression *const *children = expression->children.data;
  switch (expression->form) {
  case FormArgument:
    return (uint64_t)expression->literal.integer < scope->arguments.count
               ? scope->arguments.data[expression->literal.integer]
               : NULL_DATUM;
  case FormLocal: {
    const Binding *binding = scope->innermost;
    for (int64_t i = 0; binding && i < expression->literal.integer; ++i)
      binding = binding->outer;
    return binding ? binding->value : NULL_DATUM;
  }
  case FormAnd:
  case FormOr:
    return evaluateJunction(expression, scope);
  case FormChoice: {
    Datum condition = evaluate(children[0], scope);
    return condition.kind == DatumUnknown ? condition
                                          : evaluate(children[isTrue(condition) ? 1 : 2], scope);
  }
  case FormLet:
    return evaluateWith(children[1], evaluate(children[0], scope), scope);
  case FormList:
  case FormMap:
  case FormAll:
    return evaluateOverList(expression, scope);
  case FormHook:
  case FormCall:
    return evaluateCall(expression, scope);
  default:
    return expression->literal;
  }
}

Datum evaluateExpression(const Expression *expression, const Datum *arguments, size_t count,
                         MlirLocation place) {
  return evaluate(expression, &(Scope){{arguments, count}, NULL, place});
}

bool mayHold(const Expression *test, Datum subject, MlirOperation op) {
  if (!test)
    return true;
  dataBegin();
  bool holds = isTrue(evaluateExpression(test, (Datum[]){subject, opDatum(op)}, 2,
                                         op.ptr ? mlirOperationGetLocation(op) : NO_LOCATION));
  dataEnd();
  return holds;
}

MlirAttribute defaultOf(const Field *field) {
  if (!field->fallback)
    return (MlirAttribute){NULL};
  dataBegin();
  MlirAttribute stored =
      storedAs(&field->syntax, evaluateExpression(field->fallback, NULL, 0, NO_LOCATION));
  dataEnd();
  return stored;
}

static const Word *findWord(MlirStringRef name, size_t numArguments) {
  const Word *const tables[] = {operatorWords, typeWords, attributeWords, structureWords};
  for (size_t i = 0; i < sizeof tables / sizeof *tables; ++i)
    for (const Word *word = tables[i]; word->name; ++word)
      if (stringIs(name, word->name) && strlen(word->parameters) == numArguments)
        return word;
  return NULL;
}

static Datum literalOf(Form form, MlirStringRef text) {
  switch (form) {
  case FormFloat:
    return (Datum){.kind = DatumFloat, .real = strtod(text.data, NULL)};
  case FormString:
    return (Datum){.kind = DatumString, .string = text};
  case FormNull:
    return NULL_DATUM;
  default:
    return integerDatum((int64_t)strtoull(text.data, NULL, 10));
  }
}

/// Types and attributes that are given by their text are read once.
static void precompute(Expression *call) {
  if (call->children.count != 1 || call->children.data[0]->form != FormString)
    return;
  dataBegin();
  Datum value = evaluateExpression(call, NULL, 0, NO_LOCATION);
  dataEnd();
  if (value.kind == DatumType || value.kind == DatumAttribute)
    *call = (Expression){.form = FormNull, .literal = value};
}

Expression *labExpressionCreate(MlirStringRef name, MlirIdentifier text, IntList children) {
  static Arena arena;
  Form form = 0;
  while (form < FormCall && !stringIs(name, formNames[form]))
    ++form;
  const Word *word = form == FormCall ? findWord(name, children.count) : NULL;
  if ((form == FormCall && !word) || (form == FormHook && children.count > MOST_ARGUMENTS))
    return NULL;

  // The text of an identifier ends with a NUL, unless it is empty.
  MlirStringRef lasting = mlirIdentifierStr(text).length ? mlirIdentifierStr(text) : stringRef("");
  Expression *expression = arenaAllocate(&arena, 1, sizeof *expression);
  *expression =
      (Expression){.form = form,
                   .literal = literalOf(form, lasting),
                   .children = {arenaCopy(&arena, children.data, children.count, sizeof(void *)),
                                children.count},
                   .word = word,
                   .hook = {0, lasting}};
  if (word)
    precompute(expression);
  return expression;
}

void labExpressionBindHook(Expression *call, CallbackId callback) {
  call->hook.callback = callback;
}

bool labCallbackEvaluate(Expression *expression) {
  HostRequest request = hostRequest();
  dataBegin();
  Datum *arguments = NULL;
  listDatum(request.numArguments, &arguments);
  for (size_t i = 0; i < request.numArguments; ++i)
    arguments[i] = datumFromPDL(request.arguments[i]);
  Datum result = evaluateExpression(expression, arguments, request.numArguments, NO_LOCATION);
  bool succeeded = result.kind != DatumUnknown && isTrue(result);
  if (request.resultKinds.count > 0) {
    MlirPDLValue converted = datumToPDL(result, (MlirPDLValueKind)request.resultKinds.data[0]);
    succeeded = converted.ptr != NULL;
    if (succeeded)
      hostRequestAnswer(converted);
  }
  dataEnd();
  return succeeded;
}
