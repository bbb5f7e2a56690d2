// Names that ODS had before MLIR 19 or got after it, where 19 can say the same. Each is added only
// once TableGen has missed it, since a file may define that name for itself.

/** Changes a file before TableGen reads it. Lines and columns stay as they are. */
export type Amendment = (path: string, text: string) => string;

function adding(file: string, definitions: string): Amendment {
  const guarded = (text: string) =>
    text.replace(/^#endif(?![\s\S]*^#endif)/m, () => `${definitions}\n#endif`);
  return (path, text) => (path === `mlir/${file}.td` ? guarded(text) : text);
}

/** The field only chose how C++ was spelled. */
function dialectField(field: string, values: string[]): Amendment {
  const constants = values.map((name) => `defvar ${name} = 0;`).join(" ");
  return (path, text) =>
    path === "mlir/IR/DialectBase.td"
      ? text.replace(/\bclass Dialect \{/, `${constants} $& int ${field} = 0;`)
      : text;
}

const enumsOfWidth = (I: string) => `
  class ${I}EnumCase<string s, int v, string t = s> : ${I}EnumAttrCase<s, v, t>;
  class ${I}BitEnumCaseNone<string s, string t = s> : ${I}BitEnumAttrCaseNone<s, t>;
  class ${I}BitEnumCaseBit<string s, int p, string t = s> : ${I}BitEnumAttrCaseBit<s, p, t>;
  class ${I}BitEnumCaseGroup<string s, list<BitEnumAttrCaseBase> c, string t = s> : ${I}BitEnumAttrCaseGroup<s, c, t>;
  class ${I}Enum<string n, string s, list<${I}EnumAttrCase> c> : ${I}EnumAttr<n, s, c> { let genSpecializedAttr = 0; }
  class ${I}BitEnum<string n, string s, list<BitEnumAttrCaseBase> c> : ${I}BitEnumAttr<n, s, c> { let genSpecializedAttr = 0; }`;

const effects = "Interfaces/SideEffectInterfaces";
const types = "IR/CommonTypeConstraints";

const amendments: [missed: RegExp, amendment: Amendment][] = [
  [/'NoSideEffect'/, adding(effects, "defvar NoSideEffect = Pure;")],
  [
    /'RecursiveSideEffects'/,
    adding(effects, "defvar RecursiveSideEffects = RecursiveMemoryEffects;"),
  ],
  [
    /'Confined'/,
    adding(
      "IR/CommonAttrConstraints",
      "class Confined<Attr a, list<AttrConstraint> c> : ConfinedAttr<a, c>;",
    ),
  ],
  [/'OpTrait'/, (_, text) => text.replaceAll("list<OpTrait>", "list<Trait  >")],
  [
    /'(useFoldAPI|kEmit\w+Folder)'/,
    dialectField("useFoldAPI", ["kEmitRawAttributesFolder", "kEmitFoldAdaptorFolder"]),
  ],
  [
    /'(e|kE)mitAccessorPrefix\w*'/,
    dialectField(
      "emitAccessorPrefix",
      ["Raw", "Prefixed", "Both"].map((one) => `kEmitAccessorPrefix_${one}`),
    ),
  ],
  [
    /'I(32|64)(Bit)?Enum(Case\w*)?'/,
    adding("IR/EnumAttr", enumsOfWidth("I32") + enumsOfWidth("I64")),
  ],
  [
    /'SignlessIntegerOrIndexLike'/,
    adding(types, "defvar SignlessIntegerOrIndexLike = SignlessIntegerLike;"),
  ],
  [
    /'\w*Vector\w*NonZeroRank\w*'/,
    adding(
      types,
      "defvar AnyVectorOfNonZeroRank = AnyVector; " +
        "class VectorOfNonZeroRankOf<list<Type> t> : VectorOf<t>;",
    ),
  ],
];

export function findAmendment(message: string): Amendment | undefined {
  return amendments.find(([missed]) => missed.test(message))?.[1];
}

/** Where a file of an earlier release's is in 19. */
export function pathIn19(path: string): string {
  return path === "mlir/IR/FunctionInterfaces.td" ? "mlir/Interfaces/FunctionInterfaces.td" : path;
}
