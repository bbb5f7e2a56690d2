// Finds the two files that are shipped beside this one, in Node, in a page or in a worker.

import { describeValue, expectOptions } from "../diagnostics/errors.ts";

type FileSystem = { readFileSync(path: URL): Uint8Array<ArrayBuffer> };

let fileSystem: FileSystem | undefined;
let compiled: Promise<WebAssembly.Module> | undefined;
let odsIncludes: Record<string, string> | undefined;

/** Where the package's two assets are. Bundlers copy the files and rewrite these URLs. */
export function assetURLs(): { wasm: URL; odsIncludes: URL } {
  return {
    wasm: new URL("./mlir-lab.wasm", import.meta.url),
    odsIncludes: new URL("./ods-includes.json", import.meta.url),
  };
}

export interface Assets {
  /** The file at `assetURLs().wasm`, compiled. */
  wasm?: WebAssembly.Module | undefined;
  /** The file at `assetURLs().odsIncludes`, parsed. Only PDLL that includes a `.td` file needs it. */
  odsIncludes?: Record<string, string> | undefined;
}

/** Hands in assets, so that the library does not load them itself. Later contexts use them. */
export function provideAssets(assets: Assets): void {
  expectOptions(assets, ["wasm", "odsIncludes"], "provideAssets");
  const { wasm } = assets;
  if (wasm !== undefined && !(wasm instanceof WebAssembly.Module)) {
    throw new TypeError(`wasm must be a WebAssembly.Module, not ${describeValue(wasm)}`);
  }
  if (wasm) compiled = Promise.resolve(wasm);
  odsIncludes = assets.odsIncludes ?? odsIncludes;
}

async function compile(): Promise<WebAssembly.Module> {
  const url = assetURLs().wasm;
  if (url.protocol === "file:") {
    // In a variable, so that bundlers for the browser leave it alone.
    const specifier = "node:fs";
    const nodeFiles: FileSystem = await import(
      /* @vite-ignore */ /* webpackIgnore: true */ specifier
    );
    fileSystem = nodeFiles;
    return WebAssembly.compile(nodeFiles.readFileSync(url));
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: HTTP status ${response.status}`);
  // Streaming lets the browser cache the compiled code, but insists on the right media type.
  return response.headers.get("content-type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** Compiles the engine once. A failure is not kept, so that a later call tries again. */
export function loadEngineModule(): Promise<WebAssembly.Module> {
  compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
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
