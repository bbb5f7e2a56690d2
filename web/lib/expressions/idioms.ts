// Upstream's functions that follow from the few in wasm/core/expressions. A key is a name and the
// number of arguments, in which the receiver counts and a context or a builder does not.

const floats = {
  F16: "f16",
  F32: "f32",
  F64: "f64",
  F80: "f80",
  F128: "f128",
  BF16: "bf16",
  TF32: "tf32",
  Float8E5M2: "f8E5M2",
  Float8E4M3: "f8E4M3",
  Float8E4M3FN: "f8E4M3FN",
  Float8E5M2FNUZ: "f8E5M2FNUZ",
  Float8E4M3FNUZ: "f8E4M3FNUZ",
  Float8E4M3B11FNUZ: "f8E4M3B11FNUZ",
};

const classOfFloat = (name: string) =>
  ({ BF16: "BFloat16", TF32: "FloatTF32" })[name] ?? name.replace(/^F(?=\d)/, "Float");

const ofFloats = Object.entries(floats).flatMap(([name, text]) => [
  [`is${name}/1`, `labIsTypeKind($0, "builtin.${text}")`],
  [`isa<${classOfFloat(name)}Type>/1`, `labIsTypeKind($0, "builtin.${text}")`],
  [`get${name}Type/0`, `labType("${text}")`],
  [`FloatType::get${name}/0`, `labType("${text}")`],
  [`${classOfFloat(name)}Type::get/0`, `labType("${text}")`],
  [`get${name}FloatAttr/1`, `labNumberAttr(labType("${text}"), $0)`],
]);

const each = (body: string) => `labArrayAttr(map_range($0, [](auto each) { return ${body}; }))`;

const ofIntegers = [1, 2, 4, 8, 16, 32, 64].flatMap((width) => [
  [`getI${width}Type/0`, `labType("i${width}")`],
  [`getI${width}IntegerAttr/1`, `labNumberAttr(labType("i${width}"), $0)`],
  [`getSI${width}IntegerAttr/1`, `labNumberAttr(labType("si${width}"), $0)`],
  [`getUI${width}IntegerAttr/1`, `labNumberAttr(labType("ui${width}"), $0)`],
  [`getI${width}ArrayAttr/1`, each(`getI${width}IntegerAttr(each)`)],
  [`getDenseI${width}ArrayAttr/1`, `labDenseArray("i${width}", $0)`],
]);

const ofSignedness = ["Signless", "Signed", "Unsigned"].map((kind) => [
  `is${kind}Integer/2`,
  `is${kind}Integer($0) && getWidth($0) == $1`,
]);

const ofKinds = [
  ...Object.entries({
    LLVMPointerType: "llvm.ptr",
    LLVMStructType: "llvm.struct",
    LLVMArrayType: "llvm.array",
    LLVMVoidType: "llvm.void",
    LLVMFunctionType: "llvm.func",
  }).map(([name, kind]) => [`isa<${name}>/1`, `labIsTypeKind($0, "${kind}")`]),
  ...Object.entries({
    DenseArrayAttr: "builtin.dense_array",
    DenseStringElementsAttr: "builtin.dense_string_elements",
    DenseResourceElementsAttr: "builtin.dense_resource_elements",
    SparseElementsAttr: "builtin.sparse_elements",
    StridedLayoutAttr: "builtin.strided_layout",
  }).map(([name, kind]) => [`isa<${name}>/1`, `labIsAttributeKind($0, "${kind}")`]),
];

export const idioms: Readonly<Record<string, string>> = {
  ...Object.fromEntries([...ofFloats, ...ofIntegers, ...ofSignedness, ...ofKinds]),

  "!=/2": "!($0 == $1)",
  ">/2": "$1 < $0",
  ">=/2": "$1 <= $0",
  "-/1": "0 - $0",
  "*/1": "$0",
  "equal/2": "$0 == $1",
  "equal_to/2": "$0 == $1",
  "bool/1": "!!$0",
  "success/1": "$0",
  "succeeded/1": "$0",
  "failed/1": "!$0",
  "ArrayRef/1": "$0",
  "ArrayRef/0": "{}",
  "SmallVector/1": "$0",
  "SmallVector/0": "{}",
  "StringRef/1": "$0",
  "Type/0": "nullptr",
  "Attribute/0": "nullptr",
  "empty/1": "size($0) == 0",
  "front/1": "$0[0]",
  "back/1": "$0[size($0) - 1]",

  "isa<Type>/1": "labTypeOf($0) == $0 && $0",
  "isa<Attribute>/1": "!!$0",
  "isa<BaseMemRefType>/1": "isa<MemRefType>($0) || isa<UnrankedMemRefType>($0)",
  "isa<MemRefLayoutAttrInterface>/1": "isa<AffineMapAttr>($0) || isa<StridedLayoutAttr>($0)",
  "isIndex/1": "isa<IndexType>($0)",
  "isInteger/1": "isa<IntegerType>($0)",
  "isInteger/2": "isa<IntegerType>($0) && getWidth($0) == $1",
  "isSignless/1": "isSignlessInteger($0)",
  "isSigned/1": "isSignedInteger($0)",
  "isUnsigned/1": "isUnsignedInteger($0)",
  "isIntOrIndex/1": "isInteger($0) || isIndex($0)",
  "isIntOrFloat/1": "isInteger($0) || isa<FloatType>($0)",
  "isIntOrIndexOrFloat/1": "isIntOrFloat($0) || isIndex($0)",
  "isSignlessIntOrIndex/1": "isSignlessInteger($0) || isIndex($0)",
  "isSignlessIntOrFloat/1": "isSignlessInteger($0) || isa<FloatType>($0)",
  "isSignlessIntOrIndexOrFloat/1": "isSignlessIntOrFloat($0) || isIndex($0)",
  "isCompatibleOuterType/1": "isCompatibleType($0)",
  "getIntOrFloatBitWidth/1": "getWidth($0)",
  "getElementTypeBitWidth/1": "getWidth(getElementType($0))",
  "getElementTypeOrSelf/1":
    "isa<ShapedType>(labTypeOf($0)) ? getElementType(labTypeOf($0)) : labTypeOf($0)",
  "getDimSize/2": "getShape($0)[$1]",
  "isScalable/1": "is_contained(getScalableDims($0), true)",
  "allDimsScalable/1": "!is_contained(getScalableDims($0), false)",
  "getNumInputs/1": "size(getInputs($0))",
  "getResults/1": "isa<FunctionType>($0) ? labFunctionResults($0) : labResults($0)",

  "getIndexType/0": 'labType("index")',
  "IndexType::get/0": 'labType("index")',
  "getNoneType/0": 'labType("none")',
  "NoneType::get/0": 'labType("none")',
  "LLVMPointerType::get/0": 'labType("!llvm.ptr")',
  "getIntegerType/1": "labIntegerType($0, 0)",
  "getIntegerType/2": "labIntegerType($0, $1 ? 1 : 2)",
  "IntegerType::get/1": "labIntegerType($0, 0)",
  "IntegerType::get/2": "labIntegerType($0, $1)",
  "IntegerType::Signless": "0",
  "IntegerType::Signed": "1",
  "IntegerType::Unsigned": "2",
  "ShapedType::kDynamic": "0 - 9223372036854775807 - 1",

  "getInt/1": "getValue($0)",
  "getSInt/1": "getValue($0)",
  "getUInt/1": "getValue($0)",
  "getValueAsDouble/1": "getValue($0)",
  "getSExtValue/1": "$0 + 0",
  "isNegative/1": "$0 < 0",
  "isNonNegative/1": "0 <= $0",
  "isStrictlyPositive/1": "0 < $0",
  "isZero/1": "$0 == 0",
  "isOne/1": "$0 == 1",

  "getUnitAttr/0": 'labAttribute("unit")',
  "UnitAttr::get/0": 'labAttribute("unit")',
  "getBoolAttr/1": 'labNumberAttr(labType("i1"), $0)',
  "BoolAttr::get/1": "getBoolAttr($0)",
  "getIndexAttr/1": 'labNumberAttr(labType("index"), $0)',
  "getIntegerAttr/2": "labNumberAttr($0, $1)",
  "IntegerAttr::get/2": "labNumberAttr($0, $1)",
  "getFloatAttr/2": "labNumberAttr($0, $1)",
  "FloatAttr::get/2": "labNumberAttr($0, $1)",
  "getStringAttr/1": "labStringAttr($0)",
  "StringAttr::get/1": "labStringAttr($0)",
  "SymbolRefAttr::get/1": "labSymbolRef($0)",
  "FlatSymbolRefAttr::get/1": "labSymbolRef($0)",
  "getArrayAttr/1": "labArrayAttr($0)",
  "ArrayAttr::get/1": "labArrayAttr($0)",
  "getBoolArrayAttr/1": each("getBoolAttr(each)"),
  "getF32ArrayAttr/1": each("getF32FloatAttr(each)"),
  "getF64ArrayAttr/1": each("getF64FloatAttr(each)"),
  "getStrArrayAttr/1": each("labStringAttr(each)"),
  "getTypeArrayAttr/1": each("TypeAttr::get(each)"),
  "getDenseBoolArrayAttr/1": 'labDenseArray("i1", $0)',
  "getDenseF32ArrayAttr/1": 'labDenseArray("f32", $0)',
  "getDenseF64ArrayAttr/1": 'labDenseArray("f64", $0)',
  "SplatElementsAttr::get/2": "DenseElementsAttr::get($0, $1)",
  "getZeroAttr/1": "isa<ShapedType>($0) ? DenseElementsAttr::get($0, 0) : labNumberAttr($0, 0)",
  "getDictionaryAttr/1": 'empty($0) ? labAttribute("{}") : nullptr',

  "getOperand/2": "getOperands($0)[$1]",
  "getNumOperands/1": "size(getOperands($0))",
  "getOperandTypes/1": "getTypes(getOperands($0))",
  "getResult/2": "getResults($0)[$1]",
  "getNumResults/1": "size(getResults($0))",
  "getResultTypes/1": "getTypes(labResults($0))",
  "getAttr/2": "labEntry($0, $1)",
  "hasAttr/2": "!!labEntry($0, $1)",
  "use_empty/1": "labUses($0) == 0",
  "hasOneUse/1": "labUses($0) == 1",
  "hasNItems/2": "labBlocks($0) == $1",
  "hasNItemsOrMore/2": "labBlocks($0) >= $1",
  "hasNItemsOrLess/2": "labBlocks($0) <= $1",
};

/** The one predicate of upstream's that is no plain expression. */
export function withoutOddities(code: string): string {
  return code.replace(
    /std::adjacent_find\(std::begin\((\w+)\), std::end\(\1\)\) == std::end\(\1\)/g,
    "labNeighboursDiffer($1)",
  );
}
