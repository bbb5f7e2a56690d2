// A literal for each type that a program can take, to show the syntax and to run with.

/** The same for every dynamic dimension, so that operands which must match do. */
const dynamicSize = 3;
const mostElements = 12;
/** In characters, of a type and of a literal. */
const longest = 1000;

/** Splits at the commas that are in no brackets. */
function partsOf(list: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of list.match(/"[^"]*"|->|./gs) ?? []) {
    if ("<([{".includes(token)) depth++;
    if (">)]}".includes(token)) depth--;
    if (token === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

/** `number` is from 1 to `mostElements`. */
function numberOf(type: string, number: number): string | undefined {
  const width = type === "index" ? 64 : Number(/^[su]?i(\d+)$/.exec(type)?.[1]);
  if (type === "i1") return String(number % 2 === 1);
  if (width >= 0) return String(2 ** (width - 1) > number ? number : 0);
  if (/^(?:b|t)?f\d/.test(type)) return `${number}.0`;
  const part = /^complex<(.*)>$/.exec(type)?.[1];
  return part && `(${numberOf(part, number)}, ${numberOf(part, 1)})`;
}

/** The dimensions of a vector that is an element count as further ones. */
function shapeOf(type: string): { dimensions: string[]; element: string } {
  const [, shape = "", rest] =
    /^(?:tensor|memref|vector)<((?:(?:\d+|[?*])x)*)(.*)>$/s.exec(type) ?? [];
  if (!rest) return { dimensions: [], element: type };
  const { dimensions, element } = shapeOf(partsOf(rest)[0] ?? "");
  return { dimensions: [...shape.split("x").slice(0, -1), ...dimensions], element };
}

const sizeOf = (dimension: string) => Number(dimension.replace(/[?*]/, String(dynamicSize)));

/** Nested lists that count up; undefined if they would be empty or long. */
function rowsOf(sizes: number[], element: string): string | undefined {
  const count = sizes.reduce((product, size) => product * size, 1);
  if (!(count > 0 && count <= mostElements) || !numberOf(element, 1)) return undefined;
  let number = 0;
  const fill = ([size, ...inner]: number[]): string | undefined =>
    size === undefined
      ? numberOf(element, ++number)
      : `[${Array.from({ length: size }, () => fill(inner)).join(", ")}]`;
  return fill(sizes);
}

function denseOf(type: string): string | undefined {
  const { dimensions, element } = shapeOf(type);
  const sizes = dimensions.map(sizeOf);
  const [rows, one] = [rowsOf(sizes, element), numberOf(element, 1)];
  if (rows || !one) return rows && `dense<${rows}>`;
  const isStatic = dimensions.every((size) => /\d/.test(size));
  return isStatic ? `dense<${one}>` : `dense<${one}> : tensor<${[...sizes, element].join("x")}>`;
}

function listOf(literals: (string | undefined)[]): string | undefined {
  const list = `[${literals.join(", ")}]`;
  return literals.includes(undefined) || list.length > longest ? undefined : list;
}

/** Inside one of llvm's types, the others have no prefix. */
function partOf(type: string): string | undefined {
  if (/^(?:!llvm\.)?ptr\b/.test(type)) return "null";
  const fields = /^(?:!llvm\.)?struct<(?:"[^"]*", )?(?:packed )?\((.*)\)>$/s.exec(type)?.[1];
  if (fields !== undefined) return listOf(fields ? partsOf(fields).map(partOf) : []);
  const [, length, item] = /^(?:!llvm\.)?array<(\d+) x (.*)>$/s.exec(type) ?? [];
  if (item) return listOf(Array(Math.min(Number(length), longest)).fill(partOf(item)));
  const { dimensions, element } = shapeOf(type);
  if (dimensions.length > 0) return rowsOf(dimensions.map(sizeOf), element);
  // As an index, it is inside a dynamic dimension.
  return numberOf(type, dynamicSize - 1);
}

/** Undefined for a type of the user's, and for one whose literal would be very long. */
export function exampleLiteral(type: string): string | undefined {
  if (type.length > longest) return undefined;
  if (type === "i1") return "true";
  if (/^(?:tensor|memref|vector)</.test(type)) return denseOf(type);
  return type.startsWith("!llvm.ptr") ? "dense<[1, 2, 3, 4]> : memref<4xi32>" : partOf(type);
}
