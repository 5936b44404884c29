import which from "which";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** The browser for tests and screenshots. Without one, Playwright uses its own download. */
export function findBrowser() {
  const installed = NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  return process.env.WAVEGATE_TEST_BROWSER || installed;
}
