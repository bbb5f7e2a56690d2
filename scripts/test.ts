// Runs the tests on what is in dist/. With MLIR_LAB_LONG, it goes on to the checked engine.

import { announce, execute, executePackage, runScript } from "./support/commands.ts";

const build = (profile: string) => execute("npm", ["run", "build", "--", profile]);

// Each part reports its own failure, so that one does not hide the others.
await runScript(() => {
  announce("Testing in Node");
  executePackage("vitest", ["run"]);
});
await import("./test-browser.ts");

if (process.env.MLIR_LAB_LONG === "1") {
  await runScript(() => {
    build("checked");
    announce("Testing the checked engine");
    executePackage("vitest", ["run", "tests/cases", "tests/properties"]);
  });
  await runScript(() => void build("release"));
} else {
  console.error(
    "\nLeft to 'npm run test:long': more random inputs, an install from a git URL, and the " +
      "checked engine.",
  );
}
