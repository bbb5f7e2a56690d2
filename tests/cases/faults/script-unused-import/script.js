// In an ES module, an import runs its file whether or not the name is used.
// biome-ignore lint/correctness/noUnusedImports: that is the case
import { unused } from "./effect.js";

export default () => {
  if (!globalThis.effectRan) throw new Error("effect.js was not run");
};
