// An op's syntax: its hooks', its format, or only the generic form.

import type { Operation } from "../../ir/operation.ts";
import type { FormatElement, OpRecord, TypeResolution } from "../../tablegen/records.ts";
import {
  argumentsOfWholeOp,
  type Directive,
  describeWhole,
  type FieldCodec,
  type Owner,
} from "../hooks/directives.ts";
import { readGroup } from "../views.ts";
import type { Description } from "./description.ts";
import { elementsIn, FormatDescriber, findLackingDirective } from "./formats.ts";
import { nameOfBuilder, transformed } from "./op-expressions.ts";
import type { Subject } from "./subject.ts";

/** In the order of TypeSource in wasm/core/definitions/definitions.h. */
const sources = ["format", "builder", "operand", "result", "attribute"];

export interface OpSyntax {
  ofOp: Description;
  /** For each group, where its types come from. */
  operands?: Description[];
  results?: Description[];
}

function ownerFor({ context }: Subject, op: OpRecord, fields: FieldCodec[]): Owner {
  const groupOf = (subject: Operation, { kind, index = -1 }: FormatElement) => {
    const role = `${kind as "operand" | "result" | "region" | "successor"}s` as const;
    return index < 0 ? subject[role] : readGroup(subject, op, role, index);
  };
  return { context, op, fields, groupOf };
}

export function describeOpSyntax(
  subject: Subject,
  op: OpRecord,
  fields: FieldCodec[],
  { infersTypes, isFromIRDL }: { infersTypes: boolean; isFromIRDL: boolean },
): OpSyntax {
  const owner = ownerFor(subject, op, fields);
  const describer = new FormatDescriber(subject, owner);
  const generic = (why: string) => ({ ofOp: { whyGeneric: `has a syntax that needs ${why}` } });
  if (subject.hooks.parse) {
    const hooks = describeWhole(owner, op.name, subject.hooks as unknown as Directive);
    return { ofOp: { format: describer.whole(argumentsOfWholeOp, hooks) } };
  }
  if (!op.format) {
    // IRDL has a parser of its own, which says the same.
    const why = isFromIRDL ? {} : { whyGeneric: "has no custom assembly form" };
    if (!op.hasCustomAssemblyFormat) return { ofOp: why };
    subject.lacks("the custom syntax", "parse");
    return generic("C++, or the hooks parse and print");
  }

  const { root, operandTypes, resultTypes, infersResults } = op.format;
  let isKnown = true;
  const resolve = (groups: OpRecord["operands"]) => (resolution: TypeResolution, at: number) => {
    const { from, index, name, transformer } = resolution;
    const { builder = "", constraint } = groups[at] ?? {};
    const deduced =
      from === "builder"
        ? subject.compile(builder, nameOfBuilder(constraint))
        : transformer
          ? subject.scope.compile(transformed(subject, op, transformer))
          : undefined;
    isKnown = subject.isWhole(deduced) && isKnown;
    const sourceIndex = index ?? fields.findIndex((field) => field.name === name);
    return { source: sources.indexOf(from), sourceIndex, deduced: deduced?.address };
  };
  const operands = operandTypes.map(resolve(op.operands));
  const results = infersResults ? [] : resultTypes.map(resolve(op.results));
  const directive = findLackingDirective(subject, root);
  const isProperty = ({ kind, text }: FormatElement) =>
    kind === "attribute" && op.attributes.some((one) => one.isProperty && one.name === text);
  if (directive) return generic(`C++, or the dialect's hook for custom<${directive}>`);
  if (!isKnown) return generic("C++ to tell its types, or the dialect's function for that");
  if (infersResults && !infersTypes) {
    return generic("C++ to infer its result types, or the hook inferReturnTypes");
  }
  if (elementsIn(root).some(isProperty)) return generic("C++ for a property");
  const syntax = op.assemblyFormat.trim().replace(/\s+/g, " ");
  const ofOp = { format: describer.describe(root), formatInfersResults: infersResults, syntax };
  return { ofOp, operands, results };
}
