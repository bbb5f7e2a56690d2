// `assetURLs` would bring the whole library into the page, and only the worker needs that.
import wasmURL from "@library/engine/mlir-lab.wasm?url";
import odsIncludesURL from "@library/engine/ods-includes.json?url";
import workerURL from "../worker/main.ts?worker&url";

export interface EngineFiles {
  workerCode: Promise<Blob>;
  wasm: Promise<ArrayBuffer>;
}

export async function download(url: URL | string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave HTTP status ${response.status}`);
  return response;
}

async function downloadWasm(onProgress: (fraction: number) => void): Promise<ArrayBuffer> {
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      onProgress(received / WASM_SIZE);
      output.enqueue(chunk);
    },
  });
  const { body } = await download(wasmURL);
  return new Response(body?.pipeThrough(counter)).arrayBuffer();
}

export function downloadEngine(onProgress: (fraction: number) => void): EngineFiles {
  const workerCode = download(workerURL).then((response) => response.blob());
  return { workerCode, wasm: downloadWasm(onProgress) };
}

export async function downloadOdsIncludes(): Promise<string> {
  return (await download(odsIncludesURL)).text();
}
