import { loop, twoAdditions } from "../watching/support.js";
import { expect, test } from "./support/playground.js";

const state = { ir: twoAdditions, pipeline: "builtin.module(func.func(canonicalize,cse))" };

test("the timeline opens a pass into its steps, or shows all that it changed", async ({
  playground,
  page,
}) => {
  await playground.openState(state);
  await page.getByRole("button", { name: "Pattern AddIAddConstant" }).click();
  const heading = page.locator(".step-heading");
  const changes = playground.text("Changes");
  const pass = page.getByRole("combobox", { name: "Pass", exact: true });
  await expect(heading).toContainText("Pattern AddIAddConstant rewrote arith.addi");
  await expect(changes.getByRole("deletion")).toHaveText([/arith.addi %0/, /return/]);
  await expect(pass.getByRole("option")).toHaveText([
    /^canonicalize on @f \(\d steps\)$/,
    "cse on @f",
  ]);

  await playground.button("Show the whole pass").click();
  await expect(heading).toContainText("Pass canonicalize");
  await expect(changes.getByRole("deletion")).toHaveText([
    /constant 1/,
    /constant 2/,
    /addi/,
    /addi/,
    /return/,
  ]);
  await expect(changes.getByRole("insertion")).toHaveText([/constant 3/, /addi/, /return/]);
  await playground.button("Open its steps").click();
  await expect(page.getByText(/^1 of \d in this pass$/)).toBeVisible();

  await pass.selectOption({ label: "cse on @f" });
  await expect(heading).toContainText("Pass cse");
  await expect(playground.button("Open its steps")).toHaveCount(0);
});

test("an option closes the passes, as does a link to a step from before there was one", async ({
  playground,
  page,
}) => {
  await playground.openState(state);
  await playground.button("Options").click();
  await page.getByRole("checkbox", { name: "Look inside passes" }).uncheck();
  await expect(playground.status).toHaveText("Done in 2 steps");

  await playground.openState({ ...state, options: { fold: true }, view: "timeline", step: 2 });
  await expect(page.locator(".step-heading")).toContainText("Pass cse");
});

test("why not lists the patterns of a pass, on the input and at a step", async ({
  playground,
  page,
}) => {
  await playground.openState({
    ir: loop,
    pipeline: "builtin.module(canonicalize)",
    view: "why-not",
  });
  const attempts = playground.region("Patterns tried");
  await playground.text("IR to explain").locator(".cm-line", { hasText: "scf.for" }).click();
  await expect(attempts).toContainText("SimplifyTrivialLoops does not match in pass canonicalize");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(playground.text("IR to explain")).toContainText("%arg0");
  await expect(attempts).toContainText("SimplifyTrivialLoops");
});

test("a conversion that fails in a pass is in the Conversion view", async ({
  playground,
  page,
}) => {
  await playground.openState({
    ir: `func.func @g(%t: tensor<4xf32>) -> tensor<4xf32> {
      %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> { scf.forall.in_parallel {} }
      return %r : tensor<4xf32>
    }`,
    pipeline: "builtin.module(convert-scf-to-cf)",
  });
  await playground.show("Conversion");
  await expect(page.locator(".conversion-summary")).toContainText(
    "Partial conversion in pass convert-scf-to-cf failed",
  );
  await expect(page.getByRole("list", { name: "Legalization tree" })).toContainText(
    /ForallLowering declines\s*only fully bufferized/,
  );
});
