// Affine expressions, maps and sets. Upstream's constructors only assert; these accept what its
// parser accepts, so that everything made here can be printed and read back.

#include "core/boundary/diagnostics.h"
#include "core/boundary/exports.h"
#include "core/ir/context.h"
#include "core/ir/nesting.h"

/// web/lib/ir/affine-expr.ts numbers the kinds in the same way.
static const struct {
  bool (*isA)(MlirAffineExpr);
  MlirAffineExpr (*get)(MlirAffineExpr, MlirAffineExpr);
} kinds[] = {
    {mlirAffineExprIsAAdd, mlirAffineAddExprGet},
    {mlirAffineExprIsAMul, mlirAffineMulExprGet},
    {mlirAffineExprIsAMod, mlirAffineModExprGet},
    {mlirAffineExprIsAFloorDiv, mlirAffineFloorDivExprGet},
    {mlirAffineExprIsACeilDiv, mlirAffineCeilDivExprGet},
    {mlirAffineExprIsAConstant, NULL},
    {mlirAffineExprIsADim, NULL},
    {mlirAffineExprIsASymbol, NULL},
};

int32_t labAffineExprGetKind(MlirAffineExpr expr) {
  int32_t kind = 0;
  while (!kinds[kind].isA(expr))
    ++kind;
  return kind;
}

MlirStringRef labAffineExprPrint(MlirAffineExpr expr) {
  Text *text = resultText();
  mlirAffineExprPrint(expr, textAppend, text);
  return textRef(text);
}

static bool checkAffine(MlirAffineExpr expr) {
  if (!mlirAffineExprIsABinary(expr) || mlirAffineExprIsAAdd(expr) ||
      mlirAffineExprIsSymbolicOrConstant(mlirAffineBinaryOpExprGetRHS(expr)))
    return true;
  if (!mlirAffineExprIsAMul(expr))
    return reportError(CODE("not-affine"), NO_LOCATION,
                       "%S is not affine: a divisor must not contain a dimension",
                       labAffineExprPrint(expr));
  return mlirAffineExprIsSymbolicOrConstant(mlirAffineBinaryOpExprGetLHS(expr)) ||
         reportError(CODE("not-affine"), NO_LOCATION,
                     "%S is not affine: only one factor may contain a dimension",
                     labAffineExprPrint(expr));
}

static bool checkFits(MlirAffineExpr expr, intptr_t numDims, intptr_t numSymbols) {
  if (mlirAffineExprIsABinary(expr))
    return checkAffine(expr) &&
           checkFits(mlirAffineBinaryOpExprGetLHS(expr), numDims, numSymbols) &&
           checkFits(mlirAffineBinaryOpExprGetRHS(expr), numDims, numSymbols);
  if ((mlirAffineExprIsADim(expr) && mlirAffineDimExprGetPosition(expr) >= numDims) ||
      (mlirAffineExprIsASymbol(expr) && mlirAffineSymbolExprGetPosition(expr) >= numSymbols))
    return reportError(CODE("affine-mismatch"), NO_LOCATION, "there is no %S among %n and %n",
                       labAffineExprPrint(expr), numDims, "dimension", numSymbols, "symbol");
  return true;
}

static bool checkAllFit(AffineExprList exprs, intptr_t numDims, intptr_t numSymbols) {
  // A failed check prints into the result text, and so leaves a result list alone.
  FOR_EACH (expr, exprs)
    if (!checkFits(*expr, numDims, numSymbols))
      return false;
  return true;
}

MlirAffineExpr labAffineBinaryExprGet(int32_t kind, MlirAffineExpr lhs, MlirAffineExpr rhs) {
  MlirAffineExpr expr = kinds[kind].get(lhs, rhs);
  checkAffine(expr);
  // Simplification may have dropped the operands, as it does in a running sum of constants.
  if (!mlirAffineExprIsABinary(expr))
    return expr;
  return MADE_OF(expr, mlirAffineBinaryOpExprGetLHS(expr).ptr,
                 mlirAffineBinaryOpExprGetRHS(expr).ptr);
}

MlirAffineMap labAffineMapGet(intptr_t numDims, intptr_t numSymbols, AffineExprList results) {
  if (!checkAllFit(results, numDims, numSymbols))
    return (MlirAffineMap){NULL};
  return mlirAffineMapGet(theContext, numDims, numSymbols, (intptr_t)results.count,
                          (MlirAffineExpr *)results.data);
}

AffineExprList labAffineMapGetResults(MlirAffineMap map) {
  resultListBegin();
  for (intptr_t i = 0; i < mlirAffineMapGetNumResults(map); ++i)
    resultListAdd(mlirAffineMapGetResult(map, i).ptr);
  return RESULT_LIST(AffineExprList);
}

MlirAffineMap labAffineMapReplace(MlirAffineMap map, MlirAffineExpr from, MlirAffineExpr to,
                                  intptr_t numDims, intptr_t numSymbols) {
  MlirAffineMap roomy = mlirAffineMapReplace(map, from, to, INT32_MAX, INT32_MAX);
  return labAffineMapGet(numDims, numSymbols, labAffineMapGetResults(roomy));
}

static void listMap(void *userData, intptr_t index, MlirAffineMap map) {
  (void)userData;
  (void)index;
  resultListAdd(map.ptr);
}

AffineMapList labAffineMapsCompressUnusedSymbols(AffineMapList maps) {
  resultListBegin();
  FOR_EACH (map, maps)
    if (mlirAffineMapGetNumDims(*map) != mlirAffineMapGetNumDims(maps.data[0]) ||
        mlirAffineMapGetNumSymbols(*map) != mlirAffineMapGetNumSymbols(maps.data[0])) {
      reportError(CODE("affine-mismatch"), NO_LOCATION,
                  "the maps must all have the same dimensions and symbols");
      return RESULT_LIST(AffineMapList);
    }
  mlirAffineMapCompressUnusedSymbols((MlirAffineMap *)maps.data, (intptr_t)maps.count, NULL,
                                     listMap);
  return RESULT_LIST(AffineMapList);
}

MlirStringRef labAffineMapPrint(MlirAffineMap map) {
  Text *text = resultText();
  mlirAffineMapPrint(map, textAppend, text);
  return textRef(text);
}

MlirIntegerSet labIntegerSetGet(intptr_t numDims, intptr_t numSymbols, AffineExprList constraints,
                                Bytes isEquality) {
  checkAllFit(constraints, numDims, numSymbols);
  return mlirIntegerSetGet(theContext, numDims, numSymbols, (intptr_t)constraints.count,
                           constraints.data, (const bool *)isEquality.data);
}

AffineExprList labIntegerSetGetConstraints(MlirIntegerSet set) {
  resultListBegin();
  for (intptr_t i = 0; i < mlirIntegerSetGetNumConstraints(set); ++i)
    resultListAdd(mlirIntegerSetGetConstraint(set, i).ptr);
  return RESULT_LIST(AffineExprList);
}

MlirIntegerSet labIntegerSetReplace(MlirIntegerSet set, AffineExprList dims, AffineExprList symbols,
                                    intptr_t numDims, intptr_t numSymbols) {
  intptr_t oldDims = mlirIntegerSetGetNumDims(set);
  intptr_t oldSymbols = mlirIntegerSetGetNumSymbols(set);
  if (dims.count != (size_t)oldDims || symbols.count != (size_t)oldSymbols) {
    reportError(CODE("affine-mismatch"), NO_LOCATION,
                "give one replacement for each of the set's %n and %n", oldDims, "dimension",
                oldSymbols, "symbol");
    return set;
  }
  MlirIntegerSet replaced =
      mlirIntegerSetReplaceGet(set, dims.data, symbols.data, numDims, numSymbols);
  checkAllFit(labIntegerSetGetConstraints(replaced), numDims, numSymbols);
  return replaced;
}

MlirStringRef labIntegerSetPrint(MlirIntegerSet set) {
  Text *text = resultText();
  mlirIntegerSetPrint(set, textAppend, text);
  return textRef(text);
}
