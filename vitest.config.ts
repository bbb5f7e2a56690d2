import { defineConfig } from "vitest/config";

export default defineConfig({
  // Node 20 lacks `using`.
  oxc: { target: "es2022", include: /\.[jt]s$/, exclude: /node_modules|\/dist\// },
  test: {
    include: ["tests/**/*.test.js"],
    setupFiles: ["tests/support/engine-reports/in-tests.js"],
    // By default one core stays idle.
    maxWorkers: "100%",
    // Only a hang should run into these; speed is not tested.
    testTimeout: 1_200_000,
    hookTimeout: 600_000,
    // The built package runs as users get it, not through Vite.
    server: { deps: { external: [/\/dist\//] } },
  },
});
