// How a value is written, going by its C++ class as generated code does.

import { integerTypeOf } from "../../expressions/classes.ts";
import type { FileScope } from "../../expressions/expressions.ts";
import {
  type AttributeRecord,
  type EnumRecord,
  type ParameterRecord,
  writtenName,
} from "../../tablegen/records.ts";

/** As in wasm/core/definitions/definitions.h. */
export enum SyntaxKind {
  Type,
  Attribute,
  DenseArray,
  Integer,
  Float,
  String,
  SymbolName,
  AffineMap,
  EnumAttribute,
  EnumField,
  EnumKeyword,
  List,
  Optional,
}

export type Syntax = {
  kind: SyntaxKind;
  isOfClass?: number | undefined;
  stripped?: string | undefined;
  type?: string | undefined;
  impliedType?: number | undefined;
  values?: ReturnType<typeof valuesOf>;
  element?: Syntax;
};

export const anyAttribute: Syntax = { kind: SyntaxKind.Attribute };

function valuesOf({ cases, isBits, printsGroups, separator, cppType, summary }: EnumRecord) {
  const all = cases.map(({ text, value, isGroup }) => ({ text, value: BigInt(value), isGroup }));
  return { cases: all, isBits, printsGroups, separator, cppType, summary };
}

function enumSyntax(kind: SyntaxKind, record: EnumRecord): Syntax {
  return { kind, type: integerTypeOf(record), values: valuesOf(record) };
}

function classSyntax(scope: FileScope, kind: SyntaxKind, cppClass: string): Syntax {
  if (/^(::)?(mlir::)?(Type|Attribute)$/.test(cppClass)) return { kind };
  const own = scope.classes.find(cppClass);
  const record = own?.kind === "kind" ? own.record : undefined;
  const hasSyntax = record?.mnemonic && (record.assemblyFormat || record.hasCustomAssemblyFormat);
  return {
    kind,
    isOfClass: scope.compile(`isa<${cppClass}>($_self)`)?.address,
    stripped: hasSyntax ? writtenName(record) : undefined,
  };
}

export function syntaxOfType(scope: FileScope, cppClass: string): Syntax {
  return classSyntax(scope, SyntaxKind.Type, cppClass);
}

function syntaxOfAttributeClass(scope: FileScope, cppClass: string): Syntax {
  const syntax = classSyntax(scope, SyntaxKind.Attribute, cppClass);
  const element = /\bDense(Bool|[IF]\d+)ArrayAttr$/.exec(cppClass)?.[1];
  if (!element) return syntax;
  const type = element === "Bool" ? "i1" : element.toLowerCase();
  return { ...syntax, kind: SyntaxKind.DenseArray, type };
}

export function syntaxOfAttribute(scope: FileScope, attribute: AttributeRecord): Syntax {
  const { cppClass = "Attribute", base, typeBuilder } = attribute;
  const syntax = syntaxOfAttributeClass(scope, cppClass.trim());
  const values = scope.records.enums.find(({ record }) => record === base);
  if (values) return { ...syntax, ...enumSyntax(SyntaxKind.EnumAttribute, values) };
  if (base === "SymbolNameAttr") return { ...syntax, kind: SyntaxKind.SymbolName };
  return { ...syntax, impliedType: typeBuilder ? scope.compile(typeBuilder)?.address : undefined };
}

const numbers: Record<string, string> = {
  bool: "i1",
  short: "i16",
  int: "i32",
  signed: "i32",
  long: "i64",
  "long long": "i64",
  unsigned: "ui32",
  "unsigned int": "ui32",
  "unsigned short": "ui16",
  "unsigned long": "ui64",
  "unsigned long long": "ui64",
  size_t: "ui64",
  float: "f32",
  double: "f64",
};

function syntaxOfCppType(
  scope: FileScope,
  written: string,
  asKeyword: boolean,
): Syntax | undefined {
  const cppType = written.replace(/\bconst\b|&/g, "").trim();
  const name = cppType.replace(/^(::)?((llvm|mlir|std)::)*/, "");
  const [, container, inner = ""] =
    /^(optional|ArrayRef|SmallVector|vector)\s*<(.*?)(,\s*\d+\s*)?>$/.exec(name) ?? [];
  if (container) {
    const element = syntaxOfCppType(scope, inner, asKeyword);
    const kind = container === "optional" ? SyntaxKind.Optional : SyntaxKind.List;
    return element && { kind, element };
  }
  const type = Object.hasOwn(numbers, name)
    ? numbers[name]
    : /^(u?)int(8|16|32|64)_t$/.test(name) && name.replace(/nt|_t/g, "");
  if (type) return { kind: type.startsWith("f") ? SyntaxKind.Float : SyntaxKind.Integer, type };
  if (name === "string" || name === "StringRef") return { kind: SyntaxKind.String };
  if (name === "AffineMap") return { kind: SyntaxKind.AffineMap };

  const own = scope.classes.find(cppType);
  if (own?.kind === "enum") {
    return enumSyntax(asKeyword ? SyntaxKind.EnumKeyword : SyntaxKind.EnumField, own.record);
  }
  const record = own?.kind === "interface" ? own.members[0] : own?.kind === "kind" && own.record;
  if (record ? record.isType : /Type(Interface)?$/.test(name)) return syntaxOfType(scope, cppType);
  const isAttribute = own || /(Attr(ibute|Interface)?|Loc)$/.test(name);
  return isAttribute ? syntaxOfAttributeClass(scope, cppType) : undefined;
}

/** Undefined if only C++ can read it. */
export function syntaxOfParameter(
  scope: FileScope,
  parameter: ParameterRecord,
): Syntax | undefined {
  return syntaxOfCppType(scope, parameter.cppType, parameter.isEnumKeyword ?? false);
}
