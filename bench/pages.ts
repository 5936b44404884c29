import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Page } from "@playwright/test";
import { PrismaLibSql } from "@prisma/adapter-libsql";
import { execa } from "execa";
import type { Project } from "../e2e/support/project";
import type { Entry } from "../lib/run/events";
import { findBrowser } from "../scripts/find-browser.mjs";
import { duration, median, percentile, repeat, timed, type Figure } from "./measure";
import { INSTANT, planOf, repositoryOf } from "./sample";

const LIVE_WORKERS = 32;
const CALLS = 20;
const STORED_RUNS = 1_000;
const LOADS = 15;
const SETTLE_MS = 1_000;

/** Once the page is watching, one call a second, each worker at its own point in the second. */
const CALLER = `until [ -e "$SHARED/go" ]; do sleep 1; done
sleep "0.$(( \${WAVEGATE_NODE#w1-} * 3 % 90 + 10 ))"
for call in $(seq ${CALLS}); do echo '{"type":"call","name":"Read"}'; sleep 1; done
sleep 3600`;

export async function withDashboard<T>(
  project: Project,
  use: (page: Page, origin: string, startMs: number) => Promise<T>,
): Promise<T> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const started = await timed(() => project.serve());
    const address = new URL(started.result as string);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(180_000);
    await page.request.get(address.href, { maxRedirects: 0 });
    return await use(page, address.origin, started.ms);
  } finally {
    await browser.close();
    await project.remove();
  }
}

async function query(project: Project, sql: string): Promise<unknown[][]> {
  const store = await new PrismaLibSql({ url: `file:${project.home}/store.db` }).connect();
  const { rows } = await store.queryRaw({ sql, args: [], argTypes: [] });
  await store.dispose();
  return rows;
}

interface Sighting {
  node: string;
  calls: number;
  at: number;
}

/** Runs in the page: notes when each card's count of calls has been painted. */
function watchCards(): Sighting[] {
  const sightings: Sighting[] = [];
  new MutationObserver(() => {
    const shown = [...document.querySelectorAll<HTMLElement>("[data-node]")].map((card) => ({
      node: card.dataset.node ?? "",
      calls: Number(/(\d+) calls?/.exec(card.textContent)?.[1] ?? 0),
    }));
    // A task that is queued during a frame runs once that frame is drawn.
    requestAnimationFrame(() =>
      setTimeout(() => sightings.push(...shown.map((card) => ({ ...card, at: Date.now() })))),
    );
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  return sightings;
}

export async function benchLivePage(): Promise<Figure[]> {
  const project = repositoryOf(10);
  project.env.WAVEGATE_SANDBOX = "off";
  const plan = planOf(project, LIVE_WORKERS, 1);
  const run = await project.propose(plan, CALLER, "--max-workers", String(LIVE_WORKERS));

  const delays = await withDashboard(project, async (page, origin) => {
    await project.json("approve", run, "--detach");
    await page.goto(`${origin}/runs/${run}`);
    await page
      .locator("[data-clock]")
      .nth(LIVE_WORKERS - 1)
      .waitFor({ state: "attached" });
    const watching = await page.evaluateHandle(watchCards);
    project.write({ "../shared/go": "" });
    // All of them stay alive until the last call is drawn.
    await page.waitForFunction(
      ({ sightings, workers, most }) =>
        new Set(sightings.filter(({ calls }) => calls === most).map(({ node }) => node)).size ===
        workers,
      { sightings: watching, workers: LIVE_WORKERS, most: CALLS },
      { polling: 1_000 },
    );

    const sightings = await watching.jsonValue();
    const rows = await query(project, "SELECT body FROM Event");
    return rows.flatMap(([body]) => {
      const { at, event } = JSON.parse(body as string) as Entry;
      if (event.type !== "attempt.spent") return [];
      const seen = sightings.find(
        ({ node, calls }) => node === event.node && calls >= event.usage.calls!,
      );
      assert(seen, `Call ${event.usage.calls} of ${event.node} was never shown.`);
      return seen.at - at;
    });
  });

  const p95 = percentile(delays, 0.95);
  return [
    {
      name: `event stored to pixel changed, ${LIVE_WORKERS} live workers`,
      value: `p95 ${duration(p95)}, median ${duration(median(delays))}, of ${delays.length} events`,
      met: p95 < 250,
    },
  ];
}

/** From asking for a page until its content is painted and its scripts have loaded. */
export async function loadTime(page: Page, url: string): Promise<number> {
  // Otherwise the page before, still starting up in the same tab, would be timed too.
  await sleep(SETTLE_MS);
  await page.goto(url);
  return page.evaluate(
    () =>
      new Promise<number>((resolve) =>
        new PerformanceObserver((list) => {
          const [painted] = list.getEntriesByName("first-contentful-paint");
          const [navigation] = performance.getEntriesByType(
            "navigation",
          ) as PerformanceNavigationTiming[];
          if (painted) resolve(Math.max(painted.startTime, navigation!.loadEventStart));
        }).observe({ type: "paint", buffered: true }),
      ),
  );
}

export async function serverMegabytes({ servers: [server] }: Project): Promise<number> {
  const { stdout } = await execa`ps -o rss= -p ${server.pid}`;
  return Math.round(Number(stdout) / 1024);
}

export async function benchStoredRuns(): Promise<Figure[]> {
  const project = repositoryOf(10);
  const { run, state } = await project.finish(await project.start(planOf(project, 4, 3), INSTANT));
  assert.equal(state, "done");
  await query(
    project,
    `WITH RECURSIVE copy(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copy WHERE n < ${STORED_RUNS})
     INSERT INTO Event SELECT run || '-' || n, seq, body FROM Event, copy`,
  );

  return withDashboard(project, async (page, origin, startMs) => {
    const memory: number[] = [];
    const load = async (url: string): Promise<number> => {
      const ms = await loadTime(page, url);
      memory.push(await serverMegabytes(project));
      return ms;
    };
    const first = await load(origin);
    assert.equal(await page.title(), `(${STORED_RUNS}) Wavegate`);
    const home = median(await repeat(LOADS, () => load(origin)));
    let copy = 1;
    const drawn: number[] = [];
    const loadRun = async (): Promise<number> => {
      const ms = await load(`${origin}/runs/${run}-${++copy}`);
      const shown = await page.waitForFunction(
        () => document.querySelector(".react-flow__node") && performance.now(),
      );
      drawn.push(Number(await shown.jsonValue()));
      return ms;
    };
    const runPage = median(await repeat(LOADS, loadRun));
    const most = Math.max(...memory);
    return [
      { name: `home with ${STORED_RUNS} runs`, value: duration(home), met: home < 300 },
      { name: "a run among them, not read before", value: duration(runPage), met: runPage < 300 },
      { name: "until its graph is drawn too", value: duration(median(drawn)) },
      { name: "the first visit", value: duration(first), met: first < 1000 },
      { name: "before it, from the command to the address", value: duration(startMs) },
      { name: "server, most memory after a page", value: `${most} MB`, met: most < 350 },
    ];
  });
}
