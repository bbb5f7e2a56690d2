// Adapts hooks to the trampoline: their arguments in, and their checked results out.

import { wrongResult } from "../../engine/trampoline.ts";
import { Attribute } from "../../ir/attribute.ts";
import { Block } from "../../ir/block.ts";
import { Builder } from "../../ir/builder.ts";
import { type IntegerAttr, StringAttr } from "../../ir/builtin-attributes.ts";
import type { Context } from "../../ir/context.ts";
import type { Operation } from "../../ir/operation.ts";
import type { Region } from "../../ir/region.ts";
import { Type } from "../../ir/type.ts";
import { asValue, isOperation, Value, type ValueLike } from "../../ir/value.ts";
import type { OpRecord } from "../../tablegen/records.ts";
import { Lease } from "./lease.ts";

/** As the core reads it from a description. */
export type HookDescription = {
  callback: number;
  name: string;
};

export type Adapter<Args = never> = (args: Args, lease: Lease) => boolean;

// biome-ignore lint/suspicious/noExplicitAny: each adapter knows what its hook takes
export type AnyHook = (...args: any[]) => unknown;

export function describeHook(context: Context, name: string, adapter: Adapter): HookDescription {
  const callback = context.engine.trampoline.add(
    (args) => Lease.during(context, (lease) => adapter(args as never, lease)),
    "reader",
  );
  return { callback, name };
}

const isNothing = (returned: unknown) => returned === undefined || returned === null;

export function expectNothing(returned: unknown): true {
  if (returned instanceof Promise) throw wrongResult(returned, "");
  return true;
}

export function verdictOf(verify: AnyHook, otherwise: string): Adapter<unknown[]> {
  return (args, { core }) => {
    const verdict = verify(...args);
    if (verdict === undefined || verdict === true) return true;
    if (verdict !== false && typeof verdict !== "string") {
      throw wrongResult(verdict, "nothing or true if all is well, and else false or what is wrong");
    }
    core.labHookReturnReason(verdict || otherwise);
    return false;
  };
}

export function answerOf(ask: AnyHook): Adapter<unknown[]> {
  return (args) => {
    const answer = ask(...args);
    if (typeof answer !== "boolean") throw wrongResult(answer, "true or false");
    return answer;
  };
}

export function foldOf(fold: AnyHook): Adapter<[Operation, ...Attribute[]]> {
  return ([op, ...constants], lease) => {
    const folded = fold(op, constants);
    if (isNothing(folded) || folded === false) return false;
    for (const result of Array.isArray(folded) ? folded : [folded]) {
      if (result instanceof Attribute) lease.core.labHookReturnAttribute(result);
      else if (result instanceof Value) lease.core.labHookReturnValue(result);
      else throw wrongResult(result, "an Attribute or a Value for each result, or nothing");
    }
    return true;
  };
}

/** The core gives a module to build in, which has the location to use. */
export function builderIn(module: Operation): Builder {
  const builder = Builder.atEnd(module.regions[0]?.blocks[0] as Block);
  builder.loc = module.location;
  return builder;
}

export function isValueLike(built: unknown): built is ValueLike {
  return (
    built instanceof Value || isOperation(built) || Boolean((built as { value: unknown })?.value)
  );
}

export function builderOf(build: AnyHook): Adapter<[Operation, Attribute | Value, Type]> {
  return ([module, input, type], lease) => {
    const built = build(builderIn(module), input, type, module.location);
    if (isNothing(built)) return false;
    if (!isValueLike(built)) throw wrongResult(built, "the op that it has created, or nothing");
    lease.core.labHookReturnValue(asValue(built));
    return true;
  };
}

export function groupOf(
  choose: AnyHook,
  { operands }: OpRecord,
): Adapter<[Operation, IntegerAttr]> {
  return ([op, successor], lease) => {
    const name = choose(op, Number(successor.value));
    const index = operands.findIndex((group) => group.name === name);
    if (index < 0) {
      const names = operands.map((group) => `"${group.name}"`).join(", ");
      throw wrongResult(name, `the name of a group of operands: ${names}`);
    }
    lease.core.labHookReturnNumber(index);
    return true;
  };
}

export function successorOf(choose: AnyHook): Adapter<[Operation, ...Attribute[]]> {
  return ([op, ...constants], lease) => {
    const block = choose(op, constants);
    if (isNothing(block)) return false;
    const index = block instanceof Block ? op.successors.indexOf(block) : -1;
    if (index < 0) throw wrongResult(block, "one of the op's successors, or nothing");
    lease.core.labHookReturnNumber(index);
    return true;
  };
}

export function namesOf(name: AnyHook): Adapter<[Operation, IntegerAttr]> {
  return ([op, regionNumber], lease) => {
    const region: Region | undefined = op.regions[Number(regionNumber.value)];
    const nameable = new Set<Value>(region ? region.blocks[0]?.arguments : op.results);
    const setName = (value: Value, text: string) => {
      if (!nameable.delete(value)) {
        throw new RangeError(
          `only ${region ? "the region's arguments" : "results"} get a name, once`,
        );
      }
      const attribute = StringAttr.get(op.context, text);
      lease.core.labHookReturnValue(value);
      lease.core.labHookReturnAttribute(attribute);
    };
    return expectNothing(region ? name(op, region, setName) : name(op, setName));
  };
}

/** For a predicate, a transformer, a builder or a default value. */
export function functionOf(context: Context, compute: AnyHook): Adapter<unknown[]> {
  return (args, lease) => {
    const returned = compute(...args);
    if (typeof returned === "boolean") return returned;
    const results = (Array.isArray(returned) ? returned : [returned]).map((one) =>
      typeof one === "string" ? context.texts.type(one) : one,
    );
    if (Array.isArray(returned)) lease.core.labHookReturnList();
    for (const result of results) {
      if (result instanceof Type) lease.core.labHookReturnType(result);
      else if (result instanceof Attribute) lease.core.labHookReturnAttribute(result);
      else
        throw wrongResult(
          returned,
          "true or false; or, where that is asked, types or an attribute",
        );
    }
    return true;
  };
}
