import { run } from "mlir-lab";
import { expect, test } from "vitest";

const dialect = `irdl.dialect @toy {
  irdl.operation @return { %t = irdl.any irdl.operands(values: variadic %t) }
  irdl.operation @scope { %r = irdl.region irdl.regions(body: %r) }
}`;
const ownReturn = '"toy.return"() : () -> ()';
const inScope = (body) => `"toy.scope"() ({ ^entry(%x: i8): ${body} }) : () -> ()`;

async function notesOn(ir, more) {
  const { status, diagnostics } = await run({ ir, dialects: [dialect], ...more });
  expect(status).toBe("error");
  return diagnostics.flatMap(({ notes }) => notes.map(({ message }) => message)).join("\n");
}

test.each([
  [`func.func @f() { ${ownReturn} }`, /'toy.return' is defined in IRDL.*region of 'func.func'/],
  [inScope(ownReturn), /cannot make an op a terminator.*'llvm.return'/],
  [inScope(""), /'toy.scope' is defined in IRDL.*'llvm.return'/],
  [inScope("scf.yield %x : i8"), /'toy.scope' is defined in IRDL.*'llvm.return'/],
])("%s gets a hint", async (ir, hint) => {
  expect(await notesOn(ir)).toMatch(hint);
});

test("so does a pattern that puts an IRDL op in a terminator's place", async () => {
  const patterns = "Pattern => replace op<func.return> with op<toy.return>;";
  const notes = await notesOn("func.func @f() { return }", { patterns, patternLanguage: "pdll" });
  expect(notes).toContain("cannot make an op a terminator");
});

test("another mistake gets no such hint", async () => {
  const ir = `func.func @f() -> i8 { return }\nfunc.func @g() { ${ownReturn} }`;
  expect(await notesOn(ir)).not.toContain("IRDL");
});

test.each(["llvm.return %x : i8", "llvm.unreachable"])("the advice holds: %s", async (end) => {
  expect((await run({ ir: inScope(end), dialects: [dialect] })).diagnostics).toEqual([]);
});
