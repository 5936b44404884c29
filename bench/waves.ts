import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { execa } from "execa";
import type { Project } from "../e2e/support/project";
import { duration, median, ratio, repeat, sum, timed, type Figure } from "./measure";
import { INSTANT, nodeName, planOf, repositoryOf, upTo } from "./sample";

const WAVES = 3;
const ROUNDS = 3;

const BY_HAND = `set -e; trees=$1; shift
for node; do
  git worktree add -q -b "$node" "$trees/$node"
  (cd "$trees/$node"; WAVEGATE_NODE=$node; ${INSTANT}; git add -A; git commit -qm "$node")
done
for node; do git merge -q --no-ff -m "Merge $node" "$node"; done`;

interface Timing {
  waves: number[];
  tree: string;
}

/** Neither side pays for writing out or deleting what the other left. */
async function settle(project: Project): Promise<void> {
  await project.cli("clean");
  await execa("sync");
}

async function byHand(project: Project, workers: number): Promise<Timing> {
  const base = project.git("rev-parse", "HEAD");
  const trees = mkdtempSync(`${project.root}/trees-`);
  const options = { cwd: project.dir, env: project.env, extendEnv: false };
  const waves: number[] = [];
  for (const wave of upTo(WAVES)) {
    const nodes = upTo(workers).map((worker) => nodeName(wave, worker));
    waves.push(
      (await timed(() => execa("sh", ["-c", BY_HAND, "sh", trees, ...nodes], options))).ms,
    );
    for (const node of nodes) project.git("worktree", "remove", `${trees}/${node}`);
    project.git("branch", "--quiet", "--delete", ...nodes);
    await execa("sync");
  }
  const tree = project.git("rev-parse", "HEAD^{tree}");
  project.git("reset", "--quiet", "--hard", base);
  return { waves, tree };
}

/** The first wave's time includes `run` as well as `approve`. */
export async function throughWavegate(project: Project, workers: number): Promise<Timing> {
  const plan = planOf(project, workers, WAVES);
  let step = await timed(() => project.start(plan, INSTANT));
  const waves = [step.ms];
  while (step.result.state === "awaiting-continue") {
    const { run } = step.result;
    await execa("sync");
    step = await timed(() => project.json("continue", run));
    waves.push(step.ms);
  }
  assert.equal(step.result.state, "done", step.result.reason);
  await settle(project);
  return { waves, tree: project.git("rev-parse", `${step.result.branch}^{tree}`) };
}

/** The median time of each wave, on either side. */
async function compare(
  files: number,
  workers: number,
  sandbox = "auto",
): Promise<{ hand: number[]; ours: number[] }> {
  const project = repositoryOf(files);
  project.env.WAVEGATE_SANDBOX = sandbox;
  const rounds = await repeat(ROUNDS, async () => {
    await settle(project);
    const hand = await byHand(project, workers);
    const ours = await throughWavegate(project, workers);
    assert.equal(ours.tree, hand.tree);
    return { hand, ours };
  });
  await project.remove();
  const medians = (side: "hand" | "ours"): number[] =>
    upTo(WAVES).map((wave) => median(rounds.map((round) => round[side].waves[wave - 1] ?? NaN)));
  return { hand: medians("hand"), ours: medians("ours") };
}

export async function benchLargeRepository(): Promise<Figure[]> {
  const { hand, ours } = await compare(10_000, 8);
  const figure = (name: string, from: number, target: number): Figure => {
    const [theirs, own] = [sum(hand.slice(from)), sum(ours.slice(from))];
    const value = `${duration(own)} against ${duration(theirs)} by hand: ${ratio(theirs, own)} faster`;
    return { name: `10,000 files, 8 workers, ${name}`, value, met: theirs / own >= target };
  };
  return [figure("3 waves", 0, 2), figure("waves 2 and 3", 1, 3)];
}

async function furtherWorker(sandbox: string): Promise<Figure> {
  const [few, many] = [await compare(200, 8, sandbox), await compare(200, 32, sandbox)];
  const added = (side: "hand" | "ours"): number =>
    (sum(many[side]) - sum(few[side])) / (24 * WAVES);
  return {
    name: `200 files, each further worker from 8 to 32, sandbox ${sandbox}`,
    value: `${duration(added("ours"))} against ${duration(added("hand"))} by hand`,
    met: added("ours") <= added("hand"),
  };
}

/** The script has no sandbox, so Wavegate is measured without its own too. */
export async function benchFurtherWorkers(): Promise<Figure[]> {
  return [await furtherWorker("auto"), await furtherWorker("off")];
}

export async function benchSleepers(): Promise<Figure[]> {
  const project = repositoryOf(200);
  const wave = async (workers: number): Promise<number> => {
    const run = await project.propose(planOf(project, workers, 1), `sleep 20; ${INSTANT}`);
    const { ms, result } = await timed(() => project.json("approve", run));
    assert.equal(result.state, "done");
    return ms;
  };
  const [one, sixteen] = [await wave(1), await wave(16)];
  await project.remove();
  const value = `${duration(sixteen)} against ${duration(one)} for one: ${ratio(sixteen, one)}`;
  return [{ name: "16 workers that sleep 20 s", value, met: sixteen <= 1.15 * one }];
}
