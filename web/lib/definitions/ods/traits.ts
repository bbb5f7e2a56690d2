// Which of an op's traits and interfaces are in force, and in what order they are verified.

import { findByCppName } from "../../expressions/classes.ts";
import { hasTrait, type OpRecord, type TraitRecord } from "../../tablegen/records.ts";
import type { Description } from "./description.ts";
import type { Subject } from "./subject.ts";

/** What a trait may refer to. */
export interface Surroundings {
  ops: ReadonlyMap<string, OpRecord>;
  /** The C++ names of the interfaces that the user's files define. */
  ownInterfaces: ReadonlySet<string>;
}

/** These steer code generation, or come down to other parts of the description. */
const settledElsewhere =
  /^(SameVariadic\w+Size|FirstAttrDerivedResultType|InferTypeOpAdaptor|RegionKindInterface|(Variadic|Zero|One)(Operand|Result|Region|Successor)s?)$/;

/** The methods that the core answers from the names that ODS files commonly use. */
const byConvention = /^(Call|Callable|Function|Symbol|RegionBranchTerminator)OpInterface$/;

const methodsWithHooks = new Set(
  (
    "areCastCompatible verifySymbolUses getSuccessorOperands getSuccessorForOperands " +
    "getAsmResultNames getAsmBlockArgumentNames getDefaultDialect getLoopRegions"
  ).split(" "),
);

const interfacesOfHooks = {
  areCastCompatible: "CastOpInterface",
  verifySymbolUses: "SymbolUserOpInterface",
  getArgOperands: "CallOpInterface",
  getSuccessorOperands: "BranchOpInterface",
  getAsmResultNames: "OpAsmOpInterface",
  getAsmBlockArgumentNames: "OpAsmOpInterface",
  getLoopRegions: "LoopLikeOpInterface",
};

const bufferizable = "BufferizableOpInterface";

/** An interface that is a model attached from outside, and the method that it needs. */
const modelled: Record<string, string> = {
  MemoryEffectOpInterface: "getEffects",
  ConditionallySpeculatable: "getSpeculatability",
  InferTypeOpInterface: "inferReturnTypes",
};

export const shortName = ({ name }: TraitRecord) =>
  name.replace(/^(::)?(mlir::)?(OpTrait::)?|::Trait$/g, "");

function findBundledOp({ context }: Subject, cppClass: string): string | undefined {
  const [, space = "builtin", name = ""] = /(?:(\w+)::)?(\w+)Op$/.exec(cppClass) ?? [];
  const dialect = space === "mlir" ? "builtin" : space.toLowerCase();
  if (!context.dialectNames.includes(dialect)) return undefined;
  context.loadDialect(dialect);
  const wanted = [dialect + name.toLowerCase(), name.toLowerCase()];
  return context.operationNames.find(
    (op) => op.startsWith(`${dialect}.`) && wanted.includes(op.replace(/[._]/g, "")),
  );
}

/** A hook gives the op's name itself. */
function findOp(subject: Subject, op: OpRecord, { ops }: Surroundings, written: string) {
  const cppClass = written.trim();
  if (cppClass.includes(".")) return cppClass;
  const all = [...ops.values()].map((other): [string, string] => [other.cppClass, other.name]);
  const sibling = op.cppClass.replace(/\w+$/, cppClass);
  return (
    findByCppName(all, sibling) ?? findByCppName(all, cppClass) ?? findBundledOp(subject, cppClass)
  );
}

function countMarkers(op: OpRecord): string[] {
  const nouns = {
    regions: "Region",
    results: "Result",
    successors: "Successor",
    operands: "Operand",
  };
  return Object.entries(nouns).map(([role, noun]) => {
    const parts = op[role as keyof typeof nouns];
    const fixed = parts.filter(({ count }) => count === "one").length;
    if (fixed < parts.length) return fixed === 0 ? `Variadic${noun}s` : "";
    return [`Zero${noun}s`, `One${noun}`][fixed] ?? `N${noun}s<${fixed}>::Impl`;
  });
}

export class OpTraits {
  implicitTerminator: string | undefined;

  constructor(
    private readonly subject: Subject,
    private readonly op: OpRecord,
    private readonly surroundings: Surroundings,
    /** Whether the modelled interface of this name is in force, by the declaration or a model. */
    private readonly hasModel: (name: string) => boolean,
  ) {}

  private isKnown(name: string): boolean {
    return this.subject.context.core.labTraitIsKnown(name);
  }

  private needMethods({ name, methods = [] }: TraitRecord, isWanted: (method: string) => boolean) {
    for (const method of methods) {
      if (method.isOwn && isWanted(method.name))
        this.subject.needs(method.name, `${name}::${method.name}`);
    }
  }

  private hasBuiltinFunctionType(): boolean {
    const type = this.op.attributes.find(({ name }) => name === "function_type");
    const condition = type?.constraint && this.subject.scope.conditionOf(type.constraint);
    return (
      !/\wFunctionType|\w::(?<!mlir::)FunctionType/.test(condition ?? "") && type !== undefined
    );
  }

  /** Without its hook, such an interface would tell upstream something false. */
  private mayAttach(name: string): boolean {
    const { subject, op } = this;
    if (name === "BranchOpInterface") return subject.needs("getSuccessorOperands", name);
    if (name === "LoopLikeOpInterface" && op.regions.length !== 1) {
      return subject.needs("getLoopRegions", name);
    }
    if (!/^(Function|Callable)OpInterface$/.test(name) || this.hasBuiltinFunctionType())
      return true;
    subject.lacks(`${name} without a builtin 'function_type'`);
    return false;
  }

  private checkOfParameters(trait: TraitRecord, family: string, list: string): Description[] {
    const { subject, op, surroundings } = this;
    const names = list.split(",").map((one) => findOp(subject, op, surroundings, one));
    if (names.includes(undefined)) subject.lacks(shortName(trait).replace(/::Impl$/, ""));
    else if (family === "HasParent") return [{ parents: names }];
    else [this.implicitTerminator] = names;
    return [];
  }

  private checksOf(trait: TraitRecord): Description[] {
    const { subject, surroundings } = this;
    const name = shortName(trait);
    if (trait.predicate !== undefined || settledElsewhere.test(name)) return [];
    const [, family, list = ""] =
      /^(HasParent|SingleBlockImplicitTerminator)<(.*)>::Impl$/s.exec(name) ?? [];
    if (family) return this.checkOfParameters(trait, family, list);

    if (surroundings.ownInterfaces.has(name)) this.needMethods(trait, () => true);
    else if (name.endsWith(bufferizable)) subject.needs("bufferize", bufferizable);
    else if (Object.hasOwn(modelled, name)) {
      if (!this.hasModel(name)) subject.lacks(name, modelled[name]);
    } else if (!this.isKnown(name) || !/^(::mlir(::OpTrait)?)?$/.test(trait.cppNamespace)) {
      subject.lacks(name);
    } else if (this.mayAttach(name)) {
      const isLoop = name === "LoopLikeOpInterface";
      if (!isLoop && !byConvention.test(name))
        this.needMethods(trait, (one) => methodsWithHooks.has(one));
      return [{ trait: name }];
    }
    return [];
  }

  /** `extra` are interfaces that generated code would add. */
  describeChecks(isFromIRDL: boolean, extra: string[]): Description[] {
    const { subject, op } = this;
    const implied = Object.entries(interfacesOfHooks)
      .filter(([hook, name]) => subject.hooks[hook] && !hasTrait(op, name))
      .map(([, name]) => name);
    const markers = isFromIRDL ? [] : countMarkers(op).filter((name) => this.isKnown(name));
    const traits = op.traits.filter(({ name }) => !(isFromIRDL && name.startsWith("AttrSized")));
    const checksOf = (isStructural: boolean) =>
      traits
        .filter((one) => one.isStructural === isStructural)
        .flatMap((one) => this.checksOf(one));
    return [
      ...markers.map((trait) => ({ trait })),
      ...checksOf(true),
      { isOfConstraints: true },
      ...checksOf(false),
      // The small engine has no pass that would ask.
      ...(subject.hooks.bufferize && this.isKnown(bufferizable) ? [{ trait: bufferizable }] : []),
      ...[...new Set([...implied, ...extra])].map((trait) => ({ trait })),
    ];
  }
}
