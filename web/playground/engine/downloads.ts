// Not through the library's `assetURLs`, which would bring all of its joined modules into the page.
import wasmURL from "@library/engine/mlir-lab.wasm?url";
import odsIncludesURL from "@library/engine/ods-includes.json?url";
import workerURL from "../worker/main.ts?worker&url";
import { download, downloadWhileJobWaits, type OnProgress, readCounting } from "./fetching.ts";

export interface EngineFiles {
  workerCode: Promise<Blob>;
  wasm: Promise<Blob>;
}

export const fullEngineURL = new URL(FULL_WASM_NAME, new URL(wasmURL, location.href));

export function downloadEngine(onProgress: OnProgress): EngineFiles {
  return {
    workerCode: download(workerURL).then((response) => response.blob()),
    wasm: download(wasmURL).then((it) => readCounting(it, WASM_SIZE, onProgress)),
  };
}

/** With `isRetry`, a damaged copy in the browser's cache is replaced. */
export function downloadFullEngine(isRetry: boolean, onProgress: OnProgress): Promise<ArrayBuffer> {
  return downloadWhileJobWaits(
    fullEngineURL,
    FULL_WASM_SIZE,
    isRetry ? "reload" : "default",
    onProgress,
  );
}

/** See bundling/worker-files.ts. */
export async function downloadLaterCode(): Promise<string> {
  const bytes = await downloadWhileJobWaits(workerURL.replace(/js$/, "json"), 0, "default");
  const json = new TextDecoder().decode(bytes);
  // A damaged file must fail here, where it is not kept.
  JSON.parse(json);
  return json;
}

export async function downloadOdsIncludes(): Promise<string> {
  return (await download(odsIncludesURL)).text();
}
