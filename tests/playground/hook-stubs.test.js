import { run } from "mlir-lab";
import { expect, test } from "vitest";
import { missingCallback, withStub } from "../../web/playground/work/callback-stubs.ts";
import { hooksToStub, withHookStubs } from "../../web/playground/work/hook-stubs.ts";

const text = `
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def D : Dialect {
  let name = "d";
  let hasConstantMaterializer = 1;
  let hasCanonicalizer = 1;
  let hasOperationAttrVerify = 1;
  let useDefaultTypePrinterParser = 1;
}
def D_Box : TypeDef<D, "Box"> {
  let mnemonic = "box";
  let parameters = (ins "unsigned":$size);
  let assemblyFormat = "\`<\` $size \`>\`";
  let genVerifyDecl = 1;
}
def D_BagType : DialectType<D, CPred<"::llvm::isa<BagType>($_self)">, "bag">;
def Odd : TypeConstraint<CPred<"isOdd($_self)">, "odd">;
def Sized : OpInterface<"Sized"> { let methods = [InterfaceMethod<"", "int", "getSize">]; }
def One : Op<D, "one", [Pure, ConstantLike]> {
  let arguments = (ins I32Attr:$value);
  let results = (outs I32);
  let hasFolder = 1;
}
def Use : Op<D, "use", [DeclareOpInterfaceMethods<Sized>]> {
  let arguments = (ins Odd:$input, Optional<D_BagType>:$bag);
  let results = (outs D_Box);
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
  let hasCustomAssemblyFormat = 1;
}
def Mark : Op<D, "mark"> {
  let arguments = (ins I32Attr:$level);
  let assemblyFormat = "custom<Level>($level) attr-dict";
}`;

const job = {
  ir: `%0 = "d.one"() <{value = 1 : i32}> : () -> i32
    %1 = "d.use"(%0) {d.note} : (i32) -> !d.box<2>
    "d.mark"() <{level = 2 : i32}> : () -> ()`,
  dialects: [{ language: "ods", text }],
  pipeline: "builtin.module(canonicalize)",
  describeDialects: true,
};

const hooksOf = ({ dialects }) => [...new Set(dialects[0].missing.map(({ hook }) => hook))].sort();

test.each([
  "",
  "export default function () {}",
  'import { DialectRegistry } from "mlir-lab";\nexport default ({ pdl }) => {};',
  "export default function ({ ctx: context }) { context.dialectNames; }",
  "export default (all) => all.ctx;",
])(
  "stubs in %j run, change nothing, and leave in the note what they cannot stand for",
  async (earlier) => {
    const before = await run(job);
    const { script } = withHookStubs(earlier, before.dialects[0]);
    const after = await run({ ...job, script });
    expect(after.diagnostics.map(({ code }) => code)).toEqual(["hooks-missing"]);
    expect([after.status, after.output]).toEqual(["ok", before.output]);
    expect(hooksOf(before)).toEqual(expect.arrayContaining(["verify", "canonicalize"]));
    expect(hooksOf(after)).toEqual([
      "custom.Level",
      "fold",
      "functions.D_BagType",
      "functions.Odd",
      "getSize",
      "parse",
    ]);
    expect(hooksToStub(script, after.dialects[0])).toEqual([]);
  },
);

test("uncommented, the other stubs are accepted as hooks, and say what to write", async () => {
  const { script } = withHookStubs("", (await run(job)).dialects[0]);
  const uncommented = script.replace(/\/\/ (?!TODO|What)/g, "");
  const unused = await run({ ...job, ir: "", script: uncommented });
  expect([unused.status, unused.diagnostics]).toEqual(["ok", []]);
  const used = await run({ ...job, ir: "d.mark high", script: uncommented });
  expect(used.diagnostics[0].message).toContain("d.mark: write its syntax");
});

test("a dialect's text cannot leave the comment or the string that it is put into", async () => {
  const evil = '"\n\u2028throw 1; //';
  const missing = [{ owner: "op", name: evil, hook: evil, what: evil, declaredBy: evil }];
  const { script } = withHookStubs("", { ops: [], missing });
  expect((await run({ ir: "", script })).status).toBe("ok");
});

test("a stub for a rule's C++ runs, with a parameter for each placeholder", async () => {
  const patterns = `include "mlir/IR/PatternBase.td"
    include "mlir/Dialect/Arith/IR/ArithOps.td"
    def Same : Constraint<CPred<"same($1, $0)">>;
    def R : Pat<(Arith_AndIOp $a, $b), (replaceWithValue $a), [(Same $a, $b)]>;`;
  const work = { ir: "", patterns, patternLanguage: "drr", script: "" };
  const [problem] = (await run(work)).diagnostics.flatMap((one) => missingCallback(one) ?? []);
  const { script } = withStub(work, problem);
  expect(script).toContain('registerConstraintFunction("Same", (arg0, arg1) =>');
  expect((await run({ ...work, script })).status).toBe("ok");
});
