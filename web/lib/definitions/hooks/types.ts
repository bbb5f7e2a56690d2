// What a script gives in place of a dialect's C++.

import type { Attribute } from "../../ir/attribute.ts";
import type { AttributeLike } from "../../ir/attribute-builders.ts";
import type { Block } from "../../ir/block.ts";
import type { Builder } from "../../ir/builder.ts";
import type { DynamicAttr, DynamicType } from "../../ir/dynamic.ts";
import type { Location } from "../../ir/location.ts";
import type { Module } from "../../ir/module.ts";
import type { Operation } from "../../ir/operation.ts";
import type { Region } from "../../ir/region.ts";
import type { Type, TypeLike } from "../../ir/type.ts";
import type { Value, ValueLike } from "../../ir/value.ts";
import type {
  ConditionallySpeculatableMethods,
  InferTypeOpMethods,
  MemoryEffectOpMethods,
} from "../mlir-interfaces.ts";
import type { AsmParser, OpAsmParser, Parsed } from "./parser.ts";
import type { AsmPrinter, OpAsmPrinter } from "./printer.ts";

// biome-ignore lint/suspicious/noExplicitAny: the names and kinds come from a `.td` file
type Declared = any;

/** An op, with an accessor for each name that its definition declares. */
export type DeclaredOp = Operation & Record<string, Declared>;

/** Nothing or `true` if all is well; otherwise `false`, or what is wrong. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function without `return` must fit
export type Verdict = boolean | string | void;

export type FoldResult = Attribute | Value;

/**
 * An integer is a bigint, an `i1` a boolean and a float a number. Whatever has parts is an array,
 * in which null is uninitialised or poison. A hook may also give a number for an integer.
 */
export type RuntimeValue = bigint | number | boolean | null | RuntimeValue[];

/** What an `evaluate` hook may do to the running program. */
export interface Evaluation {
  print(text: string): void;
  /** Ends the program: the op is undefined for these operands. */
  trap(reason: string): never;
  /** Returns the operands of the region's terminator. */
  runRegion(index: number, args?: readonly RuntimeValue[]): Declared[];
}

/** A pipeline, or a function that changes the module that it is given. */
export type Lowering = string | ((module: Module) => void);

/** What the parser of an op has read. */
export interface ParsedOp {
  operands?: readonly Parsed<"operand">[];
  operandTypes?: readonly TypeLike[];
  results?: readonly TypeLike[];
  attributes?: Readonly<Record<string, AttributeLike | undefined>>;
  /** `null` gives an empty region. */
  regions?: readonly (Parsed<"region"> | null)[];
  successors?: readonly Parsed<"successor">[];
}

/** The patterns layer declares what may stand here: a pattern function, a PDLModule or a set. */
// biome-ignore lint/suspicious/noEmptyInterface: that declaration merges into it
export interface CanonicalizationKinds {}

export type Canonicalization = CanonicalizationKinds[keyof CanonicalizationKinds];

export interface OpHooks
  extends Partial<MemoryEffectOpMethods & ConditionallySpeculatableMethods & InferTypeOpMethods> {
  /** As in ODS, as in `["Pure", 'HasParent<"toy.func">']`. They join those that the op has. */
  traits?: readonly string[];
  assemblyFormat?: string;
  verify?(op: DeclaredOp): Verdict;
  /** Runs once the ops inside have been verified. */
  verifyRegions?(op: DeclaredOp): Verdict;
  /** `constants` has the value of each operand that is a constant. Return nothing to leave the op. */
  fold?(
    op: DeclaredOp,
    constants: readonly (Attribute | undefined)[],
  ): FoldResult | readonly FoldResult[] | null | undefined | false;
  canonicalize?: Canonicalization | readonly Canonicalization[];
  parse?(parser: OpAsmParser): ParsedOp;
  /** Prints what follows the op's name. */
  print?(op: DeclaredOp, printer: OpAsmPrinter): void;

  areCastCompatible?(inputs: readonly Type[], outputs: readonly Type[]): boolean;
  verifySymbolUses?(op: DeclaredOp): Verdict;
  /** These two return the name of a group of operands. */
  getArgOperands?(op: DeclaredOp): string;
  getSuccessorOperands?(op: DeclaredOp, successor: number): string;
  getSuccessorForOperands?(
    op: DeclaredOp,
    constants: readonly (Attribute | undefined)[],
  ): Block | null | undefined;
  getAsmResultNames?(op: DeclaredOp, setName: (value: Value, name: string) => void): void;
  getAsmBlockArgumentNames?(
    op: DeclaredOp,
    region: Region,
    setName: (value: Value, name: string) => void,
  ): void;
  /** These three are asked once. */
  getDefaultDialect?(): string;
  getRegionKind?(region: number): "graph" | "ssacfg";
  getLoopRegions?(): readonly string[];

  /**
   * Does the op's work on `buffers`: its operands, with a memref for each tensor. Returns what
   * stands for each result. The next three tell the analysis what it does to a tensor operand.
   */
  bufferize?(
    op: DeclaredOp,
    buffers: readonly Value[],
    builder: Builder,
  ): ValueLike | readonly ValueLike[] | undefined;
  /** Default: true. */
  bufferizesToMemoryRead?(op: DeclaredOp, operand: number): boolean;
  /** Default: whether a result shares the operand's buffer. */
  bufferizesToMemoryWrite?(op: DeclaredOp, operand: number): boolean;
  /** The results that share the operand's buffer. Default: none. */
  getAliasingValues?(op: DeclaredOp, operand: number): readonly Value[];

  /**
   * What the op computes when a program runs: its result, or an array of several. A change to an
   * operand that is a memref is stored.
   */
  evaluate?(op: DeclaredOp, operands: Declared[], evaluation: Evaluation): unknown;

  /** A method of any other interface that the op declares. It becomes a method of the op. */
  [method: string]: unknown;
}

export interface KindHooks<Instance> {
  verify?(instance: Instance & Record<string, Declared>): Verdict;
  /** Reads what follows the name, and returns the parameters. */
  parse?(parser: AsmParser): readonly unknown[];
  print?(instance: Instance & Record<string, Declared>, printer: AsmPrinter): void;
  /** For one that ODS does not define: its class in constraints. Default: as in `StructType`. */
  cppClass?: string;
  [method: string]: unknown;
}

export interface TypeHooks extends KindHooks<DynamicType> {
  /** The type that holds its values when a program runs, such as "i64" or "tensor<?xi32>". */
  representation?(type: DynamicType & Record<string, Declared>): TypeLike;
}

export type AttrHooks = KindHooks<DynamicAttr>;

/** Everything is legal unless one of these says no. */
export interface InlinerHooks {
  isLegalToInline?(op: DeclaredOp): boolean;
  isLegalToInlineCall?(call: DeclaredOp, callee: DeclaredOp): boolean;
  /** Whether a body may go into a region of `op`. */
  isLegalToInlineInto?(op: DeclaredOp): boolean;
  /** Creates one op that turns `input` into a value of `type`. */
  materializeCallConversion?(
    builder: Builder,
    input: Value,
    type: Type,
    loc: Location,
  ): ValueLike | null | undefined;
}

/** The two halves of `custom<Name>(...)` in a format. */
export interface CustomDirective {
  /** Gets each `ref` and string. Returns one entry for each other argument, or nothing. */
  parse(parser: OpAsmParser, ...known: Declared[]): readonly unknown[] | null | undefined;
  /** Gets every argument; in the format of an op, after the op. */
  print(printer: OpAsmPrinter, ...args: Declared[]): void;
}

export interface DialectHooks {
  /** Creates one `ConstantLike` op for what a fold gave; or returns nothing. */
  materializeConstant?(
    builder: Builder,
    value: Attribute,
    type: Type,
    loc: Location,
  ): ValueLike | null | undefined;
  inliner?: boolean | InlinerHooks;
  canonicalize?: Canonicalization | readonly Canonicalization[];
  /** Verifies the attribute `name`, which is of this dialect, on any op. */
  verifyOperationAttribute?(op: DeclaredOp, name: string): Verdict;
  /** Gives ops that have no `evaluate` hook their meaning, when a program is run or checked. */
  lowering?: Lowering;
  custom?: Readonly<Record<string, CustomDirective>>;
  /** Predicates, transformers and default values that are C++, by the names in the note. */
  functions?: Readonly<Record<string, (subject: Declared) => unknown>>;
}
