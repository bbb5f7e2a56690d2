// Builds everything into dist/. With `quick` or `asan` it links that way, and skips the playground.

import { generateApiReference } from "./build/api-reference.ts";
import { runScript, SetupError } from "./build/commands.ts";
import { buildEngine, type Profile, profiles } from "./build/engine.ts";
import { generateExports } from "./build/exports.ts";
import { buildPackage } from "./build/package.ts";

await runScript(async () => {
  const profile = (process.argv[2] ?? "release") as Profile;
  if (!profiles.includes(profile)) throw new SetupError(`the profiles are ${profiles.join(", ")}`);
  generateExports();
  await buildPackage(buildEngine(profile));
  generateApiReference();
  // It imports the library, parts of which have only now been generated.
  if (profile === "release") (await import("./build/site.ts")).buildSite();
});
