// For hosts in which the library cannot load its own files, such as a worker without a network.

export { type Assets, assetURLs, provideAssets } from "./assets.ts";
