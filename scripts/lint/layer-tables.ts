// The layers of the source, lowest first. A file uses only its own layer and those before it,
// which include the layers of earlier roots.

export interface Root {
  folder: string;
  /** Paths within `folder`: a file, the files directly in a folder, or `folder/**` for its tree. */
  layers: string[];
}

export const roots: Root[] = [
  { folder: "wasm/llvm", layers: ["."] },

  { folder: "wasm/capi", layers: ["."] },
];
