include "mlir/IR/PatternBase.td"
include "dialect.td"

def SameBus : Constraint<CPred<"$0 == $1">>;
def NotNot : Pat<(NotOp (NotOp $x)), (replaceWithValue $x)>;
def Absorb : Pat<(OrOp (either (NotOp $a), $b)), (NotOp (AndOp $a, $a, ConstantAttr<FlagsAttr, "::wire::Flags::wide">)), [(SameBus $a, $b)], [], (addBenefit 2)>;
def Shallow : Pat<(LatchOp (variadic (NotOp $d), $e), $clock, $reset, $async, $edge, $timing, ConstantAttr<I64Attr, "3">),
                  (LatchOp (variadic $e, $d), $clock, $reset, $async, $edge, $timing, ConstantAttr<I64Attr, "2">)>;
