import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/find-browser.mjs";

export default defineConfig({
  testDir: "e2e/browser",
  testMatch: "*.spec.ts",
  outputDir: "test-results/browser",
  // Generous on purpose: a limit only catches a hang.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findBrowser() },
    screenshot: "only-on-failure",
  },
});
