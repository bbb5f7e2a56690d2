// Writes a struct as C that gcc and clang lay out alike. Bytes stand in for a type that C lacks.

import { ComplexType, IntegerType, type Type, VectorType } from "mlir-lab";
import { ArrayType, StructType } from "mlir-lab/dialects/llvm";
import { targets } from "../protocol/targets.ts";

const commonCTypes: Record<string, string> = {
  i1: "bool",
  i8: "int8_t",
  i16: "int16_t",
  i32: "int32_t",
  i64: "int64_t",
  ui8: "uint8_t",
  ui16: "uint16_t",
  ui32: "uint32_t",
  ui64: "uint64_t",
  index: "intptr_t",
  f32: "float",
  f64: "double",
  "!llvm.ptr": "void *",
};

/** Compilers and LLVM agree on the alignment of vectors of this size alone. */
const vectorSize = 16;

const keywords = new Set(
  `alignas alignof asm auto bool break case char const constexpr continue default do double else enum
  extern false float for goto if inline int linux long nullptr register restrict return short signed
  sizeof static static_assert struct switch thread_local true typedef typeof union unix unsigned void
  volatile while`.split(/\s+/),
);

/** Clang calls the struct `point` of a C file "struct.point". */
function tagOf({ name }: StructType): string {
  const words = name?.replace(/^(struct|class)\./, "").match(/[A-Za-z][A-Za-z\d]*|\d+/g) ?? ["s"];
  const tag = words.join("_");
  return keywords.has(tag) || /^\d/.test(tag) ? `s_${tag}` : tag;
}

class Writer {
  /** The types for which bytes stand in. */
  readonly missing = new Set<string>();
  private readonly cTypes: Record<string, string | undefined>;

  constructor(private readonly target: string) {
    this.cTypes = { ...commonCTypes, ...targets.get(target)?.ownCTypes };
  }

  layoutOf(type: Type) {
    return StructType.getLiteral(type.context, [type]).layout({ target: this.target });
  }

  private scalar(type: Type): string | undefined {
    const isSigned = type instanceof IntegerType && type.isSigned;
    return this.cTypes[isSigned ? `i${type.width}` : String(type)];
  }

  /** Undefined if C has no such type. */
  private specifier(type: Type): string | undefined {
    if (!(type instanceof ComplexType || type instanceof VectorType)) return this.scalar(type);
    const element = this.scalar(type.elementType);
    if (type instanceof ComplexType) {
      return element === "float" || element === "double" ? `${element} _Complex` : undefined;
    }
    const { size } = this.layoutOf(type.elementType);
    const fits = type.rank === 1 && (type.shape[0] as number) * size === vectorSize;
    return fits && size < 12 && element && element !== "bool"
      ? `${element} __attribute__((vector_size(${vectorSize})))`
      : undefined;
  }

  private field(type: Type, name: string, note: string, isPacked: boolean): string[] {
    let element = type;
    let declarator = name;
    for (; element instanceof ArrayType; element = element.elementType) {
      declarator += `[${element.numElements}]`;
    }
    const { size, alignment } = this.layoutOf(type);
    if (size > 0 && element instanceof StructType) {
      const lines = [...this.opening(element, ""), `} ${declarator}; // ${note}`];
      // On Windows a packed struct keeps every alignment that its parts ask for.
      const resistsPacking =
        this.target.includes("windows") && lines.some((line) => /^ *_Alignas/.test(line));
      if (!(isPacked && resistsPacking)) return lines;
    }
    const specifier = size > 0 && this.specifier(element);
    if (specifier) return [`${specifier} ${declarator}; // ${note}`.replace("* ", "*")];

    const missing = String(size > 0 ? element : type).replace(/^!llvm\./, "");
    this.missing.add(missing);
    const aligning = isPacked || alignment === 1 ? "" : `_Alignas(${alignment}) `;
    return [`${aligning}unsigned char ${name}[${size}]; // ${note}, for ${missing}`];
  }

  /** All but the closing brace. */
  opening(type: StructType, tag: string): string[] {
    const { fields } = type.layout({ target: this.target });
    const lines = (type.body ?? []).flatMap((field, index) =>
      this.field(field, `f${index}`, `at ${fields[index]?.offset}`, type.packed),
    );
    const head = ["struct", type.packed && "__attribute__((packed))", tag, "{"];
    return [head.filter(Boolean).join(" "), ...lines.map((line) => `  ${line}`)];
  }
}

/** Undefined for a struct of no bytes, which C lacks, and for a target that is not in the menu. */
export function structInC(type: StructType, target: string) {
  if (!targets.has(target)) return undefined;
  const { size } = type.layout({ target });
  if (size === 0) return undefined;
  const writer = new Writer(target);
  const tag = tagOf(type);
  const declaration = writer.opening(type, tag).join("\n");
  const headers = [/\bbool f/.test(declaration) && "stdbool", /_t /.test(declaration) && "stdint"];
  const includes = headers.map((header) => (header ? `#include <${header}.h>\n` : "")).join("");
  const text = `${includes && `${includes}\n`}${declaration}
};
_Static_assert(sizeof(struct ${tag}) == ${size}, "size on ${target}");`;
  return { text, missing: [...writer.missing] };
}
