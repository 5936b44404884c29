import { worktreeOf } from "../../attempt/site";
import { isComplete, nodeRun, type Run } from "../../run/run";
import { attemptSite } from "../../store/sites";
import { checksOf } from "../../view/gate/checks";
import { focusOf, sinceLastLook, stopsOf } from "../../view/gate/focus";
import type { Gate } from "../../view/gate/gate";
import { outlookOf } from "../../view/gate/outlook";
import { attribute, markRevised } from "../../view/gate/owners";
import { surprisesOf } from "../../view/gate/surprises";
import { gateUrl } from "../../view/gate/urls";
import { verdictOf } from "../../view/gate/verdict";
import { workerView } from "../../view/gate/workers";
import { findRun } from "../runs";
import { between, changesIn, scanForStubs } from "./gate-changes";
import { filesIn } from "./gate-files";

export async function loadGate(
  id: string,
  asked: { wave?: number; since: boolean },
): Promise<Gate | null> {
  const run = await findRun(id);
  if (!run) return null;
  const focus = focusOf(run, asked.wave);
  const workers = focus.stages
    .flatMap(({ nodes }) => nodes)
    .map((node) => workerView(run, node, worktreesOf(run, node.id)));

  const look = sinceLastLook(run, focus);
  const [all, revised, scan] = await Promise.all([
    changesIn(run, focus, workers),
    filesIn(look ? between(run, look.from, look.to) : []),
    scanForStubs(run, focus, workers),
  ]);
  const showsSince = asked.since && revised.length > 0;
  const { wave } = focus;

  return {
    run: id,
    revision: run.revision,
    verdict: verdictOf(run, focus),
    stops: stopsOf(run, focus),
    begun: focus.stages.length > 0,
    settled: focus.stages.every((stage) => isComplete(run, stage)),
    surprises: surprisesOf(run, focus, scan),
    checks: checksOf(run, focus),
    workers,
    groups: showsSince
      ? attribute(run, workers, revised).filter(({ files }) => files.length > 0)
      : markRevised(all, revised),
    since:
      revised.length === 0
        ? null
        : {
            files: revised.length,
            shown: showsSince,
            href: gateUrl(id, { wave, changes: "since" }),
            allHref: gateUrl(id, { wave }),
          },
    outlook: outlookOf(run, focus),
  };
}

function worktreesOf(run: Run, node: string): string[] {
  const { attempts, holdsWorktree } = nodeRun(run, node);
  const attempt = attempts.at(-1);
  if (!attempt || !holdsWorktree) return [];
  const site = attemptSite(run, node, attempt);
  return site.repos.map(({ name }) => worktreeOf(site, name).dir);
}
