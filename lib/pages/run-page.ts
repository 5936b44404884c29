import { worktreeOf } from "../attempt/site";
import { homeRepo } from "../briefs/brief";
import { questionOf } from "../run/conversation";
import { liveQuestions, type Question } from "../run/questions";
import { latestProposal, locate, nodeRun, type Run } from "../run/run";
import { schedule, type RunState } from "../run/scheduler";
import { attemptSite } from "../store/sites";
import { allowsFor } from "../view/gate/offers";
import type { MeterView } from "../view/meter";
import { metersOf } from "../view/meters";
import type { NodeDetails } from "../view/node-details";
import { runDetails } from "../view/run-details";
import { runOverlay } from "../view/run-overlay";
import type { Scene } from "../view/scene";
import { situationOf, type Situation } from "../view/situation";
import { fileLabel } from "./reviews";
import { sceneOf } from "./scenes";
import { stepViews } from "./steps";
import { storedBriefs } from "./told";

export interface RunHeading {
  id: string;
  seq: number;
  title: string;
  state: RunState;
  approved: boolean;
  /** The state in a sentence. */
  news: string;
  questions: Question[];
  /** The nodes that ended with a question and can be retried. */
  retries: { revision: number; nodes: string[] };
  repo: string;
  file: string;
  branch: string;
}

export function runHeading(run: Run): RunHeading {
  const { plan, repos, source } = latestProposal(run);
  return {
    id: run.id,
    seq: run.seq,
    title: plan.title,
    state: schedule(run).state,
    approved: run.approved,
    news: situationOf(run).title,
    questions: liveQuestions(run),
    retries: {
      revision: run.revision,
      nodes: [...run.nodes]
        .filter(([id, record]) => questionOf(record) && allowsFor(run, "retry", id))
        .map(([id]) => id),
    },
    repo: repos[0].label,
    file: fileLabel(repos[0].dir, source.file),
    branch: repos[0].branch,
  };
}

export interface LivePage {
  situation: Situation;
  meters: MeterView[];
  scene: Scene;
  details: NodeDetails | null;
}

export async function livePage(run: Run, node?: string): Promise<LivePage> {
  const { plan, warnings } = run.proposal;
  const now = Date.now();
  return {
    situation: situationOf(run),
    meters: metersOf(run, now),
    // Once approved, a plan's warnings are history, and pins would compete with the run's marks.
    scene: await sceneOf(plan, run.approved ? [] : warnings, runOverlay(run, now)),
    details: node === undefined ? null : await liveDetails(run, node, now),
  };
}

async function liveDetails(run: Run, id: string, now: number): Promise<NodeDetails | null> {
  const { plan, repos } = run.proposal;
  const recorded = runDetails(run, storedBriefs(run.id), id, now);
  const step = stepViews(repos[0].dir, plan).find((view) => view.node === id);
  const details = recorded && { ...recorded, step };
  const { attempts, holdsWorktree } = nodeRun(run, id);
  const [attempt, node] = [attempts.at(-1), locate(run, id)?.node];
  if (!details?.work || !attempt || !node || !holdsWorktree || run.closed) return details;
  const worktree = worktreeOf(attemptSite(run, id, attempt), homeRepo(node)).dir;
  return { ...details, work: { ...details.work, worktree } };
}
