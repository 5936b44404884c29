// Runs the unit, command-line and browser tests, after fetching what they need.
// With "long", runs instead the files named *.long.*, which would not fit in ten minutes.
import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { chromium } from "@playwright/test";
import { execaSync } from "execa";
import { findBrowser } from "./find-browser.mjs";

const REPORTS = "test-results/reports";
const SKIPPED = "test-results/skipped.txt";
const NO_BROWSER = "No browser was found. Install Chromium, or name one in WAVEGATE_TEST_BROWSER.";
const run = execaSync({ preferLocal: true, stdio: "inherit", reject: false });

const hasBrowser = () => findBrowser() || existsSync(chromium.executablePath());

function installBrowser() {
  if (run`playwright install chromium`.failed && process.getuid?.() === 0) {
    run("apt-get", ["update"]);
    run("apt-get", ["install", "--yes", "chromium"]);
  }
  if (hasBrowser() || !process.env.CI) return;
  console.error(NO_BROWSER);
  process.exit(1);
}

if (!hasBrowser()) installBrowser();
const long = process.argv[2] === "long";
const [unit, browser] = ["unit", "browser"].map((name) => `${long ? "long-" : ""}${name}`);
const files = long ? [".long.test."] : ["--exclude", "**/*.long.test.*"];
process.env.PLAYWRIGHT_JSON_OUTPUT_FILE = `${REPORTS}/${browser}.json`;
if (!long) rmSync(REPORTS, { recursive: true, force: true });
rmSync(SKIPPED, { force: true });
mkdirSync(REPORTS, { recursive: true });

const results = [
  run`node scripts/install-agents.mjs`,
  run`vitest run ${files} --reporter=default --reporter=./scripts/skip-reporter.mjs --reporter=json --outputFile.json=${REPORTS}/${unit}.json`,
  hasBrowser() &&
    run`playwright test ${long ? "--grep" : "--grep-invert"} [.]long[.]spec --reporter=list,json --output=test-results/${browser}`,
];
if (existsSync(SKIPPED)) process.stdout.write(readFileSync(SKIPPED));
if (!hasBrowser()) console.log(`All browser tests skipped: ${NO_BROWSER}`);
process.exit(results.some(({ failed }) => failed) ? 1 : 0);
