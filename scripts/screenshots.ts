// Drives the demo and saves the pictures in docs/images. Usage: npm run screenshots
import { mkdirSync } from "node:fs";
import { chromium } from "@playwright/test";
import sharp from "sharp";
import { Project } from "../e2e/support/project";
import { findBrowser } from "./find-browser.mjs";

const FOLDER = "docs/images";
/** Slow enough to take two pictures of a wave while it runs. */
const DEMO_PACE_MS = "4000";

const project = new Project();
Object.assign(project.env, { WAVEGATE_SANDBOX: "auto", DEMO_PACE_MS });
const browser = await chromium.launch({ executablePath: findBrowser() });
const page = await browser.newPage({
  viewport: { width: 1280, height: 960 },
  deviceScaleFactor: 1.5,
  reducedMotion: "reduce",
});
page.setDefaultTimeout(120_000);

async function save(name: string): Promise<void> {
  await page.mouse.move(0, 0);
  await page.evaluate(() => window.scrollTo(0, 0));
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const file = `${FOLDER}/${name}-${colorScheme}.png`;
    await sharp(await page.screenshot())
      .png({ palette: true, dither: 0 })
      .toFile(file);
    console.log(file);
  }
}

try {
  mkdirSync(FOLDER, { recursive: true });
  await page.goto(await project.serve("demo"));
  await page.locator("[data-node=parse]").waitFor();
  await save("review");

  await page.getByRole("button", { name: "Approve and start" }).click();
  await page.locator("[data-gate]").getByRole("button", { name: "Continue" }).click();
  await page.locator("[data-node=currency]", { hasText: "2 calls" }).waitFor();
  await save("run");

  // In the second wave, one worker claims a file that it does not own.
  await page.getByRole("link", { name: "Open the review" }).click();
  await page.getByText("currency claimed 1 free file").waitFor();
  await page.waitForLoadState("networkidle");
  await save("gate");
} finally {
  await browser.close();
  await project.remove();
}
