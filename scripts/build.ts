// Builds everything into dist/. With `quick` or `asan` it links that way, and skips the playground.

import { buildEngine, type Profile, profiles } from "./engine/engine.ts";
import { generateExports } from "./engine/exports.ts";
import { generateApiReference } from "./packaging/api-reference.ts";
import { buildPackage } from "./packaging/package.ts";
import { runScript, SetupError } from "./support/commands.ts";

await runScript(async () => {
  const profile = (process.argv[2] ?? "release") as Profile;
  if (!profiles.includes(profile)) throw new SetupError(`the profiles are ${profiles.join(", ")}`);
  generateExports();
  await buildPackage(buildEngine(profile));
  generateApiReference();
  // It imports the library, parts of which have only now been generated.
  if (profile === "release") (await import("./packaging/site.ts")).buildSite();
});
