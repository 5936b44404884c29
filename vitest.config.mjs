import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,components,e2e}/**/*.test.{ts,tsx}"],
    setupFiles: ["e2e/support/seed.ts"],
    // Generous on purpose: a limit only catches a hang, and speed belongs to the benchmark.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 3,
  },
});
