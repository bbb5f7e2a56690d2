// Serves the playground as soon as the small engine is built, and builds the full one meanwhile.
// Arguments go to `mlir-lab serve`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { buildEngines, wasmFileOf } from "./engine/engine.ts";
import { shippedEngine } from "./engine/engine-size.ts";
import { generateExports } from "./engine/exports.ts";
import { engineNames } from "./ops/manifest.ts";
import { generateApiReference } from "./packaging/api-reference.ts";
import { buildPackage } from "./packaging/package.ts";
import { runScript, SetupError } from "./support/commands.ts";
import { copyWhole } from "./support/files.ts";
import { distFolder } from "./support/paths.ts";

/** Returns the line with its address. It is a process of its own, as building blocks this one. */
async function startServer(): Promise<string> {
  const command = [join(distFolder, "cli/main.js"), "serve", ...process.argv.slice(2)];
  const server = spawn(process.execPath, command, { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "close")]);
  if (!Buffer.isBuffer(line)) throw new SetupError("the playground is not being served");
  return String(line).trim();
}

await runScript(async () => {
  generateExports();
  buildEngines("release", ["small"]);
  await buildPackage({ small: wasmFileOf("small", "release") });
  generateApiReference();
  // It imports the library, parts of which have only now been generated.
  const placeInSite = (await import("./packaging/site.ts")).buildSite();

  const address = await startServer();
  console.log(`\n${address}`);
  console.log("The full engine, with upstream's lowerings, follows. All else works meanwhile.");
  try {
    buildEngines("release", engineNames);
  } catch (error) {
    console.log(`\nThe full engine has not been built. ${address}`);
    throw error;
  }
  for (const place of [shippedEngine("full"), placeInSite]) {
    copyWhole(wasmFileOf("full", "release"), place);
  }
  console.log(`\nThe full engine is ready; no page needs reloading. ${address}`);
});
