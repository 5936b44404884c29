// Usage: npm run bench -- [real-waves.json] [--plans DIR] [--only NAME]…
import { existsSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { benchContinue, benchPrepared } from "./continue";
import { benchFirstStart } from "./first-start";
import { benchLargeDiff } from "./large-diff";
import { benchLayout } from "./layout";
import type { Figure } from "./measure";
import { benchLivePage, benchStoredRuns } from "./pages";
import { benchRemote } from "./remote";
import { benchClaims, benchReplay } from "./replay";
import { benchScaling } from "./scaling";
import { benchTaskLists } from "./task-lists";
import { benchTranscript } from "./transcript";
import { benchValidate } from "./validate";
import { benchFurtherWorkers, benchInstall, benchLargeRepository, benchSleepers } from "./waves";
import { benchWorkspace } from "./workspace";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", multiple: true }, plans: { type: "string" } },
});
const [recordedWaves] = positionals;
const beside = recordedWaves && path.join(path.dirname(recordedWaves), "impl");
const plans = values.plans ?? (beside && existsSync(beside) ? beside : "examples/demo/docs/IMPL");

const BENCHMARKS: Record<string, () => Promise<Figure[]>> = {
  large: benchLargeRepository,
  install: benchInstall,
  workspace: benchWorkspace,
  prepared: benchPrepared,
  workers: benchFurtherWorkers,
  sleepers: benchSleepers,
  continue: benchContinue,
  validate: () => benchValidate(plans),
  scaling: benchScaling,
  lists: benchTaskLists,
  layout: () => benchLayout(plans),
  live: benchLivePage,
  stored: benchStoredRuns,
  transcript: benchTranscript,
  diff: benchLargeDiff,
  start: benchFirstStart,
  remote: benchRemote,
  ...(recordedWaves && {
    replay: () => benchReplay(recordedWaves),
    claims: () => benchClaims(recordedWaves),
  }),
};

async function main(): Promise<void> {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, ${memory}, Node ${process.version}; plans: ${plans}`,
  );
  for (const name of values.only ?? Object.keys(BENCHMARKS)) {
    const benchmark = BENCHMARKS[name];
    if (!benchmark) throw new Error(`--only takes one of: ${Object.keys(BENCHMARKS).join(", ")}.`);
    console.log(`\n${name}`);
    for (const { name: label, value, met } of await benchmark()) {
      console.log(`  ${label}: ${value}${met === undefined ? "" : met ? " (met)" : " (MISSED)"}`);
    }
  }
}

await main();
