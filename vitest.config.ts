import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.js"],
    // Only a hang should run into these; speed is not tested.
    testTimeout: 600_000,
    hookTimeout: 600_000,
    // The built package runs as users get it, not through Vite.
    server: { deps: { external: [/\/dist\//] } },
  },
});
