// From the declarative rewrite rules of a `.td` file to PDL, so that they are traced and explained
// as other patterns are.

import { InferTypeOpInterface } from "../../definitions/mlir-interfaces.ts";
import { stringLiteral } from "../../definitions/ods/description.ts";
import { errorAt } from "../../diagnostics/diagnostic.ts";
import { MLIRError } from "../../diagnostics/errors.ts";
import { normalizeSource } from "../../diagnostics/source-text.ts";
import type { Callback } from "../../engine/trampoline.ts";
import { FileScope } from "../../expressions/expressions.ts";
import { StringAttr } from "../../ir/builtin-attributes.ts";
import type { Context } from "../../ir/context.ts";
import { Location } from "../../ir/location.ts";
import type { Operation } from "../../ir/operation.ts";
import type { Value } from "../../ir/value.ts";
import type { TableGenFile } from "../../tablegen/reader.ts";
import type { RuleNode, RuleRecord } from "../../tablegen/records.ts";
import { type Builtins, PDLWriter, RuleError } from "./pdl-writer.ts";
import { ResultPattern } from "./result-pattern.ts";
import type { RuleContext } from "./rule-context.ts";
import { SourcePattern } from "./source-pattern.ts";
import { RuleText, Symbols } from "./symbols.ts";

/** @internal */
export interface PatternFunctionEntry {
  name: string;
  isConstraint: boolean;
  callback: Callback;
}

/** Each doubles the number of patterns. */
const mostEithers = 6;

function eithersIn(node: RuleNode): RuleNode[] {
  return [...(node.directive === "either" ? [node] : []), ...(node.args ?? []).flatMap(eithersIn)];
}

function locate(
  context: Context,
  [op, ...parts]: [Operation, ...(StringAttr | Value | Operation)[]],
) {
  const name = parts.find((part) => part instanceof StringAttr);
  const places = parts.flat().flatMap((part) => (part instanceof StringAttr ? [] : part.location));
  op.location =
    name && places.length === 0
      ? Location.named(context, name.value)
      : Location.fused(context, places, { metadata: name });
  return true;
}

class Translation {
  readonly builtins: Builtins = new Map();
  private readonly scope: FileScope;
  private readonly shared: Pick<RuleContext, "ops" | "infersResultTypes">;

  constructor(
    private readonly context: Context,
    private readonly file: TableGenFile,
  ) {
    this.scope = new FileScope(context.ownDialects.definer.expressions, file.records);
    this.shared = {
      ops: new Map(file.records.ops.map((op) => [op.record, op])),
      infersResultTypes: ({ name }) =>
        context.isRegisteredOperation(name) &&
        InferTypeOpInterface.modelFor(context, "op", name) !== null,
    };
  }

  private variant(rule: RuleRecord, name: string, swapped: Set<RuleNode>): string {
    const { file } = this;
    const writer = new PDLWriter(this.scope, this.builtins, rule.at);
    const source = rule.at[0] === file.name ? file.text : file.included.get(rule.at[0]);
    const text = new RuleText(normalizeSource(source ?? ""), rule.at);
    const all = { ...this.shared, writer, text, symbols: new Symbols(writer) };
    try {
      const root = new SourcePattern(all, swapped).match(rule);
      const matching = writer.lines.splice(0);
      writer.isRewriting = true;
      text.rewind();
      new ResultPattern(all, root).rewrite(rule);
      const benefit = Math.min(Math.max(rule.benefit, 0), 2 ** 15 - 1);
      const end = `} ${writer.location(rule.at)}`;
      return [
        `pdl.pattern @${stringLiteral(name)} : benefit(${benefit}) attributes {drr.in_order} {`,
        ...matching,
        `pdl.rewrite ${writer.handleOf(root.op)} {`,
        ...writer.lines,
        end,
        end,
      ].join("\n");
    } catch (error) {
      throw error instanceof RuleError ? this.refuse(writer.at, error.message) : error;
    }
  }

  private refuse(at: RuleRecord["at"], message: string): MLIRError {
    const { sources } = this.context.engine;
    return new MLIRError([
      sources.withSourceLine(errorAt("invalid-rule", sources.place(at), message)),
    ]);
  }

  patternsOf(rule: RuleRecord, position: number): string[] {
    const eithers = eithersIn(rule.source);
    if (eithers.length > mostEithers) {
      throw this.refuse(
        rule.at,
        `this rule has ${eithers.length} of 'either', and the limit is ${mostEithers}`,
      );
    }
    const name = rule.isAnonymous ? `#${position + 1}` : rule.record;
    return Array.from({ length: 2 ** eithers.length }, (_, choice) => {
      const swapped = new Set(eithers.filter((_, at) => (choice >> at) & 1));
      const suffix = choice === 0 ? "" : ` (swapped${eithers.length > 1 ? ` ${choice}` : ""})`;
      return this.variant(rule, name + suffix, swapped);
    });
  }
}

/** Returns the text of the patterns, and those of their functions that need no script. */
export function translateRules(context: Context, file: TableGenFile) {
  const translation = new Translation(context, file);
  const patterns = file.records.rules.flatMap((rule, at) => translation.patternsOf(rule, at));
  const functions = [...translation.builtins].map(
    ([name, { isConstraint, does }]): PatternFunctionEntry => ({
      name,
      isConstraint,
      callback: (args) =>
        does === "locate"
          ? locate(context, args as never)
          : context.core.labCallbackEvaluate(does.address),
    }),
  );
  return { text: patterns.join("\n"), functions };
}
