// What upstream's TableGen makes of a `.td` file, as wasm/capi/tablegen writes it. C++ stays text.

export type At = [file: string, line: number, column: number];

export interface Documented {
  record: string;
  at: At;
  summary: string;
  description: string;
}

/** `name` is its own record's, or that of a named record whose predicate it is; or empty. */
export type Predicate = { name: string } & (
  | { kind?: undefined; code: string }
  | {
      kind: `PredCombiner${"And" | "Or" | "Not" | "SubstLeaves" | "Concat"}`;
      children: number[];
      pattern?: string;
      replacement?: string;
      prefix?: string;
      suffix?: string;
    }
);

export interface ConstraintRecord {
  record: string;
  summary: string;
  /** A position in `Records.predicates`. */
  predicate: number | null;
}

export interface DialectRecord extends Documented {
  name: string;
  cppNamespace: string;
  dependentDialects: string[];
  hasConstantMaterializer: boolean;
  hasOperationAttrVerify: boolean;
  hasRegionArgAttrVerify: boolean;
  hasRegionResultAttrVerify: boolean;
  hasCanonicalizer: boolean;
  usePropertiesForAttributes: boolean;
}

export interface EnumRecord extends Documented {
  cppType: string;
  underlyingType: string;
  separator: string;
  /** The C++ class of its integer attribute, if it has one of its own. */
  attributeClass: string;
  basePredicate: number | null;
  isBits: boolean;
  printsGroups: boolean;
  cases: { symbol: string; text: string; value: string; isGroup: boolean }[];
}

export interface TraitRecord {
  record: string;
  /** Of its C++ class. */
  name: string;
  cppNamespace: string;
  isStructural: boolean;
  summary?: string;
  predicate?: number | null;
  lhs?: string;
  rhs?: string;
  transformer?: string;
  effects?: string[];
  /** Those of an interface. One `isOwn` if whatever has the interface must implement it. */
  methods?: { name: string; isOwn: boolean }[];
}

export type ElementKind =
  | "region"
  | "result"
  | "successor"
  | "operand"
  | "group"
  | "literal"
  | "whitespace"
  | "code"
  | "attribute"
  | "parameter"
  | "attr-dict"
  | "prop-dict"
  | "type"
  | "functional-type"
  | "ref"
  | "params"
  | "struct"
  | "optional"
  | "oilist"
  | "custom";

/** See `Element` in wasm/core/definitions/definitions.h. Attributes go by name, in `text`. */
export interface FormatElement {
  kind: ElementKind;
  text?: string;
  index?: number;
  flag?: boolean;
  children?: FormatElement[];
}

export interface TypeResolution {
  from: "format" | "builder" | "operand" | "result" | "attribute";
  index?: number;
  name?: string;
  transformer: string;
}

export interface OpFormat {
  root: FormatElement;
  operandTypes: TypeResolution[];
  resultTypes: TypeResolution[];
  infersResults: boolean;
}

export interface ParameterRecord {
  name: string;
  cppType: string;
  defaultValue: string;
  isSelfType?: boolean;
  isEnumKeyword?: boolean;
  hasOwnSyntax?: boolean;
}

/** A `TypeDef` or an `AttrDef`. */
export interface KindRecord extends Documented {
  isType: boolean;
  isBundled?: boolean;
  dialect: string;
  name: string;
  mnemonic: string;
  cppType: string;
  assemblyFormat: string;
  hasCustomAssemblyFormat?: boolean;
  hasVerifier?: boolean;
  parameters: ParameterRecord[];
  traits: TraitRecord[];
  format?: FormatElement;
}

export interface PartRecord {
  name: string;
  count: "one" | "optional" | "many";
  constraint: ConstraintRecord;
}

export interface ValuesRecord extends PartRecord {
  cppClass: string;
  builder: string;
  sizesAttribute: string;
  effects: string[];
}

/** A property that is no attribute has only a name and `isProperty`. */
export interface AttributeRecord {
  name: string;
  isProperty?: true;
  constraint?: ConstraintRecord;
  cppClass?: string;
  isOptional?: boolean;
  defaultValue?: string;
  /** With `$0` for the value. */
  builder?: string;
  typeBuilder?: string;
  /** The record inside `OptionalAttr` and the like. */
  base?: string;
  effects: string[];
}

export interface OpRecord extends Documented {
  isBundled?: boolean;
  name: string;
  dialect: string;
  cppClass: string;
  assemblyFormat: string;
  extraClassDeclaration: string;
  hasCustomAssemblyFormat?: boolean;
  hasVerifier?: boolean;
  hasRegionVerifier?: boolean;
  hasCanonicalizer?: boolean;
  hasCanonicalizeMethod?: boolean;
  hasFolder?: boolean;
  operands: ValuesRecord[];
  attributes: AttributeRecord[];
  arguments: [kind: "operand" | "attribute", index: number][];
  results: ValuesRecord[];
  regions: PartRecord[];
  successors: PartRecord[];
  traits: TraitRecord[];
  /** For each result: an argument's position, or -1 minus a result's; and a transformer. */
  inference?: [source: number, transformer: string][] | undefined;
  format?: OpFormat | undefined;
}

export interface NativeRecord {
  record: string;
  code: string;
  returns: number;
}

export interface RuleConstraint extends ConstraintRecord {
  on: "type" | "attribute" | "";
}

/** A DAG has `args`, and one of `op`, `native` and `directive`. */
export interface RuleNode {
  name: string;
  args?: RuleNode[];
  op?: string;
  native?: NativeRecord;
  directive?: string;
  constraint?: RuleConstraint;
  constant?: [builder: string, value: string];
  string?: string;
  /** Something that has no meaning in a rule. */
  stray?: string;
}

export interface RuleRecord extends Documented {
  isAnonymous: boolean;
  benefit: number;
  source: RuleNode;
  results: RuleNode[];
  supplements: RuleNode[];
  constraints: (RuleConstraint & { self: string; entities: string[] })[];
}

export interface Records {
  dialects: DialectRecord[];
  enums: EnumRecord[];
  kinds: KindRecord[];
  /** Each `DialectType` that is no `TypeDef`. */
  opaqueTypes: (Documented & { dialect: string; predicate: number | null })[];
  /** Those of the user's dialects, and those that a rule names. */
  ops: OpRecord[];
  bundledOps: [dialect: string, mnemonic: string, at: At][];
  rules: RuleRecord[];
  predicates: Predicate[];
}

/** The name of a type or an attribute, with its sigil. */
export function writtenName({ isType, name }: Pick<KindRecord, "isType" | "name">): string {
  return `${isType ? "!" : "#"}${name}`;
}

export function hasTrait(op: OpRecord, name: string): boolean {
  return op.traits.some((trait) => trait.name === name || trait.name.endsWith(`::${name}`));
}

/** C++ for a group of the operands or results of `subject`: a list, unless it has at most one. */
export function groupOf(
  op: OpRecord,
  role: "operands" | "results",
  index: number,
  subject: string,
): string {
  const noun = role === "operands" ? "Operand" : "Result";
  const counts = op[role].map(({ count }) => (count === "one" ? "1" : "*")).join("");
  const sizes = hasTrait(op, `AttrSized${noun}Segments`) ? "s" : "";
  const group = `lab${noun}Group(${subject}, "${sizes}${counts}", ${index})`;
  return op[role][index]?.count === "many" ? group : `${group}[0]`;
}
