// The half of a rule that rewrites.

import { stringLiteral } from "../../definitions/ods/description.ts";
import {
  hasTrait,
  type NativeRecord,
  type OpRecord,
  type RuleNode,
  type RuleRecord,
} from "../../tablegen/records.ts";
import { type Entity, type HandleKind, RuleError, substitute } from "./pdl-writer.ts";
import { expectSense, nameOfNative, type RuleContext } from "./rule-context.ts";
import type { MatchedOp } from "./source-pattern.ts";

const typeOf = ({ kind, code }: Entity): Entity => ({
  kind: kind === "range<value>" ? "range<type>" : "type",
  code: `${kind === "range<value>" ? "getTypes" : "labTypeOf"}(${code})`,
});

/** C++ declares nothing about what one NativeCodeCall gives another. */
function guessKind({ code, record }: NativeRecord): HandleKind {
  const outermost = code.replace(/(\w)\((?:[^()]|\([^()]*\))*\)\s*$/, "$1");
  if (/Attr(ibute)?(::get|>)?$/.test(outermost) || record.endsWith("Attr")) return "attribute";
  return /Type(::get|OrSelf|>)?$/.test(outermost) || record.endsWith("Type") ? "type" : "value";
}

export class ResultPattern {
  constructor(
    private readonly rule: RuleContext,
    private readonly root: MatchedOp,
  ) {}

  private callNative(
    node: RuleNode,
    native: NativeRecord,
    wanted: HandleKind | undefined,
  ): Entity[] {
    const { writer, symbols } = this.rule;
    const { at } = writer;
    const given = (node.args ?? []).filter(({ directive }) => directive !== "location");
    const args = node.args ? given.flatMap((one) => this.build(one)) : symbols.lookUp(node.name);
    const kinds = Array<HandleKind>(native.returns).fill(wanted ?? guessKind(native));
    const numbered = substitute(
      native.code,
      args.map((_, index) => `$${index}`),
      "$0",
    );
    const expression = kinds.length === 1 && args.length <= 10 && writer.scope.compile(numbered);
    const name = expression
      ? writer.provide(nameOfNative(native), expression)
      : nameOfNative(native);
    writer.at = at;
    const results = writer.call(name, args, kinds);
    if (node.args) symbols.bind(node.name, results);
    const index = /__(\d+)$/.exec(node.args ? node.name : "")?.[1];
    return index === undefined ? results : results.slice(Number(index), Number(index) + 1);
  }

  private buildTypes({ args = [] }: RuleNode): Entity[] {
    return args.flatMap((node): Entity[] => {
      if (node.string !== undefined) return [{ kind: "type", code: node.string }];
      return node.native ? this.build(node, "type") : this.build(node).map(typeOf);
    });
  }

  /** As the builders that generated code would call. Empty where the op infers them. */
  private deduceTypes(
    record: OpRecord,
    operands: Entity[],
    attributes: Entity[],
    ofRoot?: Entity[],
  ): Entity[] {
    const each = (code: string) => record.results.map((): Entity => ({ kind: "type", code }));
    const [operand] = operands;
    const [attribute] = attributes;
    const infers = this.rule.infersResultTypes(record);
    if (hasTrait(record, "SameOperandsAndResultType") && operand) {
      return infers
        ? []
        : each(`labTypeOf(${operand.code}${operand.kind === "value" ? "" : "[0]"})`);
    }
    if (hasTrait(record, "FirstAttrDerivedResultType") && attribute) {
      const { code } = attribute;
      return each(`(isa<TypeAttr>(${code}) ? getValue(${code}) : getType(${code}))`);
    }
    if (ofRoot || infers) return ofRoot ?? [];
    if (record.results.every(({ builder, count }) => builder && count === "one")) {
      return record.results.map(({ builder }) => ({ kind: "type", code: builder }));
    }
    throw new RuleError(
      `only a builder in C++ could tell the result types of this '${record.name}'; add (returnType ...), or give the op the hook inferReturnTypes`,
    );
  }

  private setLocation(op: Entity, { args = [] }: RuleNode): void {
    const { writer, symbols } = this.rule;
    const parts = args.flatMap(({ string, name }) =>
      string === undefined
        ? symbols.lookUp(name)
        : writer.define(`pdl.attribute = ${stringLiteral(string)}`, "attribute"),
    );
    writer.call(writer.provide("location", "locate"), [op, ...parts]);
  }

  private buildOp(node: RuleNode, record: OpRecord, ofRoot?: Entity[]): Entity[] {
    const { writer, symbols } = this.rule;
    const { at } = writer;
    const trailing = (name: string) => node.args?.find(({ directive }) => directive === name);
    const [types, location] = [trailing("returnType"), trailing("location")];
    const args = (node.args ?? []).filter((one) => one !== types && one !== location);
    if (args.length !== record.arguments.length) {
      throw new RuleError(
        `resultant op '${record.name}' argument number mismatch: ${args.length} in pattern vs. ${record.arguments.length} in definition`,
      );
    }
    const operands: Entity[] = [];
    const attributes = new Map<string, Entity>();
    for (const [position, [kind, index]] of record.arguments.entries()) {
      const part = (kind === "operand" ? record.operands : record.attributes)[index];
      const isRange = kind === "operand" && record.operands[index]?.count === "many";
      const wanted = kind === "attribute" ? kind : isRange ? "range<value>" : "value";
      const [built, ...more] = this.build(args[position] as RuleNode, wanted);
      if (
        !built ||
        more.length > 0 ||
        (built.kind === "attribute") !== (kind === "attribute") ||
        /type|operation/.test(built.kind)
      ) {
        throw new RuleError(`argument ${position} of '${record.name}' must be one ${kind}`);
      }
      // An optional operand that is not there is an empty range.
      const mayLack =
        kind === "operand" &&
        record.operands[index]?.count !== "one" &&
        !/^`%\d+`$/.test(built.code);
      if (kind === "operand") operands.push(mayLack ? { ...built, kind: "range<value>" } : built);
      else attributes.set(part?.name ?? "", built);
    }
    const results = types
      ? this.buildTypes(types)
      : this.deduceTypes(record, operands, [...attributes.values()], ofRoot);
    writer.at = at;
    if (hasTrait(record, "AttrSizedOperandSegments")) {
      const sizes = operands.map(({ kind, code }) =>
        kind === "value" ? "1" : `size(\`${writer.handleOf({ kind, code })}\`)`,
      );
      attributes.set("operandSegmentSizes", {
        kind: "attribute",
        code: `labDenseArray("i32", {${sizes.join(", ")}})`,
      });
    }
    const entries = [...attributes].map(
      ([name, one]) => `${stringLiteral(name)} = ${writer.handleOf(one)}`,
    );
    const dictionary = entries.length > 0 ? ` {${entries.join(", ")}}` : "";
    const arrow = results.length > 0 ? ` -> ${writer.list(results)}` : "";
    const op = writer.define(
      `pdl.operation ${stringLiteral(record.name)}${writer.list(operands)}${dictionary}${arrow}`,
      "operation",
    );
    if (location) this.setLocation(op, location);
    symbols.bind(node.name, { record, op });
    const index = /__(\d+)$/.exec(node.name)?.[1];
    return symbols.resultsOf({ record, op }, index === undefined ? undefined : Number(index));
  }

  private build(node: RuleNode, wanted?: HandleKind, ofRoot?: Entity[]): Entity[] {
    const { writer, symbols, ops, text } = this.rule;
    const { args, native, constant, directive } = node;
    expectSense(node);
    const record = ops.get(node.op ?? "");
    if (args) writer.at = text.find(node.op ?? native?.record ?? directive ?? "");
    if (record) return this.buildOp(node, record, ofRoot);
    if (native) return this.callNative(node, native, wanted);
    if (constant)
      return [{ kind: "attribute", code: constant[0].replaceAll("$0", () => constant[1]) }];
    if (!args) return symbols.lookUp(node.name);
    if (directive === "replaceWithValue" && args.length === 1)
      return this.build(args[0] as RuleNode);
    if (directive !== "variadic")
      throw new RuleError(`this '${directive}' cannot stand here in a result pattern`);
    const values = writer.list(args.flatMap((one) => this.build(one, "value"))).slice(1, -1);
    return [writer.define(`pdl.range ${values || ": !pdl.range<value>"}`, "range<value>")];
  }

  private countValues({ op, native, name }: RuleNode): number {
    if (/__\d+$/.test(name)) return 1;
    return this.rule.ops.get(op ?? "")?.results.length ?? native?.returns ?? 1;
  }

  /** The last of the results replace the root. Those before them help. */
  rewrite({ results, supplements }: RuleRecord): void {
    const { writer } = this.rule;
    const { record, op, resultTypes } = this.root;
    const counts = results.map((node) => this.countValues(node));
    let offset = record.results.length - counts.reduce((sum, count) => sum + count, 0);
    if (offset > 0) {
      throw new RuleError(
        `no enough values generated to replace root op: it has ${record.results.length}`,
      );
    }
    const replacements: Entity[] = [];
    for (const [index, node] of results.entries()) {
      const count = counts[index] as number;
      if (offset < 0 && offset + count > 0) {
        throw new RuleError(
          "cannot use the same multi-result op to generate both auxiliary values and values to be used for replacing the matched op",
        );
      }
      const isWhole = count === record.results.length;
      const typed =
        resultTypes.length === record.results.length &&
        resultTypes.every(({ kind }) => kind === "type");
      const own = isWhole
        ? resultTypes
        : typed
          ? resultTypes.slice(offset, offset + count)
          : undefined;
      const ofRoot = offset >= 0 && count > 0 && !/__\d+$/.test(node.name) ? own : undefined;
      const wanted = record.results[offset]?.count === "many" ? "range<value>" : "value";
      const built = this.build(node, offset >= 0 ? wanted : undefined, ofRoot);
      if (offset >= 0 && count > 0) replacements.push(...built);
      offset += count;
    }
    for (const node of supplements) this.build(node);
    if (replacements.some(({ kind }) => !kind.includes("value"))) {
      throw new RuleError("only values can replace the results of the root op");
    }
    const root = writer.handleOf(op);
    writer.write(
      replacements.length > 0
        ? `pdl.replace ${root} with ${writer.list(replacements)}`
        : `pdl.erase ${root}`,
    );
  }
}
