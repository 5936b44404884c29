import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { FLOOD } from "../e2e/support/flood";
import { duration, median, repeat, timed, type Figure } from "./measure";
import { loadTime, serverMegabytes, withDashboard } from "./pages";
import { planOf, repositoryOf } from "./sample";

const LOADS = 9;
const TURNS = 30;
const SAMPLE_MS = 200;

const WORKER = `until [ -e "$SHARED/go" ]; do sleep 0.1; done; ${FLOOD}; touch "$SHARED/printed"; sleep 600`;

/** The largest renderer's private memory, as Chromium's task manager counts it. Needs Linux. */
async function tabMegabytes(page: Page): Promise<number> {
  const session = await page.context().browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const sizes = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => /RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
  return Math.round(Math.max(...sizes.map(Number)) / 1024);
}

/** Runs in the page: from a click on Later until the next part of the transcript is painted. */
function turnPage(): Promise<number> {
  const later = [...document.querySelectorAll("button")].find((b) => b.textContent === "Later")!;
  const began = performance.now();
  later.click();
  return new Promise((resolve) =>
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    }).observe(later.parentElement!.firstElementChild!, { subtree: true, characterData: true }),
  );
}

/** Runs in the page. */
function firstPartArrived(): number {
  const request = performance
    .getEntriesByType("resource")
    .find(({ name }) => name.includes("/transcript?"))!;
  return request.startTime + request.duration;
}

export async function benchTranscript(): Promise<Figure[]> {
  const project = repositoryOf(10);
  project.env.WAVEGATE_SANDBOX = "off";
  const run = await project.propose(planOf(project, 1, 1), WORKER);

  return withDashboard(project, async (page, origin) => {
    const most = { server: 0, tab: 0 };
    const sampled = async <T>(work: Promise<T>): Promise<T> => {
      const result = await work;
      most.server = Math.max(most.server, await serverMegabytes(project));
      most.tab = Math.max(most.tab, await tabMegabytes(page));
      return result;
    };
    const url = `${origin}/runs/${run}/timeline?node=w1-1`;
    await project.json("approve", run, "--detach");
    await page.goto(url);
    await page.getByText("Still working").waitFor();

    project.write({ "../shared/go": "" });
    while (!existsSync(`${project.shared}/printed`)) await sampled(sleep(SAMPLE_MS));
    await sampled(page.getByText("Transcript truncated").waitFor());
    const stop = await timed(async () => {
      await page.getByRole("button", { name: "Stop" }).dispatchEvent("click");
      await page.waitForFunction(() => document.querySelector("[data-run-state=stopped]"));
    });

    const arrivals: number[] = [];
    const load = async (): Promise<number> => {
      const ms = await loadTime(page, url);
      await page.getByText(/^Showing 0 KB/).waitFor();
      arrivals.push(await page.evaluate(firstPartArrived));
      return ms;
    };
    await sampled(load());
    const turned = median(await repeat(TURNS, () => sampled(page.evaluate(turnPage))));
    assert.match(await page.getByText(/^Showing/).innerText(), /^Showing 7\.\d MB/);
    const whileReading = most.tab;
    const loaded = median(await repeat(LOADS, () => sampled(load())));

    return [
      { name: "the page of a 200 MB transcript", value: duration(loaded), met: loaded < 300 },
      { name: "its first part, fetched by the page", value: duration(median(arrivals)) },
      { name: "turning to its next part", value: duration(turned), met: turned < 300 },
      { name: "Stop until the page says stopped", value: duration(stop.ms), met: stop.ms < 1000 },
      { name: "server, most memory", value: `${most.server} MB`, met: most.server < 350 },
      { name: "tab, most private memory", value: `${whileReading} MB`, met: whileReading < 200 },
      { name: `the same after ${LOADS} reloads`, value: `${most.tab} MB` },
    ];
  });
}
