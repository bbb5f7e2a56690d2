/** How a job reaches beyond its own data. The command passes one; a page need not. */
export interface JobHost {
  /** Returns a file that `includes` lacks. `from` is the name of the file that asks for it. */
  readFile?(path: string, from: string): string | undefined;
  /** Returns the names in a folder, if it is one, for `transform-preload-library`. */
  listFolder?(path: string): string[] | undefined;
  /** Imports a package other than mlir-lab. `from` is relative to the main script's folder. */
  importPackage?(
    specifier: string,
    request: { from: string; kind: "import" | "require" },
  ): Promise<unknown>;
  /** The `import.meta` of the file at `path` in that folder. By default the folder is `file:///`. */
  importMeta?(path: string): { url: string };
}
