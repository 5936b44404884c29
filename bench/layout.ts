import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import Elk from "elkjs/lib/elk.bundled.js";
import { pictureFaults } from "../e2e/support/picture-faults";
import { readPlan } from "../lib/formats/read-plan";
import { layOut } from "../lib/view/picture/lay-out";
import type { Sketch } from "../lib/view/picture/picture";
import { sketchPlan } from "../lib/view/plan-scene";
import { duration, median, ratio, repeat, timed, type Figure } from "./measure";
import { nodeName, upTo } from "./sample";

const ROUNDS = 5;
const [WAVES, WORKERS] = [20, 48];

/** With its merges and gates, 1,001 nodes. Each task builds on two of the wave before. */
function largeSketch(): Sketch {
  const tasks = upTo(WAVES).flatMap((wave) =>
    upTo(WORKERS).map((worker) => ({
      name: nodeName(wave, worker),
      files: [nodeName(wave, worker)],
      deps:
        wave === 1
          ? []
          : [7, 11].map((step) => nodeName(wave - 1, ((worker * step + step) % WORKERS) + 1)),
    })),
  );
  const contract = { sprint_name: "large", budget: { max_workers: WORKERS }, tasks };
  return sketchPlan(readPlan(JSON.stringify(contract)).plan!);
}

/** The usual way to hold nodes in bands: one partition for each layer. Gives each node's `y`. */
async function partitioned({ figures }: Sketch): Promise<Map<string, number>> {
  const { children = [] } = await new Elk().layout({
    id: "plan",
    layoutOptions: {
      "elk.algorithm": "layered",
      "elk.direction": "DOWN",
      "elk.partitioning.activate": "true",
    },
    children: figures.map(({ id, layer }) => ({
      id,
      width: 120,
      height: 96,
      layoutOptions: { "elk.partitioning.partition": String(layer) },
    })),
    edges: figures.flatMap(({ id, deps }) =>
      deps.map((dep) => ({ id: `${dep} ${id}`, sources: [dep], targets: [id] })),
    ),
  });
  return new Map(children.map(({ id, y = 0 }) => [id, y]));
}

async function warmLayout(sketch: Sketch): Promise<number> {
  await layOut(sketch);
  return median(await repeat(ROUNDS, async () => (await timed(() => layOut(sketch))).ms));
}

async function slowestPlan(folder: string): Promise<Figure> {
  const sketches = readdirSync(folder).flatMap((name) => {
    const plan =
      name.endsWith(".yaml") && readPlan(readFileSync(path.join(folder, name), "utf8")).plan;
    return plan ? { name, sketch: sketchPlan(plan) } : [];
  });
  for (const { sketch } of sketches) await layOut(sketch);
  let slowest = { name: "", ms: 0 };
  for (const { name, sketch } of sketches) {
    const ms = await warmLayout(sketch);
    if (ms > slowest.ms) slowest = { name, ms };
  }
  return {
    name: `slowest of ${sketches.length} plans, warm`,
    value: `${duration(slowest.ms)} (${slowest.name})`,
    met: slowest.ms < 100,
  };
}

export async function benchLayout(plans: string): Promise<Figure[]> {
  const real = await slowestPlan(plans);
  const sketch = largeSketch();
  // Neither side is warmed up for this one.
  const ours = await timed(() => layOut(sketch));
  const elk = await timed(() => partitioned(sketch));

  assert.deepEqual(pictureFaults(sketch, ours.result, true), []);
  const layersDownwards = (yOf: Map<string, number>): number[] =>
    sketch.figures.toSorted((a, b) => yOf.get(a.id)! - yOf.get(b.id)!).map(({ layer }) => layer);
  const ourRows = new Map(ours.result.boxes.map(({ id, y }) => [id, y]));
  assert.deepEqual(layersDownwards(ourRows), layersDownwards(elk.result));

  const value = `${duration(ours.ms)} against ${duration(elk.ms)} partitioned: ${ratio(elk.ms, ours.ms)} faster`;
  return [{ name: `${sketch.figures.length} nodes`, value, met: elk.ms >= 20 * ours.ms }, real];
}
