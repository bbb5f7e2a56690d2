/** The package's entry points, as a script imports them. */
const entryPoints: Record<string, () => Promise<unknown>> = {
  "mlir-lab": () => import("../index.ts"),
};

export function importOwnModule(specifier: string): Promise<unknown> {
  const load = entryPoints[specifier];
  if (load) return load();
  throw new Error(`mlir-lab has only ${Object.keys(entryPoints).join(", ")}`);
}
