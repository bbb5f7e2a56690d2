// Reads the C++ in ODS as far as it is one plain expression. Anything else throws Unrecognised.

export class Unrecognised extends Error {}

export type Cpp =
  | { kind: "number"; text: string }
  | { kind: "string"; text: string }
  /** With `args` it is called; a method has its receiver first among those. */
  | { kind: "name"; name: string; types: string[]; args?: Cpp[]; isMethod?: boolean }
  | { kind: "operator"; name: string; args: Cpp[] }
  | { kind: "list"; args: Cpp[] }
  | { kind: "lambda"; parameter: string; body: Cpp; args?: Cpp[] };

const tokenPattern =
  /\s+|\/\*.*?\*\/|\/\/[^\n]*|("(?:[^"\\]|\\.)*"|\d[\w.]*(?:(?<=e)[-+]\d+f?)?|(?:::\s*)?[$A-Za-z_]\w*(?:::\w+)*|->|&&|\|\||[=!<>]=|.)/gs;

/** From loosest to tightest. */
const binaryOperators = [
  ["||"],
  ["&&"],
  ["|"],
  ["&"],
  ["==", "!="],
  ["<", "<=", ">", ">="],
  ["+", "-"],
  ["*", "/", "%"],
];

const deepest = 100;
const isName = (token = "") => /^(::)?\s*[$A-Za-z_]/.test(token);

class Reader {
  private readonly tokens: string[];
  private at = 0;
  private depth = 0;

  constructor(code: string) {
    this.tokens = [...code.matchAll(tokenPattern)].flatMap(([, token]) => token ?? []);
  }

  private takes(token: string): boolean {
    return this.tokens[this.at] === token && ++this.at > 0;
  }

  private expect(token: string): void {
    if (!this.takes(token)) throw new Unrecognised(`expected '${token}'`);
  }

  private until(closer: string): Cpp[] {
    const items: Cpp[] = [];
    while (!this.takes(closer)) {
      if (items.length > 0) this.expect(",");
      items.push(this.expression());
    }
    return items;
  }

  /** `<` opens the arguments of a template only if nothing but types stands before its `>`. */
  private templateArguments(): string[] {
    if (this.tokens[this.at] !== "<") return [];
    const types = [""];
    for (let end = this.at + 1, open = 1; end < this.tokens.length; end++) {
      const token = this.tokens[end] as string;
      open += Number(token === "<") - Number(token === ">");
      if (open === 0) {
        if (!/^[({]/.test(this.tokens[end + 1] ?? "")) break;
        this.at = end + 1;
        return types.filter((type) => type !== "");
      }
      if (token === "," && open === 1) types.push("");
      else if (isName(token) || /^[<>,*\d]/.test(token)) types[types.length - 1] += token;
      else break;
    }
    return [];
  }

  private name(): Cpp & { kind: "name" } {
    const name = this.tokens[this.at++];
    if (name === undefined || !isName(name)) throw new Unrecognised(`unexpected '${name}'`);
    return { kind: "name", name: name.replace(/\s/g, ""), types: this.templateArguments() };
  }

  private lambda(): Cpp {
    while (!this.takes("]")) if (this.at++ >= this.tokens.length) this.expect("]");
    this.expect("(");
    const end = this.tokens.indexOf(")", this.at);
    const parameter = this.tokens[end - 1] ?? "";
    if (end < 0 || this.tokens.slice(this.at, end).includes(",")) throw new Unrecognised("lambda");
    this.at = end + 1;
    for (const token of ["{", "return"]) this.expect(token);
    const body = this.expression();
    for (const token of [";", "}"]) this.expect(token);
    return { kind: "lambda", parameter, body, ...(this.takes("(") && { args: this.until(")") }) };
  }

  private primary(): Cpp {
    const token = this.tokens[this.at] ?? "";
    if (this.takes("(")) {
      const inner = this.expression();
      this.expect(")");
      return inner;
    }
    if (this.takes("{")) return { kind: "list", args: this.until("}") };
    if (this.takes("[")) return this.lambda();
    if (/^\d/.test(token)) return { kind: "number", text: this.tokens[this.at++] as string };
    if (token.startsWith('"')) {
      let text = "";
      while (this.tokens[this.at]?.startsWith('"')) text += this.tokens[this.at++]?.slice(1, -1);
      if (/\\[^"\\]/.test(text)) throw new Unrecognised("escape");
      return { kind: "string", text: text.replace(/\\(.)/g, "$1") };
    }
    const name = this.name();
    if (this.takes("{")) {
      const args = this.until("}");
      return { ...name, args: args.length > 0 ? [{ kind: "list", args }] : [] };
    }
    if (!this.takes("(")) return name;
    const args = this.until(")");
    // As in `std::equal_to<>()(a, b)`.
    return { ...name, args: args.length === 0 && this.takes("(") ? this.until(")") : args };
  }

  private unary(): Cpp {
    if (++this.depth > deepest) throw new Unrecognised("too deep");
    const name = ["!", "-", "~", "*"].find((sign) => this.takes(sign));
    let result: Cpp = name ? { kind: "operator", name, args: [this.unary()] } : this.primary();
    while (!name) {
      if (this.takes("[")) {
        result = { kind: "operator", name: "[]", args: [result, ...this.until("]")] };
      } else if (this.takes(".") || this.takes("->")) {
        this.takes("template");
        const method = this.name();
        this.expect("(");
        result = { ...method, isMethod: true, args: [result, ...this.until(")")] };
      } else break;
    }
    this.depth--;
    return result;
  }

  private binary(level: number): Cpp {
    const names = binaryOperators[level];
    if (!names) return this.unary();
    let result = this.binary(level + 1);
    const takeSign = () => names.find((sign) => this.takes(sign));
    for (let name = takeSign(); name; name = takeSign()) {
      const right = this.binary(level + 1);
      // A chain of thousands would otherwise nest as deep.
      if (level < 2 && result.kind === "operator" && result.name === name) result.args.push(right);
      else result = { kind: "operator", name, args: [result, right] };
    }
    return result;
  }

  private expression(): Cpp {
    const condition = this.binary(0);
    if (!this.takes("?")) return condition;
    const chosen = this.expression();
    this.expect(":");
    return { kind: "operator", name: "?:", args: [condition, chosen, this.expression()] };
  }

  whole(): Cpp {
    const result = this.expression();
    if (this.at < this.tokens.length) throw new Unrecognised("more than an expression");
    return result;
  }
}

export function readCpp(code: string): Cpp {
  return new Reader(code).whole();
}

/** A C++ string literal. */
export function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&")}"`;
}
