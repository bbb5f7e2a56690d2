// Random calls of the library's IR classes. Members are found by reflection, and an argument is
// chosen by the name of its parameter, so that a new method is covered as soon as it exists.

import * as ir from "mlir-lab";
import * as llvm from "mlir-lab/dialects/llvm";

const roots = [
  ir.Operation,
  ir.Region,
  ir.Block,
  ir.Value,
  ir.Type,
  ir.Attribute,
  ir.Location,
  ir.AffineExpr,
  ir.AffineMap,
  ir.IntegerSet,
  ir.Module,
  ir.SymbolTable,
  ir.AttributeMap,
  ir.Builder,
];
const isOurs = (Class) => roots.some((Root) => Class === Root || Class?.prototype instanceof Root);
const classes = [
  ...Object.values(ir),
  llvm.StructType,
  llvm.ArrayType,
  llvm.PointerType,
  llvm.FunctionType,
  llvm.VoidType,
].filter(isOurs);

/** What the declaration files hide. */
const internal = new Set([
  "constructor",
  "prototype",
  "length",
  "keyword",
  "dynamic",
  "core",
  "referenceKind",
  "parseAs",
  "adopt",
  "lend",
  "lendForConversion",
  "closeAfter",
  "combine",
  "withResults",
  "insertionPoint",
  "copy",
]);

function membersOf(Class, isStatic) {
  const descriptors = Object.getOwnPropertyDescriptors(isStatic ? Class : Class.prototype);
  return Object.entries(descriptors).flatMap(([key, { value, get, set }]) =>
    [value, get, set]
      .filter((run) => typeof run === "function" && !internal.has(key))
      .map((run) => ({
        name: `${Class.name}${isStatic ? "." : "#"}${key}${run === set ? "=" : ""}`,
        Class,
        isStatic,
        run,
        parameters: /\(([^)]*)/.exec(String(run))[1].match(/(?<=^|, )\w+/g) ?? [],
      })),
  );
}

const queries = [
  ir.matchConstant,
  ir.isMemoryEffectFree,
  ir.isSpeculatable,
  ir.wouldOpBeTriviallyDead,
];

export const members = [
  ...classes.flatMap((Class) => [...membersOf(Class, true), ...membersOf(Class, false)]),
  ...queries.map((run) => ({
    name: run.name,
    Class: ir.Operation,
    isStatic: true,
    run,
    parameters: ["op"],
  })),
];

const typeTexts = [
  "i1",
  "i0",
  "i32",
  "ui7",
  "i100",
  "index",
  "f16",
  "f32",
  "f80",
  "none",
  "complex<f32>",
  "tuple<>",
  "() -> i32",
  "vector<2xi1>",
  "vector<[2]xf32>",
  "tensor<2xi32>",
  "tensor<f32>",
  "tensor<0xi8>",
  "tensor<2xi0>",
  "tensor<1xcomplex<i1>>",
  "tensor<?xf32>",
  "tensor<*xf32>",
  "tensor<2x!t.text>",
  "memref<2xf32>",
  "memref<*xf32>",
  "!t.text",
  "!llvm.ptr",
  "!llvm.void",
  "!llvm.array<2 x i8>",
  "!llvm.func<i8 ()>",
  "!llvm.struct<(i8)>",
  '!llvm.struct<"a", opaque>',
];
const attributeTexts = [
  "1",
  "true",
  "-1 : i100",
  "1.5",
  '"a"',
  "unit",
  "i32",
  "(i32) -> i32",
  "@f",
  "@f::@g",
  "[]",
  "{a}",
  "array<i32: 1, 0, 1>",
  "array<i64: 2>",
  "array<i1>",
  "array<f16: 1.0>",
  "dense<1> : tensor<2xi32>",
  "dense<[1.0, 2.0]> : vector<2xf16>",
  'dense<"a"> : tensor<2x!t.text>',
  "dense_resource<r> : tensor<1xi8>",
  "affine_map<(i)[n] -> (i + n, 2)>",
  "affine_set<(i) : (i >= 0)>",
  "strided<[2]>",
  "#t.level",
  "loc(unknown)",
  "#arith.overflow<nsw>",
  "#dlti.dl_spec<#dlti.dl_entry<i8, dense<0> : vector<1xi64>>>",
];
const opNames = [
  "arith.addi",
  "arith.constant",
  "arith.cmpi",
  "func.func",
  "func.call",
  "func.return",
  "scf.for",
  "scf.if",
  "scf.yield",
  "cf.br",
  "cf.cond_br",
  "builtin.module",
  "tensor.empty",
  "memref.alloc",
  "affine.apply",
  "t.op",
];
const names = [
  "f",
  "g",
  "a",
  "t",
  "",
  "é",
  "sym_name",
  "function_type",
  "value",
  "callee",
  "predicate",
  "map",
  "operandSegmentSizes",
  "dlti.dl_spec",
];
const junk = [
  undefined,
  null,
  NaN,
  -1,
  0.5,
  2 ** 40,
  5n,
  true,
  "",
  "?",
  {},
  [],
  [null],
  new Uint8Array(3),
  () => {},
  Symbol.iterator,
];

export const moduleText = `func.func private @g(i32) -> i32
func.func @f(%x: i32, %c: i1, %n: index) -> i32 {
  %k = arith.constant 0 : i32
  %dead = arith.muli %x, %x : i32
  %e = tensor.empty(%n) : tensor<?xf32>
  %d = tensor.dim %e, %n : tensor<?xf32>
  %a = affine.apply affine_map<(i) -> (i + 1)>(%d)
  %sum = scf.for %i = %a to %n step %n iter_args(%s = %k) -> i32 {
    %t = func.call @g(%s) : (i32) -> i32
    %u = arith.addi %t, %k : i32
    scf.yield %u : i32
  }
  cf.cond_br %c, ^a(%sum : i32), ^b
^a(%y: i32):
  return %y : i32
^b:
  "t.op"(%x) ({ "t.end"() : () -> () }) : (i32) -> ()
  cf.br ^a(%x : i32)
}`;

/** All that calls have returned so far, and the choice of arguments from it. */
export class Caller {
  known = new Set();

  /** `below(n)` gives a random whole number under `n`. `foreign` are objects of another context. */
  constructor(ctx, below, foreign = []) {
    Object.assign(this, { ctx, below, foreign });
    this.keep(typeTexts.map((text) => ir.Type.parse(ctx, text)));
    this.keep(attributeTexts.map((text) => ir.Attribute.parse(ctx, text)));
    this.keep([
      ir.Location.unknown(ctx),
      ir.IntegerSet.getEmpty(ctx, 1, 1),
      ir.AffineMap.getIdentity(ctx, 2),
    ]);
    this.keep([ir.AffineExpr.getDim(ctx, 0), ir.AffineExpr.getSymbol(ctx, 0)]);
  }

  keep(result) {
    if (Array.isArray(result)) for (const element of result) this.keep(element);
    else if (roots.some((Root) => result instanceof Root)) this.known.add(result);
  }

  pick = (list) => list[this.below(list.length)];
  some = (make) => Array.from({ length: this.below(4) }, make);

  /** Mostly one that is still valid, or most calls would fail in the same way. */
  instanceOf(Class) {
    const all = [...this.known].filter((object) => object instanceof Class);
    const valid = all.filter((object) => (object.operation ?? object).isValid !== false);
    return this.pick(this.below(10) > 0 && valid.length > 0 ? valid : all);
  }

  options() {
    const { pick, some } = this;
    const choices = {
      loc: () => this.instanceOf(ir.Location),
      [pick(["packed", "wrap", "generic", "debugInfo", "localScope", "valueUsers"])]: () => true,
      [pick(["encoding", "layout", "memorySpace", "metadata"])]: () =>
        this.instanceOf(ir.Attribute),
    };
    const [key, make] = pick(Object.entries(choices));
    return some().length > 1 ? {} : { [key]: make() };
  }

  recipe() {
    const { below, pick, some } = this;
    return {
      operands: some(() => this.instanceOf(ir.Value)),
      results: below(3) === 0 ? undefined : some(() => pick(typeTexts)),
      attributes: Object.fromEntries(
        some(() => [pick(names), this.instanceOf(ir.Attribute)]).slice(1),
      ),
      successors: some(() => this.instanceOf(ir.Block)).slice(2),
      regions: pick([0, 0, 1, 2]),
    };
  }

  argument(parameter, member) {
    const { below, pick, some } = this;
    const of = (Class) => () => this.instanceOf(Class);
    const pairOf = (Class) => () => [this.instanceOf(Class), this.instanceOf(Class)];
    const type = () => (below(4) > 0 ? this.instanceOf(ir.Type) : pick(typeTexts));
    const number = () => pick([0, 1, 1, 2, 3, -1, ir.ShapedType.dynamic]);
    const small = () => below(3);
    const element = () => pick([0, 1, 1, 300, 1.5, 2n ** 70n, true, "a"]);
    const expr = () => (below(2) ? this.instanceOf(ir.AffineExpr) : number());
    // The first rule that matches "Class#member(parameter)" decides.
    const rules = [
      [/\(context/, () => this.ctx],
      [/#create\(name/, () => pick(opNames)],
      [/#create\(options/, () => this.recipe()],
      [/#hasTrait/, () => pick(["Pure", "NoMemoryEffect", "Terminator", "LinalgOp", "Pur"])],
      [/#replaceTypes/, () => new Map(some(() => [type(), type()]))],
      [/\(mapping/, () => new Map(some(pick([ir.Value, ir.Block].map(pairOf))))],
      [/#walk/, () => (op) => this.keep(op)],
      [/\(options/, () => this.options()],
      [/^Module.*\(source/, () => moduleText],
      [/\(text/, () => pick([...typeTexts, ...attributeTexts, "(i) -> (i)", "(i) : (i == 0)"])],
      [/\((visit|modify)/, () => (op) => this.keep(op)],
      [
        /\((\w*[nN]ame|path|data|message|dialectNamespace|reason)\)|^StringAttr.*\(value/,
        () => pick(names),
      ],
      [/\(visibility/, () => pick(["public", "private", "nested"])],
      [/\((type|\w+Type)\)|^TypeAttr/, type],
      [/\((\w*[tT]ypes|fields|inputs)|^FunctionType.*\(results/, () => some(type)],
      [/\((shape|strides)/, () => some(number)],
      [/\((permutation|positions)/, () => some(small)],
      [
        /\((index|dim|position|width|line|column|rank|offset|n[A-Z]|numElements|addressSpace)/,
        small,
      ],
      [/\(eqFlags/, () => some(() => below(2) > 0)],
      [/\((results|\w*[eE]xprs)/, () => some(expr)],
      [/^Affine.*\((other|expr|replacement)/, expr],
      [/\(maps/, () => some(of(ir.AffineMap))],
      [/\(map/, of(ir.AffineMap)],
      [/\(set/, of(ir.IntegerSet)],
      [/\(attribute/, of(ir.Attribute)],
      [/\(elements/, () => some(of(ir.Attribute))],
      [/\(entries/, () => some(() => [pick(names), this.instanceOf(ir.Attribute)])],
      [/\((locations|frames)/, () => some(of(ir.Location))],
      [/\((location|child|callee)/, of(ir.Location)],
      [
        /(Attr|Affine\w+)\.\w+\(values/,
        () => (below(4) ? some(element) : Int32Array.from(some(small))),
      ],
      [/(Attr|Affine\w+)\.\w+\(value/, element],
      [/\((values|replacement)/, () => some(of(ir.Value))],
      [/\((value|from|to)\)|^Value#replace.*\(other/, of(ir.Value)],
      [/\((block|destination)/, of(ir.Block)],
      [/\(region/, of(ir.Region)],
      [/\(builder/, of(ir.Builder)],
      [/./, of(ir.Operation)],
    ];
    if (below(20) === 0) return pick([pick(junk), pick(this.foreign), pick([...this.known])]);
    return rules.find(([pattern]) => pattern.test(`${member.name}(${parameter})`))[1]();
  }

  /** Calls a member, if there is something to call it on, and returns whether it was called. */
  call(member) {
    const { Class, isStatic, run, parameters } = member;
    const subclasses = classes.filter(
      (other) => other === Class || other.prototype instanceof Class,
    );
    const receiver = isStatic ? this.pick(subclasses) : this.instanceOf(Class);
    if (!receiver) return false;
    this.keep(
      run.apply(
        receiver,
        parameters.map((parameter) => this.argument(parameter, member)),
      ),
    );
    return true;
  }
}
