// Finds the files that are shipped beside this one, in Node, in a page or in a worker.

import { describeValue, expectOptions, expectType } from "../diagnostics/errors.ts";

/** The full engine adds the vector, index and transform dialects, and upstream's lowerings. */
export type EngineName = "small" | "full";

export const engineNames: readonly EngineName[] = ["small", "full"];

type FileSystem = {
  existsSync(path: URL): boolean;
  readFileSync(path: URL): Uint8Array<ArrayBuffer>;
};

let fileSystem: FileSystem | undefined;
const compiled: Partial<Record<EngineName, Promise<WebAssembly.Module>>> = {};
let fetchFullWasm: (() => Promise<WebAssembly.Module>) | undefined;
let odsIncludes: Record<string, string> | undefined;

/** Where the package's assets are. Bundlers copy the files and rewrite these URLs. */
export function assetURLs(): { wasm: URL; fullWasm: URL; odsIncludes: URL } {
  return {
    wasm: new URL("./mlir-lab.wasm", import.meta.url),
    fullWasm: new URL("./mlir-lab-full.wasm", import.meta.url),
    odsIncludes: new URL("./ods-includes.json", import.meta.url),
  };
}

export interface Assets {
  /** The file at `assetURLs().wasm`, compiled. */
  wasm?: WebAssembly.Module | undefined;
  /** Gives the file at `assetURLs().fullWasm`, compiled. It is called once that engine is needed. */
  fullWasm?: (() => Promise<WebAssembly.Module>) | undefined;
  /** The file at `assetURLs().odsIncludes`, parsed. Only PDLL that includes a `.td` file needs it. */
  odsIncludes?: Record<string, string> | undefined;
}

/** Hands in assets, so that the library does not load them itself. Later contexts use them. */
export function provideAssets(assets: Assets): void {
  expectOptions(assets, ["wasm", "fullWasm", "odsIncludes"], "provideAssets");
  const { wasm, fullWasm } = assets;
  if (wasm !== undefined && !(wasm instanceof WebAssembly.Module)) {
    throw new TypeError(`wasm must be a WebAssembly.Module, not ${describeValue(wasm)}`);
  }
  if (fullWasm !== undefined) {
    fetchFullWasm = expectType(fullWasm, "function", "fullWasm");
    delete compiled.full;
  }
  if (wasm) compiled.small = Promise.resolve(wasm);
  odsIncludes = assets.odsIncludes ?? odsIncludes;
}

async function compile(engine: EngineName): Promise<WebAssembly.Module> {
  if (engine === "full" && fetchFullWasm) return fetchFullWasm();
  const url = engine === "full" ? assetURLs().fullWasm : assetURLs().wasm;
  if (url.protocol === "file:") {
    // In a variable, so that bundlers for the browser leave it alone.
    const specifier = "node:fs";
    fileSystem ??= (await import(
      /* @vite-ignore */ /* webpackIgnore: true */ specifier
    )) as FileSystem;
    if (engine === "full" && !fileSystem.existsSync(url)) {
      throw new Error(
        `the full engine has not been built, or not copied to ${url}; in a clone, 'npm run build' builds it`,
      );
    }
    return WebAssembly.compile(fileSystem.readFileSync(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: HTTP status ${response.status}`);
  // Streaming lets the browser cache the compiled code, but insists on the right media type.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** Compiles an engine once. A failure is not kept, so that a later call tries again. */
export function loadEngineModule(engine: EngineName): Promise<WebAssembly.Module> {
  compiled[engine] ??= compile(engine).catch((error: unknown) => {
    delete compiled[engine];
    throw error;
  });
  return compiled[engine];
}

function readSynchronously(url: URL): string {
  if (fileSystem) return new TextDecoder().decode(fileSystem.readFileSync(url));
  if (url.protocol === "file:") {
    throw new Error("with the wasm handed in, hand in odsIncludes too; see provideAssets");
  }
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.send();
  if (request.status !== 200) throw new Error(`cannot load ${url}: HTTP status ${request.status}`);
  return request.responseText;
}

/** Returns one of upstream's files. They are loaded when PDLL first includes one. */
export function readBundledInclude(path: string): string | undefined {
  if (!path.endsWith(".td") && !path.startsWith("mlir/")) return undefined;
  odsIncludes ??= JSON.parse(readSynchronously(assetURLs().odsIncludes));
  return odsIncludes && Object.hasOwn(odsIncludes, path) ? odsIncludes[path] : undefined;
}
