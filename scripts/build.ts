// Builds everything into dist/. A profile but `release` links that way, and skips the playground.
// With `small`, the full engine is left out.

import { buildEngines, type Profile, profiles, wasmFileOf } from "./engine/engine.ts";
import { generateExports } from "./engine/exports.ts";
import { engineNames } from "./ops/manifest.ts";
import { generateApiReference } from "./packaging/api-reference.ts";
import { buildPackage } from "./packaging/package.ts";
import { runScript, SetupError } from "./support/commands.ts";

await runScript(async () => {
  const words = process.argv.slice(2);
  const [profile = "release", extra] = words.filter((word) => word !== "small") as Profile[];
  if (!profiles.includes(profile) || extra) {
    throw new SetupError(`name one of the profiles ${profiles.join(", ")}, and perhaps 'small'`);
  }
  const engines = words.includes("small") ? (["small"] as const) : engineNames;
  generateExports();
  buildEngines(profile, profile === "checked" ? ["small"] : engines);
  await buildPackage(Object.fromEntries(engines.map((one) => [one, wasmFileOf(one, profile)])));
  generateApiReference();
  // It imports the library, parts of which have only now been generated.
  if (profile === "release") (await import("./packaging/site.ts")).buildSite();
});
