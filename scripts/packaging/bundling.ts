// Joins the library's many small modules. Loading them one by one takes Node longer than compiling
// the engine does, and costs a page without a bundler a request for each.

import { rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { shipPackageLicenses } from "../support/licenses.ts";
import { distFolder, projectRoot } from "../support/paths.ts";

/** It lies beside the engine's files, which it finds by relative URLs. */
const bundle = join(distFolder, "lib/engine/bundle.js");

const specifier = (from: string, to: string) => `./${relative(dirname(from), to)}`;

const leavingDynamicImports: Plugin = {
  name: "leave-dynamic-imports",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { path: specifier(bundle, join(resolveDir, path)), external: true }
        : undefined,
    ),
};

const common = { absWorkingDir: projectRoot, format: "esm", metafile: true } satisfies BuildOptions;
const joining = {
  ...common,
  bundle: true,
  keepNames: true,
  ignoreAnnotations: true,
  plugins: [leavingDynamicImports],
};

/** The names that each module behind the main entry point exports, by its path. */
async function exportsOfMainModules(): Promise<[path: string, names: string[]][]> {
  const entryPoints = [join(distFolder, "lib/index.js")];
  const { inputs } = (await build({ ...joining, entryPoints, write: false })).metafile;
  const each = { ...joining, entryPoints: Object.keys(inputs), outdir: "unwritten", write: false };
  return Object.values((await build(each)).metafile.outputs).map(({ entryPoint = "", exports }) => [
    join(projectRoot, entryPoint),
    exports,
  ]);
}

/** Each joined module stays as a file that re-exports its part, for the dialects and the command. */
export async function joinMainModules(): Promise<void> {
  const modules = await exportsOfMainModules();
  const exporting = (from: string, pairs: string[]) => `export { ${pairs} } from "${from}";\n`;
  // The entry point goes first, so that modules which import each other run in their usual order.
  const contents = modules.reduce((text, [path, names], index) => {
    const pairs = names.map((name) => `${name} as ${name}$${index}`);
    return text + exporting(specifier(bundle, path), pairs);
  }, 'import "../index.js";\n');
  const stdin = { contents, resolveDir: dirname(bundle) };
  await build({ ...joining, stdin, outfile: bundle });
  modules.forEach(([path, names], index) => {
    const pairs = names.map((name) => `${name}$${index} as ${name}`);
    writeFileSync(path, exporting(specifier(path, bundle), pairs));
  });
}

/** The script compiler takes its libraries with it: they are many files, and some are CommonJS. */
export async function bundleScriptCompiler(): Promise<void> {
  const outdir = join(distFolder, "lib/job/script/compiler");
  rmSync(outdir, { recursive: true });
  const { metafile } = await build({
    ...common,
    entryPoints: ["web/lib/job/script/compiler/index.ts"],
    outdir,
    bundle: true,
    splitting: true,
    minify: true,
  });
  shipPackageLicenses(Object.keys(metafile.inputs));
}
