// From C++ that has been read to a tree of the forms and words in wasm/core/expressions.

import { type EnumRecord, type KindRecord, writtenName } from "../tablegen/records.ts";
import { type CppClasses, integerTypeOf } from "./classes.ts";
import { type Cpp, quoted, readCpp, Unrecognised } from "./cpp-syntax.ts";
import { idioms, withoutOddities } from "./idioms.ts";
import { conjunction, conjunctsOf } from "./predicates.ts";

export interface Tree {
  name: string;
  text?: string;
  children: Tree[];
  /** What a `let`, `map` or `all` binds, and what a `local` stands for. */
  local?: symbol;
  /** Known from a cast, so that the kind's parameters can be asked for. */
  kind?: KindRecord;
}

export interface Vocabulary {
  classes: CppClasses;
  hasWord(name: string, numArguments: number): boolean;
  /** C++ for `$name`, and for a call such as `getName()`; over `$0` and on. */
  variables: Readonly<Record<string, string>>;
}

interface Names {
  /** Of an idiom; without them, `$0` is the expression's own argument. */
  args?: readonly Tree[];
  locals: ReadonlyMap<string, symbol>;
}

const leaf = (name: string, text = ""): Tree => ({ name, text, children: [] });
const context = leaf("context");
const contextNames = /^(\$_builder|\$_ctxt|getContext|(Op)?Builder|rewriter)$/;
const constants: Record<string, Tree> = {
  true: leaf("integer", "1"),
  false: leaf("integer", "0"),
  nullptr: leaf("null"),
  nullopt: leaf("null"),
};

const unqualified = (name: string) =>
  name.replace(/^(::)?((llvm|mlir|std|LLVM|OpTrait|util)::)*/, "");

function lowerNumber(text: string): Tree {
  const digits = /^(0x[\da-f]+|\d+)[ul]*$/i.exec(text)?.[1];
  if (digits) return leaf("integer", String(BigInt(digits)));
  if (Number.isNaN(Number(text.replace(/f$/i, "")))) throw new Unrecognised(text);
  return leaf("float", text);
}

function textOfEnumValue({ cases, isBits, separator }: EnumRecord, value: bigint): string {
  const whole = cases.find((one) => BigInt(one.value) === value);
  const bits = cases.filter((one) => isBits && !one.isGroup && BigInt(one.value) & value);
  return whole?.text ?? bits.map(({ text }) => text).join(separator);
}

function constantOf({ name, text = "", children }: Tree): bigint {
  if (name === "|") return children.reduce((bits, child) => bits | constantOf(child), 0n);
  if (name !== "integer") throw new Unrecognised("not a constant");
  return BigInt(text);
}

class Lowering {
  constructor(private readonly vocabulary: Vocabulary) {}

  expand(code: string, args?: readonly Tree[]): Tree {
    return this.lower(readCpp(withoutOddities(code)), { ...(args && { args }), locals: new Map() });
  }

  private call(name: string, args: Tree[]): Tree {
    const idiom = idioms[`${name}/${args.length}`];
    if (idiom !== undefined) return this.expand(idiom, args);
    if (!this.vocabulary.hasWord(name, args.length)) throw new Unrecognised(name);
    return { name, children: args };
  }

  /** `::mlir::FloatType` is upstream's, whatever the user has of that name. */
  private ownClass(name: string) {
    return /^(::)?mlir::\w+$/.test(name) && this.isUpstream(name)
      ? undefined
      : this.vocabulary.classes.find(name);
  }

  private isUpstream(name: string): boolean {
    const test = `isa<${unqualified(name)}>`;
    return `${test}/1` in idioms || this.vocabulary.hasWord(test, 1);
  }

  private isA(name: string, subject: Tree): Tree {
    const own = this.ownClass(name);
    const isOfKind = ({ isType, name }: KindRecord) =>
      `labIs${isType ? "Type" : "Attribute"}Kind($0, ${quoted(name)})`;
    if (own?.kind === "kind") return this.expand(isOfKind(own.record), [subject]);
    if (own?.kind === "interface") {
      return this.expand(own.members.map(isOfKind).join(" || "), [subject]);
    }
    if (own?.kind === "enum-attribute" && own.record.basePredicate !== null) {
      const all = conjunctsOf(own.records.predicates, own.record.basePredicate, (_, same) => same);
      return this.expand(conjunction(all).replaceAll("$_self", "$0"), [subject]);
    }
    return this.call(`isa<${unqualified(name)}>`, [subject]);
  }

  private cast(name: string, subject: Tree, mayFail: boolean): Tree {
    const own = this.ownClass(name);
    const known = own?.kind === "kind" ? { kind: own.record } : {};
    if (!mayFail) return { ...subject, ...known };
    return { name: "?:", children: [this.isA(name, subject), subject, leaf("null")], ...known };
  }

  /** A bundled dialect's attribute can be had only from its text. */
  private bundledInstance(record: KindRecord, args: Tree[]): Tree {
    const values = this.vocabulary.classes.find(record.parameters[0]?.cppType ?? "");
    let body = "";
    if (args.length === 1 && values?.kind === "enum") {
      const value = textOfEnumValue(values.record, constantOf(args[0] as Tree));
      body = record.assemblyFormat.replace(/`|\s/g, "").replace(/\$\w+/, value);
    } else if (args.length > 0) throw new Unrecognised(record.name);
    const text = `${record.isType ? "!" : "#"}${record.dialect}<${record.mnemonic} ${body}>`;
    return this.call(record.isType ? "labType" : "labAttribute", [leaf("string", text)]);
  }

  private make(name: string, args: Tree[]): Tree {
    const own = this.ownClass(name);
    if (own?.kind === "enum-attribute") {
      return this.expand(`labNumberAttr(labType("${integerTypeOf(own.record)}"), $0)`, args);
    }
    if (own?.kind !== "kind") return this.call(`${unqualified(name)}::get`, args);
    const { record } = own;
    if (record.isBundled) return this.bundledInstance(record, args);
    // Any other number is for a builder, which is C++.
    if (args.length !== record.parameters.length) throw new Unrecognised(name);
    const made = this.call("labInstance", [
      leaf("string", writtenName(record)),
      { name: "list", children: args },
    ]);
    return { ...made, kind: record };
  }

  private bind(
    name: string,
    subject: Cpp | undefined,
    lambda: Cpp | undefined,
    names: Names,
  ): Tree {
    if (!subject || lambda?.kind !== "lambda") throw new Unrecognised(name);
    const local = Symbol(lambda.parameter);
    const locals = new Map(names.locals).set(lambda.parameter, local);
    const body = this.lower(lambda.body, { ...names, locals });
    return { name, local, children: [this.lower(subject, names), body] };
  }

  private variable(written: string, names: Names): Tree {
    const { classes, variables } = this.vocabulary;
    const name = unqualified(written);
    const local = names.locals.get(name);
    if (local) return { ...leaf("local"), local };
    if (/^\$\d$/.test(name)) {
      const given = names.args ? names.args[Number(name[1])] : leaf("argument", name[1]);
      if (given) return given;
    }
    if (contextNames.test(name)) return context;
    const code = Object.hasOwn(variables, name) ? variables[name] : undefined;
    const value = code ?? classes.findEnumCase(written);
    if (value !== undefined) return this.expand(value);
    if (Object.hasOwn(constants, name)) return constants[name] as Tree;
    if (Object.hasOwn(idioms, name)) return this.expand(idioms[name] as string);
    throw new Unrecognised(written);
  }

  private parameterOf(receiver: Tree, method: string): Tree {
    const spelled = (name: string) => `get${name.replaceAll("_", "")}`.toLowerCase();
    const index = receiver.kind?.parameters.findIndex(
      ({ name }) => spelled(name) === method.toLowerCase(),
    );
    // Any other method of a user's class is C++, whatever upstream has of that name.
    if (index === undefined || index < 0 || receiver.kind?.isBundled)
      throw new Unrecognised(method);
    return this.call("labParameter", [receiver, leaf("integer", String(index))]);
  }

  private lowerCall(node: Cpp & { kind: "name" }, given: Cpp[], names: Names): Tree {
    const name = unqualified(node.name);
    const { types } = node;
    const [type = ""] = types;
    if (contextNames.test(name)) return context;
    if (name === "all_of") return this.bind("all", given[0], given[1], names);
    if (name === "map_range") return this.bind("map", given[0], given[1], names);

    const args = given.map((one) => this.lower(one, names)).filter((one) => one !== context);
    const [first = leaf("null")] = args;
    if (name === "labHook")
      return { name: "hook", text: first.text ?? "", children: args.slice(1) };
    if (/^isa(_and_\w+)?$/.test(name) && type) {
      return { name: "||", children: types.map((one) => this.isA(one, first)) };
    }
    if (/^(dyn_|static_)?cast(_or_null|_if_present)?$/.test(name) && type) {
      return this.cast(type, first, name.startsWith("dyn_"));
    }
    if (name === "hasTrait") return this.call(`hasTrait<${unqualified(type)}>`, args);
    if (/^get(Type|Attr)$/.test(name) && type) return this.make(type, args);
    if (name.endsWith("::get")) return this.make(node.name.slice(0, -"::get".length), args);
    if (node.isMethod && first.kind) return this.parameterOf(first, name);
    const { variables } = this.vocabulary;
    const isOfOp = node.isMethod ? first.name === "argument" && args.length === 1 : !args.length;
    if (isOfOp && Object.hasOwn(variables, name)) return this.variable(name, names);
    if (
      !node.isMethod &&
      !names.args &&
      "this" in variables &&
      /^get(Num)?(Operand|Result)/.test(name)
    ) {
      return this.call(name, [this.variable("this", names), ...args]);
    }
    return this.call(name, args);
  }

  private lower(node: Cpp, names: Names): Tree {
    const lowerAll = (nodes: Cpp[]) => nodes.map((one) => this.lower(one, names));
    switch (node.kind) {
      case "number":
        return lowerNumber(node.text);
      case "string":
        return leaf("string", node.text);
      case "list":
        return { name: "list", children: lowerAll(node.args) };
      case "lambda":
        return this.bind("let", node.args?.[0], node, names);
      case "operator":
        return ["&&", "||", "?:"].includes(node.name)
          ? { name: node.name, children: lowerAll(node.args) }
          : this.call(node.name, lowerAll(node.args));
      case "name":
        return node.args ? this.lowerCall(node, node.args, names) : this.variable(node.name, names);
    }
  }
}

function holdsContext(tree: Tree): boolean {
  return tree === context || tree.children.some(holdsContext);
}

/** Returns undefined if `code` is not all made of what is known. */
export function lowerCpp(code: string, vocabulary: Vocabulary): Tree | undefined {
  try {
    const tree = new Lowering(vocabulary).expand(code);
    return holdsContext(tree) ? undefined : tree;
  } catch (error) {
    if (error instanceof Unrecognised) return undefined;
    throw error;
  }
}
