import { Block, Builder, Location, Module, StringAttr, SymbolTable } from "mlir-lab";
import { describe, expect, test } from "vitest";
import { findOp, testContext } from "../support/contexts.js";
import { runNative } from "../support/native.js";
import { addition, bodyOf, prepare } from "../support/rewriting.js";

const branches = `func.func @f(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^right
^right:
  return
}`;

async function parsed(text) {
  const { ctx, warnings } = await testContext({ allowUnregisteredDialects: true });
  return { ctx, warnings, module: Module.parse(ctx, text) };
}

describe("ops", () => {
  test("a clone goes after its original, or where a builder says", async () => {
    const { module } = await parsed(addition);
    const add = findOp(module, "arith.addi");
    const [after, before] = [add.clone(), add.clone(Builder.before(add))];
    expect(add.block.operations.slice(0, 3).map((op) => [before, add, after].indexOf(op))).toEqual([
      0, 1, 2,
    ]);
    expect([before.isBeforeInBlock(after), after.isBeforeInBlock(add)]).toEqual([true, false]);
    expect([add.parent.isAncestorOf(add), add.isAncestorOf(add.parent)]).toEqual([true, false]);
    expect(() => add.isBeforeInBlock(add.parent)).toThrow(/not in the same block/);
  });

  test("a module's clone is independent", async () => {
    const { module } = await parsed(addition);
    const [text, copy] = [String(module), module.clone()];
    module.dispose();
    expect(String(copy)).toBe(text);
  });

  test("operands can change in number, unless the op has room for none", async () => {
    const { module } = await parsed(`%k = arith.constant 1 : i8\n"t.use"() : () -> ()`);
    const [constant, use] = module.body.operations;
    use.setOperands([constant, constant]);
    expect(constant.result.uses.map(({ operandNumber }) => operandNumber)).toEqual([1, 0]);
    expect(() => constant.setOperands([constant])).toThrow(/takes none/);
    expect([constant.isRegistered, use.isRegistered]).toEqual([true, false]);
  });

  test("an op moves to another module only if no use stays behind", async () => {
    const { ctx, module } = await parsed(addition);
    const [text, other] = [String(module), Module.create(ctx)];
    expect(() => other.body.append(findOp(module, "arith.addi"))).toThrow(/stay behind/);
    other.body.append(findOp(module, "func.func"));
    module.dispose();
    expect(String(other)).toBe(text);
  });

  test("a value's name follows changes to the IR", async () => {
    const { module } = await parsed(addition);
    const add = findOp(module, "arith.addi");
    expect(add.result.getName()).toBe("%0");
    add.clone(Builder.before(add));
    expect(add.result.getName()).toBe("%1");
  });

  test("a pattern that throws leaves operands, successors, locations and symbols as they were", async () => {
    const change = (op) => {
      op.setOperands([]);
      op.setSuccessor(0, op.block);
      op.location = Location.named(op.context, "moved");
      SymbolTable.replaceAllSymbolUses("g", "h", op.parent);
      throw new Error("no");
    };
    const ir = `func.func @f(%x: i8) { "t.br"(%x)[^next] {to = @g} : (i8) -> () ^next: return }`;
    const { module, apply } = await prepare({ ir, patterns: [["t.br", change]] });
    const before = module.toString({ debugInfo: true });
    expect(apply).toThrow(/threw Error: no/);
    expect(module.toString({ debugInfo: true })).toBe(before);
  });
});

describe("blocks", () => {
  test("know their neighbours, and a branch can be redirected", async () => {
    const { module } = await parsed(branches);
    const { blocks } = findOp(module, "func.func").regions[0];
    const [entry, left, right] = blocks;
    const numbers = (list) => list.map((block) => blocks.indexOf(block)).sort();
    expect([numbers(entry.successors), numbers(right.predecessors), right.next]).toEqual([
      [1, 2],
      [0, 1],
      null,
    ]);
    expect(() => left.erase()).toThrow(/'cf.cond_br' on line 2 still uses/);
    expect(() => entry.terminator.setSuccessor(0, module.body)).toThrow(/same region/);
    entry.terminator.setSuccessor(0, right);
    left.erase();
    expect(bodyOf(module)[0]).toBe("cf.cond_br %arg0, ^bb1, ^bb1");
  });

  test("are created and moved where they are told", async () => {
    const { module } = await parsed(`"t.box"() ({}, {}) : () -> ()`);
    const [region, other] = module.body.operations[0].regions;
    const last = region.appendBlock(["i4"]);
    last.createBefore(["i2"]).createAfter(["i3"]);
    Block.createAtStart(region, ["i1"]);
    const widths = ({ blocks }) => blocks.map((block) => block.arguments[0].type.width);
    expect(widths(region)).toEqual([1, 2, 3, 4]);
    region.blocks[1].appendTo(other);
    expect([widths(region), widths(other)]).toEqual([[1, 3, 4], [2]]);
  });

  test("gain and lose arguments", async () => {
    const { module } = await parsed(addition);
    const { block } = findOp(module, "arith.addi");
    const [first, last] = [block.insertArgument(0, "f32"), block.addArgument("i1")];
    expect(block.arguments.map(({ type }) => String(type))).toEqual(["f32", "i32", "i32", "i1"]);
    expect(() => module.operation.verify()).toThrow(/entry block must have 2 arguments/);
    block.eraseArgument(0);
    expect([first.isValid, last.argNumber]).toEqual([false, 2]);
  });

  test("keep their arguments inside a pattern, which could not undo the change", async () => {
    const { apply } = await prepare({
      patterns: [["arith.addi", (op) => op.block.addArgument("i1")]],
    });
    expect(apply).toThrow(/mergeBlocks/);
  });
});

describe("locations", () => {
  test("are built, and go to attributes and back", async () => {
    const { ctx } = await testContext();
    const [a, b, c] = ["a", "b", "c"].map((file) => Location.file(ctx, file, 1, 2));
    const fused = Location.fused(ctx, [a, b], { metadata: StringAttr.get(ctx, "cse") });
    expect(
      [Location.named(ctx, "x", a), fused, Location.callsite(ctx, a, [b, c])].map(String),
    ).toEqual([
      'loc("x"("a":1:2))',
      'loc(fused<"cse">["a":1:2, "b":1:2])',
      'loc(callsite("a":1:2 at callsite("b":1:2 at "c":1:2)))',
    ]);
    expect(Location.fromAttr(ctx, fused.attr).equals(fused)).toBe(true);
    expect(() => Location.fromAttr(ctx, StringAttr.get(ctx, "a"))).toThrow(/not a location/);
  });

  test("carry a user's own diagnostics, with the source line", async () => {
    const { module, warnings } = await parsed(addition);
    const { location } = findOp(module, "arith.addi");
    location.emitWarning("100% slow");
    expect(warnings).toMatchObject([{ severity: "warning", message: "100% slow", line: 2 }]);
    expect(() => location.emitError("no")).toThrow(/2:8: error: no\n {2}%r = arith.addi/);
  });
});

describe("symbol tables", () => {
  const calls = `func.func private @g()\nfunc.func @f() { call @g() : () -> ()\n return }`;

  test("find, rename and erase", async () => {
    const { module } = await parsed(calls);
    const table = new SymbolTable(module);
    const g = table.get("g");
    expect([g.name, SymbolTable.getVisibility(g), table.has("h")]).toEqual([
      "func.func",
      "private",
      false,
    ]);
    SymbolTable.setSymbolName(g, "h");
    SymbolTable.replaceAllSymbolUses("g", "h", module);
    SymbolTable.setVisibility(g, "nested");
    expect(String(module)).toMatch(/func.func nested @h\(\).*call @h\(\)/s);
    table.erase("f");
    expect([...table].map(([name]) => name)).toEqual(["h"]);
    expect(() => table.erase("f")).toThrow(/no symbol 'f'/);
    expect(() => new SymbolTable(g)).toThrow(/not a symbol table/);
  });

  test("rename what is inserted under a name that is taken", async () => {
    const { ctx, module } = await parsed(calls);
    const table = new SymbolTable(module);
    const foreign = () => findOp(Module.parse(ctx, addition), "func.func");
    expect([
      table.insert(foreign()),
      table.insert(table.get("f").clone()),
      table.insert(table.get("f")),
    ]).toEqual(["f_0", "f_1", "f"]);
    module.operation.verify();
  });

  test("leave the references in a nested table alone", async () => {
    const { module } = await parsed(`${calls}\nmodule { ${calls} }`);
    SymbolTable.replaceAllSymbolUses("g", "h", module);
    expect(String(module).match(/(?<=callee = )@\w/g)).toEqual(["@h", "@g"]);
  });

  test("are walked from the inside out", async () => {
    const { module } = await parsed("module @outer { module @inner { func.func private @f() } }");
    const names = [];
    SymbolTable.walkSymbolTables(module, ({ operation }) =>
      names.push(SymbolTable.getSymbolName(operation)),
    );
    expect(names).toEqual(["inner", "outer"]);
  });
});

test.each([
  [{ generic: true }, "--mlir-print-op-generic"],
  [{ debugInfo: true }, "--mlir-print-debuginfo"],
  [{ prettyDebugInfo: true }, "--mlir-print-debuginfo --mlir-pretty-debuginfo"],
  [{ localScope: true }, "--mlir-print-local-scope"],
  [{ skipRegions: true }, "--mlir-print-skip-regions"],
  [{ valueUsers: true }, "--mlir-print-value-users"],
  [{ largeElementsLimit: 2 }, "--mlir-elide-elementsattrs-if-larger=2"],
  [{ largeResourceLimit: 4 }, "--mlir-elide-resource-strings-if-larger=4"],
])("printing with %o is as mlir-opt %s", async (options, flags) => {
  const text = `module { func.func @f() -> tensor<3xi8> attributes {m = affine_map<(i) -> (i + 1)>, r = dense_resource<r> : tensor<2xi8>} {
    %k = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
    return %k : tensor<3xi8>
  } }
  {-# dialect_resources: { builtin: { r: "0x010000000102" } } #-}`;
  const module = Module.parse((await testContext()).ctx, text, { fileName: "<stdin>" });
  const native = runNative("mlir-opt", flags.split(" "), text).stdout;
  expect(module.toString(options).trim()).toBe(native.trim());
  expect(module.toString(options)).not.toBe(String(module));
});
