import { defineConfig } from "vitest/config";

// These checks read third-party plans that are kept outside the repository.
export default defineConfig({
  test: { include: ["e2e/data/*.check.ts"], testTimeout: 180_000, maxConcurrency: 3 },
});
