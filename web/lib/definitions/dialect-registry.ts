import { describeValue, expectOptions, expectType } from "../diagnostics/errors.ts";
import type { ParseOptions } from "../ir/module.ts";
import type { TableGenOptions } from "../tablegen/reader.ts";
import { checkHooks } from "./hooks/checks.ts";
import type { AttrHooks, DialectHooks, OpHooks, TypeHooks } from "./hooks/types.ts";
import {
  type Bridge,
  expectSubjectName,
  Interface,
  type InterfaceModel,
  type SubjectKind,
} from "./interface.ts";
import type { GivenHooks } from "./ods/hook-placing.ts";

/** @internal */
export interface RegisteredModel {
  /** Its identity tells interfaces apart; two may have the same name. */
  owner: { name: string; bridge: Omit<Bridge<never>, "builtIn"> | undefined };
  kind: SubjectKind;
  name: string;
  model: object;
}

const adders = { op: "addOpInterface", type: "addTypeInterface", attr: "addAttrInterface" };

function withDefaults(model: object, defaults: object): object {
  if (Object.keys(defaults).every((name) => Reflect.get(model, name) !== undefined)) return model;
  const get = (_: object, name: PropertyKey) => {
    const member = Reflect.get(model, name);
    if (member === undefined) return Reflect.get(defaults, name);
    // The methods of a class find its private fields only on the instance itself.
    return typeof member === "function" && !Object.hasOwn(model, name)
      ? member.bind(model)
      : member;
  };
  return new Proxy(model, { get, has: (_, name) => name in model || name in defaults });
}

/** Dialects, their hooks and interface models, for any number of contexts. It belongs to none. */
export class DialectRegistry {
  /** @internal */
  readonly definitions: { text: string; options: ParseOptions }[] = [];
  /** @internal */
  readonly models: RegisteredModel[] = [];
  /** @internal */
  readonly files: { text: string; options: TableGenOptions }[] = [];
  /** @internal */
  readonly hooks: GivenHooks[] = [];

  /** Adds the dialects of a `.td` file. Several files may make up one dialect. */
  addODS(text: string, options: TableGenOptions = {}): this {
    expectOptions(options, ["fileName", "includes"], "addODS");
    this.files.push({ text: expectType(text, "string", "the ODS text"), options });
    return this;
  }

  /** Gives an op of an ODS or IRDL dialect, such as "toy.add", what would be C++. */
  addOpHooks(name: string, hooks: OpHooks): this {
    return this.addHooks("op", expectSubjectName(name), hooks);
  }

  /** The same for a type, such as "toy.struct". `parse` and `print` define one that ODS does not. */
  addTypeHooks(name: string, hooks: TypeHooks): this {
    return this.addHooks("type", expectSubjectName(name), hooks);
  }

  addAttrHooks(name: string, hooks: AttrHooks): this {
    return this.addHooks("attr", expectSubjectName(name), hooks);
  }

  addDialectHooks(name: string, hooks: DialectHooks): this {
    if (expectType(name, "string", "the dialect's name").includes(".")) {
      throw new RangeError(`'${name}' is not the name of a dialect; for an op, use addOpHooks`);
    }
    return this.addHooks("dialect", name, hooks);
  }

  private addHooks(owner: GivenHooks["owner"], name: string, hooks: object): this {
    this.hooks.push({ owner, name, hooks: checkHooks(owner, name, hooks) });
    return this;
  }

  /** Adds the `irdl.dialect`s in `text`. A context checks them at once, and loads them on first use. */
  addIRDL(text: string, options: ParseOptions = {}): this {
    expectOptions(options, ["fileName"], "addIRDL");
    this.definitions.push({ text: expectType(text, "string", "the IRDL text"), options });
    return this;
  }

  /** Gives the op `name`, such as "toy.transpose", a model. The first for each interface counts. */
  addOpInterface<Methods, Defaulted extends keyof Methods>(
    name: string,
    anInterface: Interface<Methods, Defaulted>,
    model: NoInfer<InterfaceModel<Methods, Defaulted>>,
  ): this {
    return this.add("op", name, anInterface, model);
  }

  /** The same for every type of the kind `name`, such as "builtin.integer" or "llvm.struct". */
  addTypeInterface<Methods, Defaulted extends keyof Methods>(
    name: string,
    anInterface: Interface<Methods, Defaulted>,
    model: NoInfer<InterfaceModel<Methods, Defaulted>>,
  ): this {
    return this.add("type", name, anInterface, model);
  }

  /** The same for every attribute of the kind `name`, such as "builtin.string". */
  addAttrInterface<Methods, Defaulted extends keyof Methods>(
    name: string,
    anInterface: Interface<Methods, Defaulted>,
    model: NoInfer<InterfaceModel<Methods, Defaulted>>,
  ): this {
    return this.add("attr", name, anInterface, model);
  }

  private add(kind: SubjectKind, name: string, owner: unknown, given: unknown): this {
    expectSubjectName(name);
    if (!(owner instanceof Interface)) {
      throw new TypeError(
        `expected an Interface, not ${describeValue(owner)}; see defineInterface`,
      );
    }
    if (typeof given !== "object" || given === null) {
      throw new TypeError(`a model must be an object of methods, not ${describeValue(given)}`);
    }
    const { bridge } = owner;
    if (bridge && bridge.kind !== kind) {
      throw new TypeError(`a model of ${owner.name} is added with ${adders[bridge.kind]}`);
    }
    const model = withDefaults(given, owner.defaults);
    for (const method in bridge?.calls) {
      expectType(Reflect.get(model, method), "function", `${method} of a ${owner.name} model`);
    }
    this.models.push({ owner, kind, name, model });
    return this;
  }
}
