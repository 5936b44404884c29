import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Page } from "@playwright/test";
import { beforeAll, expect, it } from "vitest";
import { readPlanFile } from "../../lib/draft/plan-file";
import { drawToFile } from "../../lib/pages/offline-file";
import { hasErrors } from "../../lib/plan/finding";
import { layOut } from "../../lib/view/picture/lay-out";
import { sketchPlan } from "../../lib/view/plan-scene";
import { findBrowser } from "../../scripts/find-browser.mjs";
import { pictureFaults } from "../support/picture-faults";

const DATA = process.env.WAVEGATE_DATA ?? path.resolve(import.meta.dirname, "../../../shared/data");

const files = ["impl", "design"]
  .flatMap((folder) =>
    readdirSync(path.join(DATA, folder), { recursive: true }).map((name) => `${folder}/${name}`),
  )
  .filter((file) => /\.(json|ya?ml)$/.test(file) && !file.endsWith("expected.json"));

let page: Page;
let folder: string;
const errors: string[] = [];

beforeAll(async () => {
  folder = mkdtempSync(path.join(tmpdir(), "wavegate-drawings-"));
  const browser = await chromium.launch({ executablePath: findBrowser() });
  page = await browser.newPage({ viewport: { width: 480, height: 320 } });
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  };
}, 120_000);

/** Runs in the page. A locator would load Playwright's own large script into each of them. */
async function countNodes(ready: string): Promise<number> {
  while (!document.querySelector(ready)) await new Promise(requestAnimationFrame);
  return document.querySelectorAll("#graph [data-node]").length;
}

it.each(files)("draws %s", async (file) => {
  const { plan, findings } = readPlanFile(path.join(DATA, file)).reading;
  const drawing = drawToFile(file, path.join(folder, "drawing.html"), DATA);
  if (!plan) return expect(drawing).rejects.toThrow("holds nothing to draw");
  await drawing;

  const sketch = sketchPlan(plan);
  expect(pictureFaults(sketch, await layOut(sketch), !hasErrors(findings))).toEqual([]);

  const worker = sketch.figures.find(({ shape }) => shape === "card");
  const address = pathToFileURL(path.join(folder, "drawing.html"));
  if (worker) address.searchParams.set("node", worker.id);
  await page.goto(address.href);
  const drawn = await page.evaluate(countNodes, worker ? "[data-emphasis=selected]" : "h1");
  expect(drawn).toBe(sketch.figures.length);
  expect(errors.splice(0)).toEqual([]);
});
