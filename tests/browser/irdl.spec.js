import { caseJob } from "../support/cases.js";
import { expect, test } from "./support/playground.js";

const { ir, dialects, patterns, script } = caseJob("syntax/01");
const work = { ir, dialect: dialects[0], patterns, patternLanguage: "pdl", script };

test("myint with names is folded by PDL and a callback", async ({ playground }) => {
  await playground.openState(work);
  await expect(playground.output).toContainText('"myint.constant"() {value = 8 : i32}');
  await expect(playground.output).not.toContainText("myint.add");
});

test("so it is with the dialect in the input, also in the other views", async ({
  playground,
  page,
}) => {
  await playground.openState({ ...work, ir: `${work.dialect}\n${ir}`, dialect: "" });
  await expect(playground.status).toHaveText("Done in 2 steps");
  await playground.show("Why not?");
  await expect(page.getByRole("tabpanel")).toContainText("FoldAdd");
  await playground.show("Graph");
  await expect(page.getByRole("tabpanel")).toContainText("myint.constant");
});

test("PDLL includes one of upstream's PDLL files", async ({ playground }) => {
  const included = '#include "mlir/Transforms/DialectConversion.pdll"\n';
  await playground.openState({
    ir: "func.func @f(%x: f32) -> f32 { %y = math.absf %x : f32  return %y : f32 }",
    patterns: `${included}Pattern => replace op<math.absf>(x: Value) with x;`,
    patternLanguage: "pdll",
  });
  await expect(playground.output).toContainText("return %arg0");
});
