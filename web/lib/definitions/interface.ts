import { describeValue, expectType } from "../diagnostics/errors.ts";
import { Kind, Reference } from "../engine/references.ts";
import type { Attribute } from "../ir/attribute.ts";
import type { Context } from "../ir/context.ts";
import { coreOf } from "../ir/core-of.ts";
import type { Operation } from "../ir/operation.ts";
import type { Type } from "../ir/type.ts";

/** @internal In the order of SubjectKind in wasm/core/dialects/models.h. */
export const subjectKinds: readonly SubjectKind[] = ["op", "type", "attr"];

export type SubjectKind = "op" | "type" | "attr";

// biome-ignore lint/suspicious/noExplicitAny: an interface that was given no types checks none
type Untyped = any;
type UntypedMethods = Record<string, (...args: Untyped[]) => unknown> & ThisType<Untyped>;
type IsUntyped<Methods> = 0 extends 1 & Methods ? true : false;

/** What implements an interface: all of its methods but those that have a default. */
export type InterfaceModel<Methods, Defaulted extends keyof Methods = never> =
  IsUntyped<Methods> extends true
    ? UntypedMethods | object
    : Omit<Methods, Defaulted> & Partial<Pick<Methods, Defaulted>> & ThisType<Methods>;

/** A model whose methods already have their first argument. */
export type BoundModel<Methods> =
  IsUntyped<Methods> extends true
    ? Untyped
    : {
        [Name in keyof Methods]: Methods[Name] extends (
          self: never,
          ...rest: infer Rest
        ) => infer Result
          ? (...rest: Rest) => Result
          : Methods[Name];
      };

/** @internal How MLIR calls the models of one of its own interfaces. */
export interface Bridge<Methods> {
  /** As MlirModelledInterface in wasm/capi/Interfaces.h. */
  id: number;
  kind: SubjectKind;
  /** In the order in which the core numbers them. Each hands its result to the core. */
  calls: Record<string, (model: Methods, context: Context, args: never) => boolean>;
  /** Stands for an implementation in MLIR's C++. */
  builtIn?: Methods;
}

/** @internal */
export function expectSubjectName(name: string): string {
  if (/^[^\s.!#]+\.[^\s<]+$/.test(expectType(name, "string", "the name"))) return name;
  throw new RangeError(
    `'${name}' is not the name of an op, a type or an attribute; write the dialect, a dot and ` +
      `the name, with no '!', '#' or parameters, as in "toy.transpose" or "builtin.integer"`,
  );
}

function kindAndNameOf(subject: Operation | Type | Attribute): [SubjectKind, string] {
  switch (subject instanceof Reference && subject.referenceKind) {
    case Kind.Operation:
      return ["op", (subject as Operation).name];
    case Kind.Type:
      return ["type", (subject as Type).kindName];
    case Kind.Attribute:
      return ["attr", (subject as Attribute).kindName];
    default:
      throw new TypeError(
        `expected an Operation, a Type or an Attribute, not ${describeValue(subject)}`,
      );
  }
}

function bind(model: object, subject: Reference): object {
  const get = (target: object, name: PropertyKey) => {
    if (name in target) return Reflect.get(target, name);
    const member = Reflect.get(model, name);
    return typeof member === "function" ? member.bind(model, subject) : member;
  };
  return new Proxy({}, { get, has: (_, name) => name in model });
}

/** Methods that ops, types and attributes can be given from outside, through a DialectRegistry. */
export class Interface<Methods, Defaulted extends keyof Methods = never> {
  /** @internal */
  readonly bridge: Bridge<Methods> | undefined;

  /** @internal */
  constructor(
    readonly name: string,
    readonly defaults: Pick<Methods, Defaulted>,
    bridge?: Bridge<Methods>,
  ) {
    this.bridge = bridge;
  }

  /** The model of `subject`, with `subject` as each method's first argument; null if it has none. */
  of(subject: Operation | Type | Attribute): BoundModel<Methods> | null {
    const [kind, name] = kindAndNameOf(subject);
    const model = this.modelFor(subject.context, kind, name);
    return model && (bind(model, subject) as BoundModel<Methods>);
  }

  /** The model itself, with the defaults filled in; null unless one is attached. Loads nothing. */
  modelFor(context: Context, kind: SubjectKind, name: string): Methods | null {
    const core = coreOf(context);
    if (!subjectKinds.includes(kind)) {
      throw new RangeError(`the kind must be "op", "type" or "attr", not ${describeValue(kind)}`);
    }
    const model = context.registrations.attachedModel(this, kind, name);
    if (model) return model as Methods;
    if (kind !== "op" || !this.bridge?.builtIn) return null;
    return core.labOperationNameImplements(name, this.bridge.id) ? this.bridge.builtIn : null;
  }
}

/**
 * Defines an interface. A method takes the op, type or attribute first, unless it is static; `this`
 * is the model. In TypeScript, give the type of the methods and the names of those with a default.
 */
export function defineInterface(name: string, defaults?: UntypedMethods): Interface<Untyped>;
export function defineInterface<Methods extends object>(name: string): Interface<Methods>;
export function defineInterface<Methods extends object, Defaulted extends keyof Methods>(
  name: string,
  defaults: Pick<Methods, Defaulted> & ThisType<Methods>,
): Interface<Methods, Defaulted>;
export function defineInterface(name: string, defaults: object = {}): Interface<Untyped> {
  if (typeof defaults !== "object" || defaults === null) {
    throw new TypeError(`the default methods must be an object, not ${describeValue(defaults)}`);
  }
  return new Interface<Untyped>(expectType(name, "string", "an interface's name"), defaults);
}
