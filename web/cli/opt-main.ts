#!/usr/bin/env node

// `mlir-lab opt` as one word, for lit's substitutions and for makefiles.
process.argv.splice(2, 0, "opt");
await import("./main.ts");

export {};
