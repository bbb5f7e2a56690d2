/** In bytes. A response's own length is that of the compressed file, so it cannot show progress. */
declare const WASM_SIZE: number;
/** The same, or 0 if the site was built ahead of that engine. */
declare const FULL_WASM_SIZE: number;
/** It lies beside the small engine. */
declare const FULL_WASM_NAME: string;

/** In the worker alone. */
declare const laterCode: import("./worker-files.ts").LaterCode;

declare module "virtual:script-api" {
  const api: import("./script-api.ts").ScriptApi;
  export default api;
}
