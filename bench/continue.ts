import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { until } from "../e2e/support/project";
import { findBrowser } from "../scripts/find-browser.mjs";
import { duration, median, type Figure } from "./measure";
import { addInstall, INSTANT, planOf, repositoryOf, upTo, wavesOf } from "./sample";
import { byScript } from "./script";

const CLICKS = 5;

export function benchContinue(): Promise<Figure[]> {
  const name = "Continue to the first worker, 10,000 files";
  return clicks({ name, installs: false, gateMs: 0, target: 1000 });
}

export function benchPrepared(): Promise<Figure[]> {
  const name = "Continue to the first worker, 10,000 files and an install, after 30 s at the gate";
  return clicks({ name, installs: true, gateMs: 30_000, target: 300 });
}

interface Case {
  name: string;
  installs: boolean;
  gateMs: number;
  target: number;
}

async function clicks({ name, installs, gateMs, target }: Case): Promise<Figure[]> {
  const project = repositoryOf(10_000);
  const worker = `date +%s%3N > "$SHARED/$WAVEGATE_NODE"; ${INSTANT}`;
  const install = installs ? addInstall(project) : undefined;
  const firstStart = (wave: number): number =>
    Math.min(...upTo(8).map((n) => Number(project.read(`../shared/w${wave}-${n}`))));

  const waves = wavesOf(8, CLICKS + 1);
  const script = await byScript(project, waves, { worker, install });
  const theirs = script.starts.map((began, at) => firstStart(at + 1) - began).slice(1);
  for (const node of waves.flat()) rmSync(`${project.shared}/${node}`);

  const plan = planOf(project, 8, CLICKS + 1);
  const flags = ["--caches", project.shared, ...(install ? ["--install", install] : [])];
  const { run, branch } = await project.start(plan, worker, ...flags);
  let gateBegan = Date.now();
  const address = new URL(await project.serve());
  const browser = await chromium.launch({ executablePath: findBrowser() });
  const page = await browser.newPage();

  const delays: number[] = [];
  for (const click of upTo(CLICKS)) {
    await page.goto(`${address.origin}/runs/${run}${address.search}`);
    const button = page.getByRole("button", { name: "Continue", exact: true }).first();
    await button.click({ trial: true });
    await sleep(Math.max(0, gateBegan + gateMs - Date.now()));
    const clickedAt = Date.now();
    await button.dispatchEvent("click");
    await until(() => existsSync(`${project.shared}/w${click + 1}-8`));
    await until(async () => (await project.json("status", run)).state !== "running");
    gateBegan = Date.now();
    delays.push(firstStart(click + 1) - clickedAt);
  }
  await browser.close();
  assert.equal(project.git("rev-parse", `${branch}^{tree}`), script.tree);
  await project.remove();

  const value =
    `${duration(median(delays))}, at worst ${duration(Math.max(...delays))}, ` +
    `against ${duration(median(theirs))} for the script`;
  return [{ name, value, met: median(delays) < target }];
}
