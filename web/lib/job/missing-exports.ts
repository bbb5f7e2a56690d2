// An ES module fails to link if it imports a name that is not exported. A compiled script would
// read `undefined` instead, and fail later with a message about the compiler's own variables.

interface MissingExport {
  message: string;
  line: number;
  column: number;
}

const escaped = (text: string) => text.replace(/[^\w\s]/g, "\\$&");

/** Each as the module exports it, and as the script calls it. */
function importedNames(code: string, specifier: string): { name: string; written: string }[] {
  const quoted = `['"]${escaped(specifier)}['"]`;
  const variable = new RegExp(`\\bvar (_\\w*) = require\\(${quoted}\\)`).exec(code)?.[1];
  if (!variable) return [];
  const uses = code.matchAll(new RegExp(`(?<![\\w$.])${variable}\\.([\\p{ID_Continue}$]+)`, "gu"));
  const names = Array.from(uses, ([, name = ""]) => ({ name, written: name }));
  const hasDefault = code.includes(`_interopRequireDefault(${variable})`);
  return hasDefault ? [{ name: "default", written: specifier }, ...names] : names;
}

function describe(specifier: string, name: string, exports: object): string {
  if (name === "default") {
    return `'${specifier}' has no default export; import names in braces, or all with '* as'`;
  }
  const alike = Object.keys(exports).find((key) => key.toLowerCase() === name.toLowerCase());
  return `'${specifier}' has no export '${name}'${alike ? `; did you mean '${alike}'?` : ""}`;
}

/** `code` is what the script's `text` was compiled to, and `exports` what `specifier` stands for. */
export function findMissingExport(
  text: string,
  code: string,
  specifier: string,
  exports: object,
): MissingExport | undefined {
  const missing = importedNames(code, specifier).find(({ name }) => !Object.hasOwn(exports, name));
  if (!missing) return undefined;
  const before = new RegExp(
    `\\bimport\\b[^;'"]*?['"]?(?<!\\w)(?=${escaped(missing.written)}(?!\\w))`,
  );
  const { index = 0, 0: start = "" } = before.exec(text) ?? {};
  const lines = text.slice(0, index + start.length).split("\n");
  const column = (lines.at(-1)?.length ?? 0) + 1;
  return { message: describe(specifier, missing.name, exports), line: lines.length, column };
}
