// Finds the two files that are shipped beside this one, in Node, in a page or in a worker.

type FileSystem = { readFileSync(path: URL): Uint8Array<ArrayBuffer> };

let fileSystem: FileSystem | undefined;
let compiled: Promise<WebAssembly.Module> | undefined;
let odsIncludes: Record<string, string> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const url = new URL("./mlir-lab.wasm", import.meta.url);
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
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.send();
  if (request.status !== 200) throw new Error(`cannot load ${url}: HTTP status ${request.status}`);
  return request.responseText;
}

/** Returns a `.td` file of the bundled dialects. They are loaded when PDLL first includes one. */
export function readBundledInclude(path: string): string | undefined {
  if (!path.endsWith(".td")) return undefined;
  odsIncludes ??= JSON.parse(readSynchronously(new URL("./ods-includes.json", import.meta.url)));
  return odsIncludes && Object.hasOwn(odsIncludes, path) ? odsIncludes[path] : undefined;
}
