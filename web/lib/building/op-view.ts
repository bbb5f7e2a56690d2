import type { Builder } from "../ir/builder.ts";
import { Operation } from "../ir/operation.ts";
import type { TypeLike } from "../ir/type.ts";
import type { OpResult, Value } from "../ir/value.ts";
import type { OpDefinition } from "./op-definition.ts";

/** An op whose class is particular to its name, such as `arith.AddIOp`. */
export class OpView extends Operation {
  static readonly operationName: string = "";
  /** @internal Ops of bundled dialects have one. */
  static definition: OpDefinition | undefined;

  /** The types of the arguments that a builder gives the first block of a region. */
  entryArgumentTypes(_region: number): readonly TypeLike[] {
    return [];
  }

  /** Ends a block of a region that its callback left open. `values` are what that returned. */
  terminate(builder: Builder, _region: number, values: readonly Value[]): void {
    const terminator = (this.constructor as typeof OpView).definition?.terminator;
    if (terminator) builder.create(terminator, { operands: values });
  }
}

/** The result of an op of a known class. */
export type ResultOf<Op extends Operation> = OpResult & { readonly owner: Op };
