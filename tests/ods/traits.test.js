// What the declaration alone tells upstream's passes.

import { Module } from "mlir-lab";
import { expect, test } from "vitest";
import { findOp } from "../support/contexts.js";
import { afterPasses, contextWith, errorOf } from "./support.js";

const unary =
  'let arguments = (ins I32:$x); let results = (outs I32:$y); let assemblyFormat = "$x attr-dict";';
const body = `
  def Pur : O<"pure", [Pure]> { ${unary} }
  def Risky : O<"risky", [NoMemoryEffect]> { ${unary} }
  def Read : O<"read", [MemoryEffects<[MemRead]>]> { ${unary} }
  def Write : O<"write"> { let arguments = (ins Arg<I32, "", [MemWrite]>:$x); let assemblyFormat = "$x attr-dict"; }
  def Not : O<"not", [Pure, Involution, SameOperandsAndResultType]> { ${unary} }
  def Abs : O<"abs", [Pure, Idempotent, SameOperandsAndResultType]> { ${unary} }
  def Num : O<"num", [Pure, ConstantLike]> {
    let arguments = (ins I32Attr:$value); let results = (outs I32); let assemblyFormat = "$value attr-dict";
  }
  def Add : O<"add", [Pure, Commutative]> {
    let arguments = (ins I32:$a, I32:$b); let results = (outs I32); let assemblyFormat = "$a \`,\` $b attr-dict";
  }
  def End : O<"end", [Pure, Terminator, ParentOneOf<["Loop", "Space"]>]>;
  def Loop : O<"loop", [RecursiveMemoryEffects, SingleBlockImplicitTerminator<"End">, DeclareOpInterfaceMethods<LoopLikeOpInterface>]> {
    let regions = (region SizedRegion<1>:$body); let assemblyFormat = "$body attr-dict";
  }
  def Space : O<"space", [IsolatedFromAbove, SymbolTable, SingleBlock, NoTerminator]> {
    let regions = (region AnyRegion:$body); let assemblyFormat = "$body attr-dict";
  }
  def Global : O<"global", [Symbol, HasParent<"::mlir::ModuleOp">]> {
    let arguments = (ins SymbolNameAttr:$sym_name); let assemblyFormat = "$sym_name attr-dict";
  }
  def Use : O<"use"> { let arguments = (ins FlatSymbolRefAttr:$name); let assemblyFormat = "$name attr-dict"; }`;

const inFunction = (ops) => `func.func @f(%x: i32) {\n${ops}\nreturn }`;
const opsIn = (text) =>
  text
    .match(/d\.\w+.*|\}/g)
    .slice(0, -2)
    .join("; ");

test.each([
  [
    "cse",
    "%0 = d.pure %x %1 = d.pure %x d.write %0 d.write %1",
    "d.pure %arg0; d.write %0; d.write %0",
  ],
  [
    "cse",
    "%0 = d.read %x d.write %0 %1 = d.read %x d.write %1",
    "d.read %arg0; d.write %0; d.read %arg0; d.write %1",
  ],
  ["canonicalize", "%0 = d.read %x %1 = d.pure %x d.write %x", "d.write %arg0"],
  ["canonicalize", "%0 = d.not %x %1 = d.not %0 d.write %1", "d.write %arg0"],
  ["canonicalize", "%0 = d.abs %x %1 = d.abs %0 d.write %1", "d.abs %arg0; d.write %0"],
  [
    "canonicalize",
    "%0 = d.num 1 %1 = d.add %0, %x %2 = d.num 1 d.write %1 d.write %2",
    "d.num 1; d.add %arg0, %0; d.write %1; d.write %0",
  ],
  ["canonicalize", "d.loop { %0 = d.pure %x } d.write %x", "d.write %arg0"],
  [
    "loop-invariant-code-motion",
    "d.loop { %0 = d.pure %x %1 = d.risky %0 d.write %1 }",
    "d.pure %arg0; d.loop {; d.risky %0; d.write %1; }",
  ],
])("%s on %s", async (pass, ops, expected) => {
  const { ctx, warnings } = await contextWith(body);
  expect(opsIn(afterPasses(ctx, inFunction(ops), pass))).toBe(expected);
  expect(warnings).toEqual([]);
});

test("symbol-dce removes a private symbol that nothing uses", async () => {
  const { ctx } = await contextWith(body);
  const ir = ["a", "b"].map((name) => `d.global @${name} {sym_visibility = "private"}`).join("\n");
  expect(
    afterPasses(ctx, `${ir}\nd.global @c\nd.use @b`, "symbol-dce").match(/global @\w/g),
  ).toEqual(["global @b", "global @c"]);
});

test.each([
  ['"d.end"() : () -> ()', "'d.end' op expects parent op to be one of 'd.loop, d.space'"],
  ["d.space { d.global @a }", "'d.global' op expects parent op 'builtin.module'"],
  ["d.space { func.func private @a() func.func private @a() }", "redefinition of symbol named 'a'"],
  [
    '%0 = d.num 1 "d.space"() ({ d.write %0 }) : () -> ()',
    "'d.write' op using value defined outside the region",
  ],
])("%s is refused", async (ir, message) => {
  const { ctx } = await contextWith(body);
  expect(errorOf(() => Module.parse(ctx, ir)).message).toBe(message);
});

test("hasTrait knows the user's traits and interfaces too", async () => {
  const more = `def Cost : OpInterface<"CostInterface">; def Mine : NativeOpTrait<"Mine">; def A : O<"a", [Cost, Mine]>;`;
  const { ctx } = await contextWith(body + more);
  const module = Module.parse(ctx, '%0 = d.num 1 "d.a"() : () -> ()');
  const names = ["Pure", "ConstantLike", "Cost", "CostInterface", "Mine"];
  const traitsOf = (op) => names.filter((name) => op.hasTrait(name));
  expect([findOp(module, "d.num"), findOp(module, "d.a"), module.operation].map(traitsOf)).toEqual([
    names.slice(0, 2),
    names.slice(2),
    [],
  ]);
});
