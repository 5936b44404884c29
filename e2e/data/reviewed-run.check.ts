import { readFileSync } from "node:fs";
import path from "node:path";
import { chromium, expect as expectOfPage } from "@playwright/test";
import { expect, onTestFinished, test } from "vitest";
import { findBrowser } from "../../scripts/find-browser.mjs";
import { WRITE_OWNED } from "../support/project";
import { scratch } from "../support/scratch";

const FOLDER = path.resolve(process.env.WAVEGATE_DATA ?? "../shared/data", "impl");
const NAME = "IMPL-engine-review-fixes.yaml";
const { waves, owns } = JSON.parse(readFileSync(`${FOLDER}/expected.json`, "utf8"))[NAME];
const CHECK = "test -e README.md";
const eventually = expectOfPage.configure({ timeout: 90_000 });

test(`${NAME} is reviewed in the browser, and run from there to the end`, async () => {
  const project = scratch();
  const run = await project.propose(`${FOLDER}/${NAME}`, WRITE_OWNED, "--check", CHECK);
  const browser = await chromium.launch({ executablePath: findBrowser() });
  onTestFinished(() => browser.close());
  // Without motion, no spinner keeps a core busy while the workers run.
  const page = await browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(90_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const region = (name) => page.getByRole("region", { name, exact: true });
  const node = (id) => page.locator(`[data-node="${id}"]`);

  await page.goto(await project.serve());
  await page.getByRole("link", { name: new RegExp(run) }).click();
  await eventually(region("Verdict")).toContainText("21 workers in 5 waves");
  await eventually(page.locator("[data-band]")).toHaveCount(5);
  await eventually(region("Commands")).toContainText(CHECK);
  await eventually(region("Commands")).not.toContainText("go test");
  await node("A").click();
  await page.getByRole("tab", { name: "Brief" }).click();
  await eventually(page.getByRole("complementary")).toContainText(owns.A[0]);
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Approve and start" }).click();
  for (let wave = 1; wave < waves.length; wave++) {
    const next = page
      .locator(`[data-gate="@gate-${wave}"]`)
      .getByRole("button", { name: "Continue" });
    await next.waitFor();
    await eventually(node(`@merge-${wave}`)).toContainText("Passed");
    await eventually(node(waves[wave][0])).toContainText("Pending");
    await next.click();
  }
  await page.locator("[data-run-state=done]").waitFor();
  await eventually(page.locator("[data-look=agent]", { hasText: "Done" })).toHaveCount(21);

  for (const [id, files] of Object.entries(owns)) {
    for (const file of files) {
      expect(project.git("show", `wavegate/${run}:${file}`).split("\n"), file).toContain(id);
    }
  }
  expect(project.git("status", "--porcelain")).toBe("");
  expect(errors).toEqual([]);
});
