import assert from "node:assert/strict";
import { execa } from "execa";
import type { Project } from "../e2e/support/project";
import { duration, median, ratio, repeat, sum, timed, type Figure } from "./measure";
import { addInstall, INSTANT, planOf, repositoryOf, wavesOf } from "./sample";
import { byScript, type Timing, type Work } from "./script";

const WAVES = 3;
const ROUNDS = 3;

/** Neither side pays for writing out or deleting what the other left, nor keeps an install. */
async function settle(project: Project): Promise<void> {
  await project.cli("clean");
  await execa("sync");
}

/** The first wave's time includes `run` as well as `approve`. No time passes at a gate. */
export async function throughWavegate(
  project: Project,
  plan: string,
  { worker, install, check }: Work,
  ...flags: string[]
): Promise<Timing> {
  if (install) flags.push("--install", install);
  if (check) flags.push("--check", check);
  let step = await timed(() => project.start(plan, worker, ...flags));
  const waves = [step.ms];
  while (step.result.state === "awaiting-continue") {
    const { run } = step.result;
    step = await timed(() => project.json("continue", run));
    waves.push(step.ms);
  }
  assert.equal(step.result.state, "done", step.result.reason);
  return { waves, tree: project.git("rev-parse", `${step.result.branch}^{tree}`) };
}

/** The median time of all waves, on either side. */
async function compare(
  files: number,
  workers: number,
  { sandbox = "auto", installs = false } = {},
): Promise<{ script: number; ours: number }> {
  const project = repositoryOf(files);
  project.env.WAVEGATE_SANDBOX = sandbox;
  const work = { worker: INSTANT, install: installs ? addInstall(project) : undefined };
  const rounds = await repeat(ROUNDS, async () => {
    await settle(project);
    const script = await byScript(project, wavesOf(workers, WAVES), work);
    await settle(project);
    const ours = await throughWavegate(project, planOf(project, workers, WAVES), work);
    assert.equal(ours.tree, script.tree);
    return { script, ours };
  });
  await project.remove();
  const total = (side: "script" | "ours"): number =>
    median(rounds.map((round) => sum(round[side].waves)));
  return { script: total("script"), ours: total("ours") };
}

async function largeRepository(name: string, installs: boolean, target: number): Promise<Figure[]> {
  const { script, ours } = await compare(10_000, 8, { installs });
  const value = `${duration(ours)} against ${duration(script)} for the script: ${ratio(script, ours)} as fast`;
  return [{ name, value, met: script / ours >= target }];
}

export function benchLargeRepository(): Promise<Figure[]> {
  return largeRepository("10,000 files, 8 workers, 3 waves", false, 1);
}

export function benchInstall(): Promise<Figure[]> {
  return largeRepository("10,000 files, 8 workers, 3 waves, with an install", true, 1.5);
}

async function furtherWorker(sandbox: string): Promise<Figure> {
  const [few, many] = [await compare(200, 8, { sandbox }), await compare(200, 32, { sandbox })];
  const added = (side: "script" | "ours"): number => (many[side] - few[side]) / (24 * WAVES);
  return {
    name: `200 files, each further worker from 8 to 32, sandbox ${sandbox}`,
    value: `${duration(added("ours"))} against ${duration(added("script"))} for the script`,
    met: added("ours") <= added("script"),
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
