// The directives @run, @gives and @prints: a call of the result, and what must come of it.

export interface TestRun {
  entry: string;
  /** Literals, such as "7" and "dense<[1, 2]>". */
  arguments: string[];
  /** The results, with commas between them. */
  gives?: string;
  /** All the lines that it prints. */
  prints?: string[];
}

/** Commas inside brackets belong to their literal. */
function splitLiterals(list: string): string[] {
  const literals = [""];
  let depth = 0;
  for (const character of list) {
    depth += Number("<[({".includes(character)) - Number(">])}".includes(character));
    if (character === "," && depth === 0) literals.push("");
    else literals[literals.length - 1] += character;
  }
  return list.trim() === "" ? [] : literals.map((literal) => literal.trim());
}

/** Reads `f(1, dense<[2, 3]>)`. */
export function readCall(text: string): TestRun | undefined {
  const [, entry, list = ""] = /^@?([\w$.-]+)\((.*)\)$/.exec(text) ?? [];
  const literals = splitLiterals(list);
  return entry && !literals.includes("") ? { entry, arguments: literals } : undefined;
}
