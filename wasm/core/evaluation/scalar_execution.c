#include "core/evaluation/scalar_execution.h"

#include "core/boundary/diagnostics.h"
#include "core/data/arguments.h"
#include "core/queries/symbols.h"
#include "mlir-c/BuiltinTypes.h"

/// Every value that comes up stays in the context.
enum { MOST_STEPS = 4000000 };

MlirType firstTypeThatIsNoScalar(MlirType functionType) {
  intptr_t inputs = mlirFunctionTypeGetNumInputs(functionType);
  for (intptr_t i = 0; i < inputs + mlirFunctionTypeGetNumResults(functionType); ++i) {
    MlirType type = i < inputs ? mlirFunctionTypeGetInput(functionType, i)
                               : mlirFunctionTypeGetResult(functionType, i - inputs);
    if (!isScalarType(type))
      return type;
  }
  return (MlirType){NULL};
}

bool readScalarArguments(MlirOperation function, IdentifierList literals, Scalars *arguments) {
  Datums read = {0};
  bool areRead = readArguments(function, functionTypeOf(function), literals, &read);
  for (size_t i = 0; areRead && i < read.count; ++i) {
    const Cell *cell = read.data[i].cells.data;
    PUSH(*arguments, cell->flaw ? POISON : mlirScalarAttrGet(read.data[i].type, cell->bits));
  }
  datumsClear(&read);
  return areRead;
}

static void writeScalarResults(Text *json, const Scalars *values, MlirType type) {
  Datums results = {0};
  for (size_t i = 0; i < values->count; ++i) {
    Datum result;
    Scalar value = values->data[i];
    if (!datumStart(&result, mlirFunctionTypeGetResult(type, (intptr_t)i))) {
      reportError(CODE("cannot-run"), NO_LOCATION, "values of the type %T are not supported",
                  result.type);
      break;
    }
    PUSH(result.cells,
         value.ptr ? (Cell){.bits = mlirScalarAttrGetBits(value)} : (Cell){.flaw = FlawPoison});
    PUSH(results, result);
  }
  textFormat(json, ",\"finished\":true,");
  writeResults(json, &results, type);
  datumsClear(&results);
}

void executeScalars(MlirOperation function, IdentifierList arguments, uint64_t maxSteps,
                    Text *json) {
  MlirType type = functionTypeOf(function);
  Evaluator evaluator = {.culprit = function};
  Scalars values = {0};
  Outcome outcome = Unsupported;
  if (isNamed(function, "func.func") && !firstTypeThatIsNoScalar(type).ptr &&
      readScalarArguments(function, arguments, &values))
    outcome =
        evaluate(&evaluator, function, &values, maxSteps < MOST_STEPS ? maxSteps : MOST_STEPS);
  MlirOperation op = evaluator.culprit;
  textFormat(json, "\"steps\":%d", evaluator.steps);
  if (outcome == Evaluated)
    writeScalarResults(json, &values, type);
  else if (outcome == Undefined)
    reportError(CODE("undefined-behaviour"), placeOf(op), "%O is undefined for its operands", op);
  else if (outcome == TooLong)
    reportError(CODE("too-many-steps"), placeOf(op),
                "the program runs too long or recurses too deeply" NEEDS_MACHINE);
  else if (!errorIsPending())
    reportError(CODE("needs-full-engine"), placeOf(op),
                "the small engine runs only arithmetic on scalars, and not this %O" NEEDS_MACHINE,
                op);
  evaluatorDestroy(&evaluator);
  free(values.data);
}
