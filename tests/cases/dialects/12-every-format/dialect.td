include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Wire_Dialect : Dialect {
  let name = "wire";
  let cppNamespace = "::wire";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
}

def Edge : I32EnumAttr<"Edge", "an edge", [I32EnumAttrCase<"Rise", 0, "rise">, I32EnumAttrCase<"Fall", 1, "fall">]> {
  let cppNamespace = "::wire";
}
def Flags : I32BitEnumAttr<"Flags", "flags", [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"fast", 0>, I32BitEnumAttrCaseBit<"wide", 1>]> {
  let cppNamespace = "::wire";
  let genSpecializedAttr = 0;
}
def FlagsAttr : EnumAttr<Wire_Dialect, Flags, "flags"> { let assemblyFormat = "`<` $value `>`"; }

def Bus : TypeDef<Wire_Dialect, "Bus"> {
  let mnemonic = "bus";
  let parameters = (ins "unsigned":$width, DefaultValuedParameter<"int", "1">:$lanes, OptionalParameter<"Type">:$payload);
  let assemblyFormat = "`<` $width (`x` $lanes^)? (`of` $payload^)? `>`";
}
def Clock : TypeDef<Wire_Dialect, "Clock"> { let mnemonic = "clock"; }
def Timing : AttrDef<Wire_Dialect, "Timing"> {
  let mnemonic = "timing";
  let parameters = (ins "int64_t":$setup, StringRefParameter<>:$unit, OptionalParameter<"std::optional<unsigned>">:$hold, "bool":$strict);
  let assemblyFormat = "`<` struct(params) `>`";
}
def Taps : AttrDef<Wire_Dialect, "Taps", [TypedAttrInterface]> {
  let mnemonic = "taps";
  let parameters = (ins AttributeSelfTypeParameter<"">:$type, ArrayRefParameter<"int64_t">:$taps);
  let assemblyFormat = "`<` `[` $taps `]` `>`";
}

class Wire_Op<string mnemonic, list<Trait> traits = []> : Op<Wire_Dialect, mnemonic, traits>;

def ConstOp : Wire_Op<"const", [Pure, AllTypesMatch<["value", "out"]>]> {
  let arguments = (ins TypedAttrInterface:$value);
  let results = (outs AnyType:$out);
  let assemblyFormat = "attr-dict $value";
}
def TickOp : Wire_Op<"tick", [Pure]> {
  let results = (outs Clock:$clock);
  let assemblyFormat = "attr-dict";
}
def NotOp : Wire_Op<"not", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Bus:$in);
  let results = (outs Bus:$out);
  let assemblyFormat = "$in attr-dict `:` type($in)";
}
def AndOp : Wire_Op<"and", [Pure, Commutative, SameOperandsAndResultType]> {
  let arguments = (ins Bus:$lhs, Bus:$rhs, DefaultValuedAttr<FlagsAttr, "::wire::Flags::none">:$flags);
  let results = (outs Bus:$out);
  let assemblyFormat = "operands (`with` `` $flags^)? attr-dict `:` qualified(type($out))";
}
def OrOp : Wire_Op<"or", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins Bus:$lhs, Bus:$rhs);
  let results = (outs Bus:$out);
  let assemblyFormat = "$lhs `+` $rhs attr-dict `:` type($out)";
}
def LatchOp : Wire_Op<"latch", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<Bus>:$data, Optional<Clock>:$clock, Optional<I1>:$reset, UnitAttr:$async,
                       OptionalAttr<Edge>:$edge, OptionalAttr<Timing>:$timing,
                       DefaultValuedAttr<ConfinedAttr<I64Attr, [IntMinValue<1>]>, "1">:$depth);
  let results = (outs Variadic<AnyType>:$outs);
  let assemblyFormat = [{
    `(` $data `)` oilist(`clock` $clock | `reset` $reset | `async` $async | `on` $edge | `depth` $depth)
    (`timing` $timing^) : (`untimed`)? attr-dict-with-keyword `:` functional-type($data, $outs)
  }];
}
def SplitOp : Wire_Op<"split", [Pure, TypesMatchWith<"the real part has the element type", "in", "re", "::llvm::cast<ComplexType>($_self).getElementType()">, AllTypesMatch<["re", "im"]>]> {
  let arguments = (ins Complex<AnyFloat>:$in, DenseI64ArrayAttr:$order);
  let results = (outs AnyFloat:$re, AnyFloat:$im);
  let assemblyFormat = "$in $order attr-dict `:` type($in) `,` type($im)";
}
def EndOp : Wire_Op<"end", [Pure, Terminator, HasParent<"BlockOp">]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{}]>];
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}
def BlockOp : Wire_Op<"block", [Symbol, SingleBlockImplicitTerminator<"EndOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$body, AnyRegion:$otherwise);
  let assemblyFormat = "$sym_name $body (`else` $otherwise^)? attr-dict";
}
