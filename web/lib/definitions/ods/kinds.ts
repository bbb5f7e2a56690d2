// Describes a type or an attribute to the core.

import type { FormatElement, KindRecord, ParameterRecord } from "../../tablegen/records.ts";
import { verdictOf } from "../hooks/adapters.ts";
import { type Directive, describeWhole, type FieldCodec } from "../hooks/directives.ts";
import { parameterCodec } from "./codecs.ts";
import type { Description } from "./description.ts";
import { representerOf } from "./evaluation.ts";
import { FormatDescriber, findLackingDirective } from "./formats.ts";
import type { Subject } from "./subject.ts";
import { anyAttribute, type Syntax, SyntaxKind, syntaxOfParameter } from "./syntax.ts";
import { shortName } from "./traits.ts";

export interface KindSetting {
  /** "hooks" if nothing but its hooks defines it. */
  origin: "ods" | "irdl" | "hooks";
  ownInterfaces: ReadonlySet<string>;
}

/** What `T()` is, where that is more than nothing. */
const emptyValues: Partial<Record<SyntaxKind, string>> = {
  [SyntaxKind.Integer]: "0",
  [SyntaxKind.Float]: "0",
  [SyntaxKind.EnumField]: "0",
  [SyntaxKind.EnumKeyword]: "0",
  [SyntaxKind.String]: '""',
  [SyntaxKind.List]: "{}",
};

function describeParameter(subject: Subject, parameter: ParameterRecord, syntax: Syntax) {
  const { name, defaultValue, isSelfType } = parameter;
  const isEmpty = /^([\w:<>, ]+\(\)|\{\})$/.test(defaultValue.trim());
  const code = isEmpty ? emptyValues[syntax.kind] : defaultValue;
  const fallback = code
    ? subject.compile(code, `the default of ${subject.label} ${name}`)
    : undefined;
  return {
    name,
    syntax,
    isSelfType,
    isOptional: defaultValue !== "",
    fallback: subject.address(fallback),
  };
}

/** The parameters that the format reads itself, rather than through a directive. */
function parametersIn({ kind, text, children = [] }: FormatElement): (string | undefined)[] {
  return kind === "parameter" ? [text] : kind === "custom" ? [] : children.flatMap(parametersIn);
}

function describeSyntax(
  subject: Subject,
  kind: KindRecord,
  fields: FieldCodec[],
  { origin }: KindSetting,
): Description {
  const owner = { context: subject.context, fields };
  const describer = new FormatDescriber(subject, owner);
  if (subject.hooks.parse) {
    const hooks = subject.hooks as unknown as Directive;
    return {
      format: describer.whole([], describeWhole(owner, subject.label, hooks, origin === "hooks")),
    };
  }
  if (origin === "irdl") return {};
  const hasNoBody = kind.parameters.length === 0 && !kind.hasCustomAssemblyFormat;
  const { format = hasNoBody ? { kind: "group" } : undefined } = kind;
  const isOdd = (parameter: ParameterRecord) =>
    (parameter.hasOwnSyntax || !syntaxOfParameter(subject.scope, parameter)) &&
    parametersIn(format as FormatElement).includes(parameter.name);
  if (!format || kind.parameters.some(isOdd)) {
    subject.lacks("the custom syntax, so the text is kept as it is written", "parse");
    return { keepsText: true };
  }
  return findLackingDirective(subject, format)
    ? { keepsText: true }
    : { format: describer.describe(format) };
}

function describeTraits(subject: Subject, kind: KindRecord, setting: KindSetting): Description {
  const names = kind.traits.map(shortName);
  for (const [index, name] of names.entries()) {
    if (!setting.ownInterfaces.has(name)) {
      if (name !== "TypedAttr" && name !== "MemRefElementTypeInterface") subject.lacks(name);
      continue;
    }
    for (const method of kind.traits[index]?.methods ?? []) {
      if (method.isOwn) subject.needs(method.name, `${name}::${method.name}`);
    }
  }
  const type = kind.parameters.findIndex(
    ({ isSelfType, name }) => isSelfType || (name === "type" && names.includes("TypedAttr")),
  );
  return {
    typeParameter: kind.isType || type < 0 ? undefined : type,
    isMemRefElement: kind.isType && names.includes("MemRefElementTypeInterface"),
  };
}

export function describeKind(subject: Subject, kind: KindRecord, setting: KindSetting) {
  const { context, scope } = subject;
  const syntaxes = kind.parameters.map((one) => syntaxOfParameter(scope, one) ?? anyAttribute);
  const fields = kind.parameters.map(({ name }, at) =>
    parameterCodec(context, name, syntaxes[at] as Syntax),
  );
  if (kind.hasVerifier) subject.needs("verify", "the verifier");
  const description: Description = {
    mnemonic: kind.mnemonic,
    record: kind.record,
    parameters: kind.parameters.map((one, at) =>
      describeParameter(subject, one, syntaxes[at] as Syntax),
    ),
    cppTypes: kind.parameters.map(({ cppType }) => cppType),
    hasAnyParameters: setting.origin === "hooks",
    verify: subject.hook("verify", (hook) =>
      verdictOf(hook, `its verify hook refuses this ${subject.label}`),
    ),
    representation: kind.isType ? subject.hook("representation", representerOf) : undefined,
    ...describeSyntax(subject, kind, fields, setting),
    ...describeTraits(subject, kind, setting),
  };
  return { description, fields };
}
