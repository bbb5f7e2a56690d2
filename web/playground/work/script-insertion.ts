// Puts generated code into a script, whatever that holds already.

const opening = /^export default\b[^(\n]*\(\s*(?:\{([^}]*)\}[^)]*)?\)\s*(?:=>\s*)?\{/m;

/** `code` becomes the start of the main function, which gets the `argument` that it uses. */
export function insertIntoMain(script: string, code: string, argument: "ctx" | "pdl"): string {
  const found = opening.exec(script);
  if (found) {
    const [head, names = ""] = found;
    const needed = names.trim()
      ? head.replace("{", `{ ${argument},`)
      : head.replace(/\(.*\)/s, `({ ${argument} })`);
    const hasArgument = new RegExp(`\\b${argument}\\b(?!\\s*:)`).test(names);
    return script.replace(opening, () => (hasArgument ? head : needed) + code);
  }
  if (!/^export default\b/m.test(script)) {
    return `${script.trimEnd()}\n\nexport default function ({ ${argument} }) {${code}\n}\n`.trimStart();
  }
  const renamed = script.replace(/^export default\b/m, "const setUpTheRest =").trimEnd();
  return `${renamed}\n\nexport default function ({ ${argument}, ...rest }) {${code}
  return setUpTheRest({ ${argument}, ...rest });\n}\n`;
}

export function withImport(script: string, name: string): string {
  if (new RegExp(`^\\s*import\\s*\\{[^}]*(?<!type )\\b${name}\\s*[,}]`, "m").test(script))
    return script;
  const gap = script.startsWith("import") ? "" : "\n";
  return `import { ${name} } from "mlir-lab";\n${gap}${script}`;
}

/** The line on which `code` starts. */
export const lineOf = (script: string, code: string) =>
  script.slice(0, script.indexOf(code)).split("\n").length;
