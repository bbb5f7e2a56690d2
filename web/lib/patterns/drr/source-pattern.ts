// The half of a rule that matches.

import { stringLiteral } from "../../definitions/ods/description.ts";
import { quoted } from "../../expressions/cpp-syntax.ts";
import {
  type AttributeRecord,
  groupOf,
  type NativeRecord,
  type OpRecord,
  type RuleConstraint,
  type RuleNode,
  type RuleRecord,
} from "../../tablegen/records.ts";
import { type Entity, RuleError, substitute } from "./pdl-writer.ts";
import { expectSense, nameOfNative, type RuleContext } from "./rule-context.ts";
import type { BoundOp } from "./symbols.ts";

export interface MatchedOp extends BoundOp {
  resultTypes: Entity[];
}

const attributeEntity = (
  op: Entity,
  { name, defaultValue, builder = "" }: AttributeRecord,
): Entity => {
  const entry = `labEntry(${op.code}, ${quoted(name)})`;
  const fallback = defaultValue ? builder.replaceAll("$0", () => defaultValue) : "";
  return { kind: "attribute", code: fallback ? `(${entry} ? ${entry} : ${fallback})` : entry };
};

const hasOneResult = ({ results }: OpRecord) => results.length === 1 && results[0]?.count === "one";

export class SourcePattern {
  /** Checks come after the ops, as they may need any of them. */
  private readonly checks: (() => void)[] = [];
  /** While the other order of an `either` is looked at: the conditions under which it matches. */
  private probed: string[] | undefined;

  constructor(
    private readonly rule: RuleContext,
    /** The `either`s that match in the second order. */
    private readonly swapped: ReadonlySet<RuleNode>,
  ) {}

  private later(check: () => void): void {
    const { writer } = this.rule;
    const { at } = writer;
    this.checks.push(() => {
      writer.at = at;
      check();
    });
  }

  private require(name: string, code: string): void {
    if (this.probed) this.probed.push(code);
    else this.later(() => this.rule.writer.evaluate(name, code));
  }

  private constrain(
    constraint: RuleConstraint,
    subject: Entity,
    args: readonly Entity[] = [],
  ): void {
    const { writer } = this.rule;
    const condition = writer.scope.conditionOf(constraint);
    const name = constraint.record || constraint.summary || condition;
    const codes = args.map(({ code }) => code);
    const self = constraint.on === "type" ? `labTypeOf(${subject.code})` : subject.code;
    const code =
      constraint.on === "type" && subject.kind === "range<value>"
        ? `all_of(${subject.code}, [](auto each) { return ${substitute(condition, codes, "labTypeOf(each)")}; })`
        : substitute(condition, codes, self);
    // `conditionOf` hands its functions nothing but `$_self`.
    const isWhole = constraint.on !== "" || !condition.includes("labHook(");
    if (isWhole && writer.compile(code)) this.require(name, code);
    else if (this.probed) this.probed.push("false");
    else this.later(() => writer.call(name, args.length > 0 ? args : [subject]));
  }

  private bind({ name }: RuleNode, entity: Entity): void {
    const { symbols } = this.rule;
    if (this.probed) return;
    if (!symbols.has(name)) symbols.bind(name, [entity]);
    const earlier = symbols.has(name) ? symbols.one(name) : entity;
    if (earlier.code !== entity.code)
      this.require(`both $${name} are equal`, `${earlier.code} == ${entity.code}`);
  }

  private locate(node: RuleNode): void {
    if (this.probed) return;
    const word = node.op ?? node.native?.record ?? node.directive ?? `$${node.name}`;
    this.rule.writer.at = this.rule.text.find(word);
  }

  private matchNative(node: RuleNode, native: NativeRecord, value: Entity): void {
    const { writer } = this.rule;
    const args = node.args ?? [];
    if (/\bm_Constant\(&\$0\)/.test(native.code) && args[0]) {
      this.require("is a constant", `labConstant(${value.code})`);
      this.matchLeaf(args[0], { kind: "attribute", code: `labConstant(${value.code})` });
      return;
    }
    this.probed?.push("false");
    if (this.probed) return;
    const kinds = args.map(({ constraint }) =>
      constraint?.on === "attribute" ? "attribute" : "value",
    );
    this.later(() => {
      const found = writer.call(nameOfNative(native), [value], kinds);
      for (const [index, one] of args.entries()) this.matchLeaf(one, found[index] as Entity);
    });
  }

  private matchLeaf(node: RuleNode, entity: Entity): void {
    expectSense(node);
    if (node.args) throw new RuleError("only an operand can be matched by a nested pattern");
    const wanted = entity.kind === "attribute" ? "attribute" : "type";
    if (node.constraint && node.constraint.on !== wanted) {
      throw new RuleError(
        `'${node.constraint.record}' must be a constraint on ${wanted}s, to stand there`,
      );
    }
    if (node.constraint) this.constrain(node.constraint, entity);
    this.bind(node, entity);
  }

  /** For what PDL has no handle of yet. */
  private matchByCode(node: RuleNode, entity: Entity): void {
    const { args, native, directive } = node;
    if (!args) this.matchLeaf(node, entity);
    else if ((directive === "variadic") !== (entity.kind === "range<value>")) {
      throw new RuleError(
        "a variadic operand is matched by a name or by (variadic ...), and no other is",
      );
    } else if (directive === "variadic") {
      this.require(`has ${args.length} values`, `size(${entity.code}) == ${args.length}`);
      this.bind(node, entity);
      this.matchInOrder(args, (at) => ({ kind: "value", code: `${entity.code}[${at}]` }));
    } else if (native) this.matchNative(node, native, entity);
    else this.matchDefiningOp(node, entity);
  }

  private matchDefiningOp(node: RuleNode, value: Entity): void {
    const record = this.rule.ops.get(node.op ?? "");
    if (!record) throw new RuleError(`'${node.directive}' cannot stand here in a source pattern`);
    const defining: Entity = { kind: "operation", code: `getDefiningOp(${value.code})` };
    this.require(
      `is defined by ${record.name}`,
      `labIsOp(${defining.code}, ${quoted(record.name)})`,
    );
    if (!this.probed) this.rule.symbols.bind(node.name, { record, op: defining });
    this.matchInOrder(node.args ?? [], (at) => this.argumentOf(record, defining, at));
  }

  private argumentOf(record: OpRecord, op: Entity, position: number): Entity {
    const [kind, index = 0] = record.arguments[position] ?? [];
    if (kind === "attribute")
      return attributeEntity(op, record.attributes[index] as AttributeRecord);
    const isRange = record.operands[index]?.count === "many";
    return {
      kind: isRange ? "range<value>" : "value",
      code: groupOf(record, "operands", index, op.code),
    };
  }

  /** Gives each node its position, with `either` resolved. */
  private arrange(args: readonly RuleNode[], entityAt: (position: number) => Entity) {
    const placed: [RuleNode, number][] = [];
    for (const node of args) {
      const at = placed.length;
      const pair = node.directive === "either" ? (node.args ?? []) : undefined;
      if (pair && pair.length !== 2)
        throw new RuleError("`either` only supports grouping two operands");
      const isSwapped = this.swapped.has(node);
      placed.push(
        ...(pair ?? [node]).map((one, index): [RuleNode, number] => [
          one,
          at + (isSwapped ? 1 - index : index),
        ]),
      );
      // The second order is tried only where the first does not match.
      if (pair && isSwapped && !this.probed) {
        this.later(() => {
          this.probed = [];
          for (const [index, one] of pair.entries()) this.matchByCode(one, entityAt(at + index));
          const code = `!(${["true", ...this.probed].join(" && ")})`;
          this.probed = undefined;
          this.rule.writer.evaluate("the first order of either fails", code);
        });
      }
    }
    return placed;
  }

  private matchInOrder(args: readonly RuleNode[], entityAt: (position: number) => Entity): void {
    for (const [node, position] of this.arrange(args, entityAt)) {
      this.locate(node);
      this.matchByCode(node, entityAt(position));
    }
  }

  private matchOperand(node: RuleNode, isSingle: boolean): Entity {
    const { writer, symbols, ops } = this.rule;
    const nested = ops.get(node.op ?? "");
    if (isSingle && nested && hasOneResult(nested)) {
      return writer.define(
        `pdl.result 0 of ${writer.handleOf(this.matchOp(node, nested).op)}`,
        "value",
      );
    }
    const earlier = isSingle && !node.args && symbols.has(node.name) && symbols.one(node.name);
    if (earlier && earlier.kind === "value" && /^`%\d+`$/.test(earlier.code)) {
      this.matchLeaf(node, earlier);
      return earlier;
    }
    const operand = isSingle
      ? writer.define("pdl.operand", "value")
      : writer.define("pdl.operands", "range<value>");
    this.matchByCode(node, operand);
    return operand;
  }

  matchOp(node: RuleNode, record: OpRecord): MatchedOp {
    const { writer, symbols } = this.rule;
    const { at } = writer;
    const op: Entity = { kind: "operation", code: "" };
    const operands: Entity[] = [];
    const attributes: string[] = [];
    const afterwards: (() => void)[] = [];
    const entityAt = (position: number) => this.argumentOf(record, op, position);
    for (const [one, position] of this.arrange(node.args ?? [], entityAt)) {
      const [kind, index = 0] = record.arguments[position] ?? [];
      const attribute = kind === "attribute" ? record.attributes[index] : undefined;
      const count = attribute ? undefined : record.operands[index]?.count;
      this.locate(one);
      const place = writer.at;
      if (count === "optional") operands[index] = writer.define("pdl.operands", "range<value>");
      if (
        count === "optional" ||
        attribute?.isOptional ||
        attribute?.defaultValue ||
        attribute?.isProperty
      ) {
        afterwards.push(() => {
          writer.at = place;
          this.matchByCode(one, entityAt(position));
        });
      } else if (attribute) {
        const handle = writer.define("pdl.attribute", "attribute");
        attributes.push(`${stringLiteral(attribute.name)} = ${writer.handleOf(handle)}`);
        this.matchLeaf(one, handle);
      } else operands[index] = this.matchOperand(one, count === "one");
    }
    writer.at = at;
    const resultTypes = record.results.every(({ count }) => count === "one")
      ? record.results.map(() => writer.define("pdl.type", "type"))
      : [writer.define("pdl.types", "range<type>")];
    const dictionary = attributes.length > 0 ? ` {${attributes.join(", ")}}` : "";
    const types = resultTypes.length > 0 ? ` -> ${writer.list(resultTypes)}` : "";
    op.code = writer.define(
      `pdl.operation ${stringLiteral(record.name)}${writer.list(operands)}${dictionary}${types}`,
      "operation",
    ).code;
    for (const match of afterwards) match();
    symbols.bind(node.name, { record, op });
    return { record, op, resultTypes };
  }

  match({ source, constraints }: RuleRecord): MatchedOp {
    const { symbols, ops, writer, text } = this.rule;
    this.locate(source);
    const root = this.matchOp(source, ops.get(source.op ?? "") as OpRecord);
    for (const check of this.checks) check();
    this.checks.length = 0;
    text.mark();
    for (const constraint of constraints) {
      writer.at = text.find(constraint.record);
      const args = constraint.entities.flatMap((name) => symbols.lookUp(name));
      const [subject = root.op] = constraint.self ? symbols.lookUp(constraint.self) : args;
      this.constrain(constraint, subject, args);
    }
    for (const check of this.checks) check();
    return root;
  }
}
