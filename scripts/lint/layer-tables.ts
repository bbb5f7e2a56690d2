// The layers of the source, lowest first. A file uses only its own layer and those before it,
// which include the layers of earlier roots.

export interface Root {
  folder: string;
  /** Paths within `folder`: a file, the files directly in a folder, or `folder/**` for its tree. */
  layers: string[];
}

const words = (text: string) => text.trim().split(/\s+/);

export const roots: Root[] = [
  { folder: "wasm/llvm", layers: ["."] },
  { folder: "wasm/capi", layers: [".", "tablegen", "full"] },
  {
    folder: "wasm/core",
    layers:
      words(`support boundary/** ir irdl syntax types guards verification modules queries changes trace
      definitions expressions formats dialects patterns conversion watching drivers data evaluation
      machine programs comparing checking tools engine`),
  },
  {
    folder: "web/lib",
    layers:
      words(`diagnostics engine ir building/** dialects tablegen expressions definitions/** trace
      legalization patterns/** drivers conversion lowering
      evaluation job/script/** job/command job . opt course`),
  },
  {
    folder: "web/cli",
    layers: words("files sandbox invocation jobs opt lessons grading site main.ts opt-main.ts"),
  },
  {
    folder: "web/playground",
    layers: words(`bundling protocol worker work storage engine controls editor views examples/**
      session offline panes dialogs structs reference embed main-page course vite.config.ts`),
  },
  { folder: "scripts", layers: words("support ops engine packaging lint bench .") },
];
