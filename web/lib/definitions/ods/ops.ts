// Describes an op to the core.

import { describeValue } from "../../diagnostics/errors.ts";
import type { Operation } from "../../ir/operation.ts";
import {
  type AttributeRecord,
  hasTrait,
  type OpRecord,
  type PartRecord,
  type ValuesRecord,
} from "../../tablegen/records.ts";
import {
  type AnyHook,
  answerOf,
  foldOf,
  groupOf,
  namesOf,
  successorOf,
  verdictOf,
} from "../hooks/adapters.ts";
import type { OpHooks } from "../hooks/types.ts";
import { describeBufferization } from "./bufferization.ts";
import { attributeCodec } from "./codecs.ts";
import type { Description } from "./description.ts";
import { evaluatorOf } from "./evaluation.ts";
import { describeInference, describePredicates } from "./op-expressions.ts";
import { describeOpSyntax } from "./op-formats.ts";
import type { Subject } from "./subject.ts";
import { type Syntax, syntaxOfAttribute, syntaxOfType } from "./syntax.ts";
import { OpTraits, type Surroundings } from "./traits.ts";

export interface OpSetting extends Surroundings {
  isFromIRDL: boolean;
  usesProperties: boolean;
  /** Whether a hook or a registry gives the op this interface of MLIR's. */
  hasModel(name: string): boolean;
}

// In the order of the enums in wasm/capi.
const counts = ["one", "optional", "many"];
const effectKinds = ["Allocate", "Free", "Read", "Write"];

const effectsIn = (names: readonly string[] = []) =>
  names.map((name) => effectKinds.findIndex((kind) => name.endsWith(kind))).filter((at) => at >= 0);

function describePart(subject: Subject, { name, count, constraint }: PartRecord): Description {
  return { name, kind: counts.indexOf(count), constraint: subject.constraint(constraint) };
}

function describeValues(subject: Subject, values: ValuesRecord, source?: Description): Description {
  return {
    ...describePart(subject, values),
    syntax: syntaxOfType(subject.scope, values.cppClass),
    sizesAttribute: values.sizesAttribute || undefined,
    effects: effectsIn(values.effects),
    ...source,
  };
}

function describeAttribute(subject: Subject, attribute: AttributeRecord, syntax: Syntax) {
  const { name, isProperty, isOptional, defaultValue = "", builder = "" } = attribute;
  if (isProperty) subject.lacks(`the C++ type of the property '${name}'`);
  const code = defaultValue && builder.replaceAll("$0", () => defaultValue);
  const fallback = code
    ? subject.compile(code, `the default of ${subject.name} ${name}`)
    : undefined;
  return {
    name,
    constraint: subject.constraint(attribute.constraint),
    syntax,
    isOptional: isOptional || isProperty,
    isRequired: !isOptional && !isProperty && !defaultValue,
    isUnit: attribute.base === "UnitAttr",
    fallback: subject.address(fallback),
    effects: effectsIn(attribute.effects),
  };
}

function propertiesOf(op: OpRecord): number[] {
  const byName = [...op.attributes.entries()].sort(([, a], [, b]) => (a.name < b.name ? -1 : 1));
  return [
    ...byName.map(([index]) => index),
    ...(hasTrait(op, "AttrSizedOperandSegments") ? [-1] : []),
    ...(hasTrait(op, "AttrSizedResultSegments") ? [-2] : []),
  ];
}

function describeEffects(op: OpRecord): Description {
  const ofOp = op.traits.filter(({ effects }) => effects);
  const parts = [...op.operands, ...op.results, ...op.attributes];
  const speculatable = ["AlwaysSpeculatableImplTrait", "RecursivelySpeculatableImplTrait"];
  return {
    hasEffects: ofOp.length > 0 || parts.some(({ effects }) => effects.length > 0),
    effects: ofOp.flatMap(({ effects }) => effectsIn(effects)),
    speculatability: speculatable.findIndex((name) => hasTrait(op, name)) + 1,
  };
}

/** The static methods of interfaces, and the few that ODS files spell out in the same way. */
function describeConstants(subject: Subject, op: OpRecord): Description {
  const hooks = subject.hooks as OpHooks;
  const bodyOf = (method: string) =>
    new RegExp(`\\b${method}\\(\\)[^{;]*\\{\\s*return ([^;]*);`).exec(
      op.extraClassDeclaration,
    )?.[1];
  const regionNames = op.regions.map(({ name }) => name);
  const loopRegions = (hooks.getLoopRegions?.() ?? regionNames).map((name) => {
    if (regionNames.includes(name)) return regionNames.indexOf(name);
    throw new RangeError(
      `getLoopRegions of '${op.name}' gave ${describeValue(name)}, which names no region`,
    );
  });
  const declaresKinds = op.traits.find(({ name }) => name === "RegionKindInterface");
  if (declaresKinds && !hasTrait(op, "HasOnlyGraphRegion")) {
    subject.needs("getRegionKind", "the kind of each region, which counts as a graph");
  }
  const isGraph = (region: number) => (hooks.getRegionKind?.(region) ?? "graph") === "graph";
  const graphs = () => op.regions.reduce((bits, _, at) => bits | (Number(isGraph(at)) << at), 0);
  return {
    defaultDialect:
      hooks.getDefaultDialect?.() ?? /^"(\w+)"$/.exec(bodyOf("getDefaultDialect") ?? "")?.[1],
    hasOptionalName: bodyOf("isOptionalSymbol") === "true",
    isDeclarationIfEmpty: /isExternal|empty\(\)/.test(bodyOf("isDeclaration") ?? ""),
    loopRegions,
    graphRegions: declaresKinds || hooks.getRegionKind ? graphs() : undefined,
  };
}

function describeHooks(subject: Subject, op: OpRecord): Description {
  if (op.hasVerifier) subject.needs("verify", "the verifier");
  if (op.hasRegionVerifier) subject.needs("verifyRegions", "the verifier of regions");
  if (op.hasFolder) subject.needs("fold", "the folder");
  if (op.hasCanonicalizer || op.hasCanonicalizeMethod) {
    subject.needs("canonicalize", "the canonicalization patterns");
  }
  const verifier = (name: string) =>
    subject.hook(name, (hook) => verdictOf(hook, `is refused by its ${name} hook`));
  const typesOf = (values: readonly { type: unknown }[]) => values.map(({ type }) => type);
  const ofTypes = (hook: AnyHook) => (cast: Operation) =>
    hook(typesOf(cast.operands), typesOf(cast.results));
  return {
    verify: verifier("verify"),
    verifyRegions: verifier("verifyRegions"),
    verifySymbolUses: verifier("verifySymbolUses"),
    areCastCompatible: subject.hook("areCastCompatible", (hook) => answerOf(ofTypes(hook))),
    fold: subject.hook("fold", foldOf),
    getArgOperands: subject.hook("getArgOperands", (hook) => groupOf(hook, op)),
    getSuccessorOperands: subject.hook("getSuccessorOperands", (hook) => groupOf(hook, op)),
    getSuccessorForOperands: subject.hook("getSuccessorForOperands", successorOf),
    getAsmResultNames: subject.hook("getAsmResultNames", namesOf),
    getAsmBlockArgumentNames: subject.hook("getAsmBlockArgumentNames", namesOf),
    evaluate: subject.hook("evaluate", evaluatorOf),
    ...describeBufferization(subject),
  };
}

export function describeOp(subject: Subject, op: OpRecord, setting: OpSetting): Description {
  const { context, scope } = subject;
  const { isFromIRDL } = setting;
  const syntaxes = op.attributes.map((attribute) => syntaxOfAttribute(scope, attribute));
  const fields = op.attributes.map((attribute, at) =>
    attributeCodec(context, attribute, syntaxes[at] as Syntax),
  );
  const effects = describeEffects(op);
  const inference = setting.hasModel("InferTypeOpInterface")
    ? undefined
    : describeInference(subject, op);
  const declared: Record<string, unknown> = {
    MemoryEffectOpInterface: effects.hasEffects,
    ConditionallySpeculatable: effects.speculatability,
    InferTypeOpInterface: inference,
  };
  const hasModel = (name: string) => Boolean(declared[name]) || setting.hasModel(name);
  const syntax = describeOpSyntax(subject, op, fields, {
    infersTypes: hasModel("InferTypeOpInterface"),
    isFromIRDL,
  });
  const namesResults =
    !isFromIRDL &&
    op.results.length > 1 &&
    op.results.some(({ name }) => name) &&
    !hasTrait(op, "OpAsmOpInterface");
  const traits = new OpTraits(subject, op, setting, hasModel);
  const checks = traits.describeChecks(isFromIRDL, namesResults ? ["OpAsmOpInterface"] : []);
  return {
    name: op.name,
    isFromIRDL,
    operands: op.operands.map((one, at) => describeValues(subject, one, syntax.operands?.[at])),
    results: op.results.map((one, at) => describeValues(subject, one, syntax.results?.[at])),
    regions: op.regions.map((one) => describePart(subject, one)),
    successors: op.successors.map(({ name, count }) => ({ name, kind: counts.indexOf(count) })),
    attributes: op.attributes.map((one, at) =>
      describeAttribute(subject, one, syntaxes[at] as Syntax),
    ),
    properties: setting.usesProperties ? propertiesOf(op) : [],
    hasOperandSizes: hasTrait(op, "AttrSizedOperandSegments"),
    hasResultSizes: hasTrait(op, "AttrSizedResultSegments"),
    checks,
    predicates: describePredicates(subject, op),
    implicitTerminator: traits.implicitTerminator,
    hasSingleBlocks: hasTrait(op, "SingleBlock"),
    inference,
    namesResults,
    ...effects,
    ...syntax.ofOp,
    ...describeConstants(subject, op),
    ...describeHooks(subject, op),
  };
}
