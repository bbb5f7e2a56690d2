// npm's `prepare` step. It is JavaScript, as it runs before tsx is installed.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { env } = process;
const checkout = realpathSync(".");

/**
 * To install from git, npm runs `npm install` in a temporary clone, and then packs the clone. Both
 * come here, and the second does the build.
 */
const isBeforePacking =
  env._PACOTE_NO_PREPARE_ !== undefined &&
  realpathSync(env.npm_config_local_prefix ?? ".") === checkout;

/**
 * That `npm install` inherits `--global`. So it moves aside the folder that the package is being
 * installed into, and puts there a link to the clone, which is about to be deleted.
 */
function undoGlobalLink() {
  const { npm_config_global_prefix: prefix = "", npm_package_name: name = "" } = env;
  const modules = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules");
  const target = join(modules, name);
  if (!existsSync(target) || realpathSync(target) !== checkout) return;
  unlinkSync(target);
  const movedAside = readdirSync(modules).find((entry) =>
    new RegExp(`^\\.${name}-\\w{8}$`).test(entry),
  );
  if (movedAside) renameSync(join(modules, movedAside), target);
  else mkdirSync(target);
}

if (isBeforePacking) undoGlobalLink();
else
  process.exitCode =
    spawnSync("npm run build --no-global --location=project", { shell: true, stdio: "inherit" })
      .status ?? 1;
