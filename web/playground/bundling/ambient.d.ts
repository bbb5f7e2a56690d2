/** In bytes. A response's own length is that of the compressed file, so it cannot show progress. */
declare const WASM_SIZE: number;

declare module "virtual:script-api" {
  const api: import("./script-api.ts").ScriptApi;
  export default api;
}
