// The printer that a hook is lent. Its methods are named after upstream's.

import { describeValue, expectOptions } from "../../diagnostics/errors.ts";
import { Attribute } from "../../ir/attribute.ts";
import { Block } from "../../ir/block.ts";
import { FunctionType } from "../../ir/builtin-types.ts";
import type { Context } from "../../ir/context.ts";
import { Region } from "../../ir/region.ts";
import { Type } from "../../ir/type.ts";
import { Value } from "../../ir/value.ts";
import type { Lease } from "./lease.ts";

type Plain = string | number | bigint | boolean | Type | Attribute;

export class AsmPrinter<Printable = Plain> {
  /** @internal */
  constructor(
    readonly context: Context,
    protected readonly lease: Lease,
  ) {}

  protected printOne(thing: unknown): void {
    const { core } = this.lease;
    if (thing instanceof Type) core.labPrinterType(thing);
    else if (thing instanceof Attribute) core.labPrinterAttribute(thing, true);
    else if (["string", "number", "bigint", "boolean"].includes(typeof thing)) {
      core.labPrinterText(String(thing));
    } else throw new TypeError(`cannot print ${describeValue(thing)} here`);
  }

  /** Prints each thing, with nothing between; the elements of an array, with commas between. */
  print(...things: (Printable | readonly Printable[])[]): void {
    for (const thing of things) {
      for (const [index, one] of (Array.isArray(thing) ? thing : [thing]).entries()) {
        if (index > 0) this.printOne(", ");
        this.printOne(one);
      }
    }
  }

  /** In quotes. */
  printString(text: string): void {
    this.lease.core.labPrinterString(text);
  }

  printSymbolName(name: string): void {
    this.lease.core.labPrinterSymbolName(name);
  }

  printAttributeWithoutType(attribute: Attribute): void {
    this.lease.core.labPrinterAttribute(attribute, false);
  }

  printFunctionalType(inputs: readonly Type[], results: readonly Type[]): void {
    this.printOne(FunctionType.get(this.context, inputs, results));
  }
}

export interface PrintRegionOptions {
  /** Default: true. */
  printEntryBlockArgs?: boolean;
  /** Default: true. */
  printBlockTerminators?: boolean;
}

/** It prints a value by its name, and a block as a successor. */
export class OpAsmPrinter extends AsmPrinter<Plain | Value | Block | Region> {
  protected override printOne(thing: unknown): void {
    if (thing instanceof Value) this.lease.core.labPrinterValue(thing, false);
    else if (thing instanceof Block) this.lease.core.labPrinterSuccessor(thing);
    else if (thing instanceof Region) this.printRegion(thing);
    else super.printOne(thing);
  }

  printNewline(): void {
    this.lease.core.labPrinterNewline();
  }

  /** Prints `%name: type`. */
  printRegionArgument(argument: Value): void {
    this.lease.core.labPrinterValue(argument, true);
  }

  printRegion(region: Region, options: PrintRegionOptions = {}): void {
    expectOptions(options, ["printEntryBlockArgs", "printBlockTerminators"], "printRegion");
    const { printEntryBlockArgs = true, printBlockTerminators = true } = options;
    this.lease.core.labPrinterRegion(region, printEntryBlockArgs, printBlockTerminators);
  }

  /** Prints a space and the op's attributes, if it has any but those to `elide`. */
  printOptionalAttrDict(options: { elide?: readonly string[]; withKeyword?: boolean } = {}): void {
    expectOptions(options, ["elide", "withKeyword"], "printOptionalAttrDict");
    this.lease.core.labPrinterAttrDict(options.elide ?? [], options.withKeyword ?? false);
  }

  /** Prints all of an op that is written like `func.func`. */
  printFunctionOp(): void {
    this.lease.core.labPrinterFunctionOp();
  }
}
