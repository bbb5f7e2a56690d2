// What the compiler makes of a script's file, and what the compiled code needs in order to run.

import type { Resources } from "./resources.ts";

export interface Position {
  line: number;
  column: number;
}

export interface Problem extends Position {
  message: string;
}

export interface ImportedName extends Position {
  name: string;
  /** Whether the file's own code refers to it. */
  isUsed: boolean;
}

/** An `import`, an `export ... from`, or a `require` of a plain string. */
export interface Request extends Position {
  kind: "import" | "require";
  specifier: string;
  /** The `type` of `with { type: "json" }`. */
  type: string | undefined;
  /** Empty if it is there for its effects, or for all of the module's names. */
  names: ImportedName[];
}

/** An export of the request with that index. The name "*" stands for the whole namespace. */
export interface Imported {
  request: number;
  name: string;
}

export interface CompiledScript {
  /** A generator function of a `Runtime`, which pauses once its functions are hoisted. */
  code: string;
  isTypeScript: boolean;
  /** It has no `import` or `export`, and uses `exports` or `module`. */
  isCommonJS: boolean;
  hasTopLevelAwait: boolean;
  requests: Request[];
  reexports: Map<string, Imported>;
  /** The requests of `export * from`. */
  starExports: number[];
  warnings: Problem[];
}

export type Getter = () => unknown;

export interface Runtime {
  /** A call goes through `read`, so that the binding does not become its `this`. */
  binding(request: number, name: string): { readonly value: unknown; read: Getter };
  declare(exports: [name: string, getter: Getter][], lineReached: () => number): void;
  import(line: number, specifier: unknown, options?: ImportCallOptions): Promise<unknown>;
  require(specifier: string): unknown;
  module: { exports: unknown };
  meta: object;
  resources(): Resources;
  /** Notes that `thrown` came from `line`, and returns it. */
  thrownAt(thrown: unknown, line: number): unknown;
  first<T>(value: T): T;
}

/** Its exports never change, and are there before any script runs. */
export const isOwnModule = (specifier: string): boolean => /^mlir-lab($|\/)/.test(specifier);
