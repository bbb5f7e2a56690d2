// From ODS's names to TypeScript's.

export { camelCase } from "../../web/lib/building/camel-case.ts";

const keywords = new Set(
  (
    "arguments await break case catch class const continue debugger default delete do else enum " +
    "eval export extends false finally for function if implements import in instanceof interface " +
    "let new null package private protected public return static super switch this throw true " +
    "try typeof var void while with yield"
  ).split(" "),
);

/** What every op has already. As in the Python bindings, such a name gets an underscore. */
const operationMembers = new Set(
  "attributes block context id location name next operands parent previous regions result results successors".split(
    " ",
  ),
);

/** C++'s name, but for LLVM's intrinsics, some of which are spelt like `vector_insert`. */
export function viewNameOf(cppName: string): string {
  return cppName
    .replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())
    .replace(/(Op)?$/, "Op");
}

export function asIdentifier(name: string): string {
  return keywords.has(name) ? `${name}_` : name;
}

export function asAccessor(name: string): string {
  return operationMembers.has(name) ? `${name}_` : name;
}
