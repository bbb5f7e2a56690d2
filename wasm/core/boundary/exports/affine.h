// Affine expressions, affine maps and integer sets.

#ifndef MLIR_LAB_CORE_BOUNDARY_EXPORTS_AFFINE_H
#define MLIR_LAB_CORE_BOUNDARY_EXPORTS_AFFINE_H

#include "core/boundary/types.h"

/// Kinds are numbered as in core/types/affine.c.
int32_t labAffineExprGetKind(MlirAffineExpr expr);
MlirAffineExpr labAffineBinaryExprGet(int32_t kind, MlirAffineExpr lhs, MlirAffineExpr rhs);
MlirAffineExpr mlirAffineBinaryOpExprGetLHS(MlirAffineExpr affineExpr);
MlirAffineExpr mlirAffineBinaryOpExprGetRHS(MlirAffineExpr affineExpr);
MlirAffineExpr mlirAffineConstantExprGet(MlirContext ctx, int64_t constant);
int64_t mlirAffineConstantExprGetValue(MlirAffineExpr affineExpr);
MlirAffineExpr mlirAffineDimExprGet(MlirContext ctx, intptr_t position);
intptr_t mlirAffineDimExprGetPosition(MlirAffineExpr affineExpr);
MlirAffineExpr mlirAffineSymbolExprGet(MlirContext ctx, intptr_t position);
intptr_t mlirAffineSymbolExprGetPosition(MlirAffineExpr affineExpr);
MlirAffineExpr mlirAffineExprCompose(MlirAffineExpr affineExpr, MlirAffineMap affineMap);
bool mlirAffineExprIsPureAffine(MlirAffineExpr affineExpr);
MlirStringRef labAffineExprPrint(MlirAffineExpr expr);

MlirAffineMap labAffineMapGet(intptr_t numDims, intptr_t numSymbols, AffineExprList results);
intptr_t mlirAffineMapGetNumDims(MlirAffineMap affineMap);
intptr_t mlirAffineMapGetNumSymbols(MlirAffineMap affineMap);
AffineExprList labAffineMapGetResults(MlirAffineMap map);
bool mlirAffineMapIsIdentity(MlirAffineMap affineMap);
bool mlirAffineMapIsPermutation(MlirAffineMap affineMap);
bool mlirAffineMapIsProjectedPermutation(MlirAffineMap affineMap);
MlirAffineMap labAffineMapReplace(MlirAffineMap map, MlirAffineExpr from, MlirAffineExpr to,
                                  intptr_t numDims, intptr_t numSymbols);
AffineMapList labAffineMapsCompressUnusedSymbols(AffineMapList maps);
MlirStringRef labAffineMapPrint(MlirAffineMap map);
MlirAttribute mlirAffineMapAttrGet(MlirAffineMap map);
MlirAffineMap mlirAffineMapAttrGetValue(MlirAttribute attr);

/// There must be at least one constraint, and a flag for each.
MlirIntegerSet labIntegerSetGet(intptr_t numDims, intptr_t numSymbols, AffineExprList constraints,
                                Bytes isEquality);
MlirIntegerSet labIntegerSetReplace(MlirIntegerSet set, AffineExprList dims, AffineExprList symbols,
                                    intptr_t numDims, intptr_t numSymbols);
intptr_t mlirIntegerSetGetNumDims(MlirIntegerSet set);
intptr_t mlirIntegerSetGetNumSymbols(MlirIntegerSet set);
AffineExprList labIntegerSetGetConstraints(MlirIntegerSet set);
bool mlirIntegerSetIsConstraintEq(MlirIntegerSet set, intptr_t pos);
bool mlirIntegerSetIsCanonicalEmpty(MlirIntegerSet set);
MlirStringRef labIntegerSetPrint(MlirIntegerSet set);
MlirAttribute mlirIntegerSetAttrGet(MlirIntegerSet set);
MlirIntegerSet mlirIntegerSetAttrGetValue(MlirAttribute attribute);

#endif
