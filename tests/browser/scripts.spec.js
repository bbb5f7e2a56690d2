import { scriptErrors } from "../support/script-errors.js";
import { expect, test } from "./support/playground.js";

test("every mistake in a script stands at its place", async ({ playground }) => {
  const insideExpression = [
    "a throw inside an expression",
    "Array.of(\n  1,\n  null.a,\n);",
    "3:3",
  ];
  await playground.open();
  for (const [what, script, place] of [...scriptErrors, insideExpression]) {
    // So that a mistake cannot pass by the place of the one before.
    await playground.openState({ ir: `// ${what}`, script });
    await expect(playground.editor("Input")).toContainText(what);
    await playground.settle();
    await expect(playground.problems, what).toContainText(`script.js:${place}`);
  }
});

test("a script is a module, with using and await using", async ({ playground }) => {
  await playground.openState({
    script: `const { Module } = await import("mlir-" + "lab");
      export default async ({ ctx }) => {
        let operation;
        {
          await using both = { [Symbol.asyncDispose]: async () => console.log("async"), [Symbol.dispose]() {} };
          using scratch = Module.create(ctx);
          operation = scratch.operation;
        }
        console.log(operation.isValid, import.meta.url);
      };`,
  });
  await expect(playground.console.locator("pre")).toHaveText(["async", "false file:///script.js"]);
});
