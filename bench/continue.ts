import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { until } from "../e2e/support/project";
import { findBrowser } from "../scripts/find-browser.mjs";
import { duration, median, type Figure } from "./measure";
import { INSTANT, planOf, repositoryOf, upTo } from "./sample";

const CLICKS = 5;

export async function benchContinue(): Promise<Figure[]> {
  const project = repositoryOf(10_000);
  const worker = `date +%s%3N > "$SHARED/$WAVEGATE_NODE"; ${INSTANT}`;
  const plan = planOf(project, 8, CLICKS + 1);
  const { run } = await project.start(plan, worker, "--caches", project.shared);
  const address = new URL(await project.serve());
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const page = await browser.newPage();

  const delays: number[] = [];
  for (const click of upTo(CLICKS)) {
    await page.goto(`${address.origin}/runs/${run}${address.search}`);
    const button = page.getByRole("button", { name: "Continue", exact: true }).first();
    await button.click({ trial: true });
    const clickedAt = Date.now();
    await button.dispatchEvent("click");
    await until(() => existsSync(`${project.shared}/w${click + 1}-8`));
    await until(async () => (await project.json("status", run)).state !== "running");
    const starts = upTo(8).map((n) => Number(project.read(`../shared/w${click + 1}-${n}`)));
    delays.push(Math.min(...starts) - clickedAt);
  }
  await browser.close();
  await project.remove();

  const value = `${duration(median(delays))}, at worst ${duration(Math.max(...delays))}`;
  return [
    { name: "Continue to the first worker, 10,000 files", value, met: median(delays) < 1000 },
  ];
}
