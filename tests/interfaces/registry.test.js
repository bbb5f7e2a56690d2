import {
  Attribute,
  Builder,
  Context,
  DataLayoutTypeInterface,
  DialectRegistry,
  defineInterface,
  InferTypeOpInterface,
  IntegerType,
  MemoryEffectOpInterface,
  Module,
  PDLModule,
  Type,
} from "mlir-lab";
import { describe, expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";
import { deadNeg, expectUsable, failureOf, pure, toy, toyContext } from "./toy.js";

const Sized = defineInterface("Sized", {
  twice(self) {
    return 2 * this.size(self);
  },
  unit: () => "bits",
});
const byWidth = { size: (type) => type.width };
const sized = (name, model = byWidth) => new DialectRegistry().addTypeInterface(name, Sized, model);

describe("a user's interface", () => {
  test("tells a type from an attribute of the same name", async () => {
    const registry = sized("builtin.integer");
    registry.addAttrInterface("builtin.integer", Sized, { size: () => 42 });
    const { ctx } = await testContext({ registry });
    expect(Sized.of(IntegerType.getSignless(ctx, 16)).twice()).toBe(32);
    expect(Sized.of(Attribute.parse(ctx, "7 : i8")).twice()).toBe(84);
    expect(Sized.of(Type.parse(ctx, "f32"))).toBeNull();
    expect(Sized.of(Attribute.parse(ctx, "unit"))).toBeNull();
  });

  test("passes further arguments on, and lets a model override or call a default", async () => {
    const registry = new DialectRegistry().addOpInterface("builtin.module", Sized, {
      size: (op, extra = 0) => op.regions.length + extra,
      unit: () => "regions",
      describe(op) {
        return `${this.twice(op)} ${this.unit()}`;
      },
    });
    const { ctx } = await testContext({ registry });
    const view = Sized.of(Module.create(ctx).operation);
    expect([view.size(10), view.describe(), view.missing]).toEqual([11, "2 regions", undefined]);
  });

  test("has static methods, its defaults among them", async () => {
    const registry = sized("builtin.integer", { ...byWidth, widest: (a, b) => Math.max(a, b) });
    const { ctx } = await testContext({ registry });
    const model = Sized.modelFor(ctx, "type", "builtin.integer");
    expect([model.widest(3, 9), model.unit()]).toEqual([9, "bits"]);
    expect(Sized.modelFor(ctx, "attr", "builtin.integer")).toBeNull();
    expect(() => Sized.modelFor(ctx, "types", "builtin.integer")).toThrow(RangeError);
  });

  test("takes an instance of a class, private fields and all", async () => {
    class Scaled {
      #factor = 3;
      size(type) {
        return this.#factor * type.width;
      }
    }
    const { ctx } = await testContext({ registry: sized("builtin.integer", new Scaled()) });
    expect(Sized.of(Type.parse(ctx, "i8")).twice()).toBe(48);
  });

  test("is not mistaken for another of the same name", async () => {
    const { ctx } = await testContext({ registry: sized("builtin.integer") });
    expect(defineInterface("Sized").of(Type.parse(ctx, "i8"))).toBeNull();
  });
});

describe("attaching", () => {
  test("waits until a bundled dialect loads", async () => {
    const { ctx } = await testContext({ registry: sized("llvm.ptr", { size: () => 64 }) });
    expect(ctx.loadedDialectNames).toEqual(["builtin"]);
    expect(Sized.modelFor(ctx, "type", "llvm.ptr")).toBeNull();
    expect(Sized.of(Type.parse(ctx, "!llvm.ptr")).twice()).toBe(128);
  });

  test("happens when a dialect loads as another's dependency", async () => {
    const registry = new DialectRegistry().addOpInterface("arith.addi", Sized, { size: () => 1 });
    const { ctx } = await testContext({ registry });
    ctx.loadDialect("scf");
    expect(Sized.modelFor(ctx, "op", "arith.addi").size()).toBe(1);
  });

  test("happens at once if the dialect is loaded, and reaches what exists", async () => {
    const { ctx } = await testContext();
    const pointer = Type.parse(ctx, "!llvm.ptr");
    expect(Sized.of(pointer)).toBeNull();
    ctx.appendDialectRegistry(sized("llvm.ptr", { size: () => 64 }));
    expect(Sized.of(pointer).size()).toBe(64);
  });

  test("waits for a dialect that loadIRDL defines later", async () => {
    const { ctx } = await testContext({ registry: sized("toy.token", { size: () => 5 }) });
    ctx.loadIRDL(toy);
    expect(Sized.of(Type.parse(ctx, "!toy.token")).twice()).toBe(10);
  });

  test("ignores repeats, in one registry or across them", async () => {
    const registry = sized("builtin.integer").addIRDL(toy).addIRDL(toy);
    registry.addTypeInterface("builtin.integer", Sized, { size: () => -1 });
    const { ctx, warnings } = await testContext({ registry });
    ctx.appendDialectRegistry(registry);
    ctx.appendDialectRegistry(sized("builtin.integer", { size: () => -2 }).addIRDL(toy));
    expect(Sized.of(Type.parse(ctx, "i8")).size()).toBe(8);
    expect(warnings).toEqual([]);
  });

  test("takes what a registry holds when it is appended", async () => {
    const registry = new DialectRegistry();
    const { ctx } = await testContext({ registry });
    registry.addTypeInterface("builtin.integer", Sized, byWidth);
    expect(Sized.of(Type.parse(ctx, "i8"))).toBeNull();
    ctx.appendDialectRegistry(registry);
    expect(Sized.of(Type.parse(ctx, "i8")).size()).toBe(8);
  });

  test("reaches only the contexts that were given the registry", async () => {
    const registry = sized("builtin.integer").addIRDL(toy);
    const [first, second, other] = await Promise.all(
      [{ registry }, { registry }, {}].map(async (options) => (await testContext(options)).ctx),
    );
    first.loadDialect("toy");
    first.dispose();
    expect(second.loadedDialectNames).not.toContain("toy");
    expect(Sized.of(Type.parse(second, "i8")).size()).toBe(8);
    expect(Sized.of(Type.parse(other, "i8"))).toBeNull();
    expect(other.dialectNames).not.toContain("toy");
  });

  test("gives an unregistered op no model", async () => {
    const registry = new DialectRegistry().addOpInterface("toy.neg", MemoryEffectOpInterface, pure);
    const { ctx } = await testContext({ registry, allowUnregisteredDialects: true });
    expect(MemoryEffectOpInterface.of(findOp(Module.parse(ctx, deadNeg), "toy.neg"))).toBeNull();
  });

  test("throws for a name that a loaded dialect lacks, and warns if it loads later", async () => {
    await expect(Context.create({ registry: sized("builtin.intger") })).rejects.toThrow(
      "dialect 'builtin' has no type 'builtin.intger'",
    );
    const { ctx, warnings } = await toyContext((r) => r.addOpInterface("toy.nag", Sized, {}));
    Type.parse(ctx, "!toy.token");
    expect(warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/Sized model.*no op 'toy.nag'; did you mean 'toy.neg'/),
    ]);
  });

  test("keeps an implementation of MLIR's own, and says so", async () => {
    const { ctx, warnings } = await toyContext((registry) =>
      registry.addOpInterface("memref.alloc", MemoryEffectOpInterface, pure),
    );
    const alloc = findOp(Module.parse(ctx, "%0 = memref.alloc() : memref<f32>"), "memref.alloc");
    expect(MemoryEffectOpInterface.of(alloc).getEffects()).toEqual([
      { kind: "allocate", value: alloc.results[0] },
    ]);
    expect(warnings[0].message).toMatch(/already implements MemoryEffectOpInterface/);
  });

  test("keeps 512 inference models apart, and refuses one more", async () => {
    const widths = Array.from({ length: 513 }, (_, index) => index + 1);
    const ops = widths.map((n) => `irdl.operation @i${n} { %t = irdl.any irdl.results(%t) }`);
    const registry = new DialectRegistry().addIRDL(`irdl.dialect @many { ${ops.join("\n")} }`);
    for (const n of widths) {
      registry.addOpInterface(`many.i${n}`, InferTypeOpInterface, {
        inferReturnTypes: () => [`i${n}`],
      });
    }
    const { ctx } = await testContext();
    expect(() => ctx.appendDialectRegistry(registry)).toThrow(/at most 512/);
    const b = Builder.atEnd(Module.create(ctx).body);
    const attached = widths.slice(0, 512);
    expect(attached.map((n) => b.create(`many.i${n}`).results[0].type.width)).toEqual(attached);
  });

  test.each([
    ["a name with its sigil", (r) => r.addTypeInterface("!toy.box", Sized, {}), RangeError],
    ["a name with no dialect", (r) => r.addTypeInterface("i32", Sized, {}), RangeError],
    ["a string for the interface", (r) => r.addOpInterface("a.b", "Sized", {}), TypeError],
    ["a function for the model", (r) => r.addOpInterface("a.b", Sized, () => 1), TypeError],
    ["a missing method", (r) => r.addOpInterface("a.b", MemoryEffectOpInterface, {}), /getEffects/],
    ["the wrong kind", (r) => r.addOpInterface("a.b", DataLayoutTypeInterface, {}), /addTypeInt/],
    ["IRDL that is no text", (r) => r.addIRDL(7), TypeError],
  ])("a registry refuses %s", (_, add, expected) => {
    expect(() => add(new DialectRegistry())).toThrow(expected);
  });
});

describe("IRDL in a registry", () => {
  const erasure = "Pattern => erase op<toy.neg>;";

  test.each([
    ["loadDialect", (ctx) => ctx.loadDialect("toy")],
    ["an op in text", (ctx) => Module.parse(ctx, deadNeg)],
    ["a type", (ctx) => Type.parse(ctx, "!toy.box<i8>")],
    ["an attribute", (ctx) => Attribute.parse(ctx, "#toy.rank<2>")],
    ["a builder", (ctx) => Builder.atEnd(Module.create(ctx).body).create("toy.neg")],
    ["a pattern", (ctx) => PDLModule.parsePDLL(ctx, erasure).freeze()],
    ["isRegisteredOperation", (ctx) => ctx.isRegisteredOperation("toy.neg")],
    ["loadAllAvailableDialects", (ctx) => ctx.loadAllAvailableDialects()],
    [
      "another dialect's constraint",
      (ctx) => ctx.loadIRDL(`irdl.dialect @d { irdl.type @t { %0 = irdl.base "!toy.box" } }`),
    ],
  ])("loads on first use by %s", async (_, use) => {
    const { ctx } = await toyContext((r) => r.addOpInterface("toy.neg", Sized, { size: () => 1 }));
    expect(ctx.dialectNames).toContain("toy");
    expect(ctx.loadedDialectNames).not.toContain("toy");
    expect(Sized.modelFor(ctx, "op", "toy.neg")).toBeNull();
    use(ctx);
    expect(ctx.dialectNames.filter((name) => name === "toy")).toHaveLength(1);
    expect(Sized.modelFor(ctx, "op", "toy.neg").twice()).toBe(2);
  });

  test("loads on first use by bytecode", async () => {
    const [writer, reader] = [await toyContext(), await toyContext()];
    const bytes = Module.parse(writer.ctx, deadNeg).operation.toBytecode();
    expect(Module.parse(reader.ctx, bytes).toString()).toContain("toy.neg");
    expect(reader.ctx.loadedDialectNames).toContain("toy");
  });

  test("its constraints hold from the first op on", async () => {
    const registry = new DialectRegistry().addIRDL(toy);
    const { ctx } = await testContext({ registry, allowUnregisteredDialects: true });
    expect(() => Module.parse(ctx, `"toy.neg"() : () -> ()`)).toThrow(/exactly 1 operands/);
  });

  test("the dialects of one text load together", async () => {
    const pair = `irdl.dialect @a { irdl.type @t }
      irdl.dialect @b { irdl.operation @make { %t = irdl.base @a::@t irdl.results(%t) } }`;
    const { ctx } = await testContext({ registry: new DialectRegistry().addIRDL(pair) });
    expect(Module.parse(ctx, `%0 = "b.make"() : () -> !a.t`).toString()).toContain("!a.t");
    expect(() => Module.parse(ctx, `%0 = "b.make"() : () -> i1`)).toThrow(/expected base type/);
  });

  test("a mistake is reported when the registry is appended, at its place", async () => {
    const { ctx } = await testContext();
    const text = `irdl.dialect @d {\n irdl.type @t { %0 = irdl.base "!builtin.nope" } }`;
    const registry = new DialectRegistry().addIRDL(text, { fileName: "d.mlir" });
    const [diagnostic] = failureOf(() => ctx.appendDialectRegistry(registry)).diagnostics;
    expect(diagnostic).toMatchObject({ file: "d.mlir", line: 2 });
    expect(ctx.dialectNames).not.toContain("d");
  });

  test("what only upstream's loader objects to is reported at each use", async () => {
    const text = `irdl.dialect @d { irdl.type @t { %0 = irdl.any %1 = irdl.any_of(%0, %0) } }`;
    const { ctx } = await testContext({ registry: new DialectRegistry().addIRDL(text) });
    expect(() => Type.parse(ctx, "!d.t")).toThrow(/any_of constraints/);
    expect(() => ctx.loadDialect("d")).toThrow(/any_of constraints/);
    expectUsable(ctx);
  });

  test("a name is defined once, loaded or not", async () => {
    const other = new DialectRegistry().addIRDL("irdl.dialect @toy { irdl.type @box }");
    const { ctx } = await toyContext();
    for (const load of [() => {}, () => ctx.loadDialect("toy")]) {
      load();
      expect(() => ctx.loadIRDL(toy)).toThrow(/'toy' already exists/);
      expect(() => ctx.appendDialectRegistry(other)).toThrow(/'toy' already exists/);
    }
    const shadow = new DialectRegistry().addIRDL("irdl.dialect @math {}");
    expect(() => ctx.appendDialectRegistry(shadow)).toThrow(/'math' already exists/);
    expect(Module.parse(ctx, deadNeg).toString()).toContain("toy.neg");
  });

  test("is refused while its ops are in use as unregistered ones", async () => {
    const { ctx } = await testContext({ allowUnregisteredDialects: true });
    const registry = new DialectRegistry().addIRDL(toy);
    const module = Module.parse(ctx, deadNeg);
    expect(() => ctx.appendDialectRegistry(registry)).toThrow(/a module holds its ops/);
    module.operation.verify();
    module.dispose();
    const patterns = PDLModule.parsePDLL(ctx, erasure).freeze();
    expect(() => ctx.appendDialectRegistry(registry)).toThrow(/frozen patterns name its ops/);
    patterns.dispose();
    ctx.appendDialectRegistry(registry);
    expect(() => Module.parse(ctx, `"toy.neg"() : () -> ()`)).toThrow(/exactly 1 operands/);
  });
});

describe("a context", () => {
  test("knows which ops are registered", async () => {
    const { ctx } = await testContext({ allowUnregisteredDialects: true });
    const names = ["arith.addi", "arith.nope", "nope.addi", "arith", ""];
    expect(names.filter((name) => ctx.isRegisteredOperation(name))).toEqual(["arith.addi"]);
  });

  test("can start and stop allowing unregistered dialects", async () => {
    const { ctx } = await testContext();
    expect(() => Module.parse(ctx, deadNeg)).toThrow(/unregistered dialect/);
    ctx.allowUnregisteredDialects = true;
    const module = Module.parse(ctx, deadNeg);
    ctx.allowUnregisteredDialects = false;
    expect(() => module.operation.verify()).toThrow(/unregistered dialect/);
  });
});
