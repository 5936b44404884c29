import type { AttemptSpec } from "../attempt/spec";
import { replay } from "../git/merge";
import { refName } from "../git/refs";
import { servedId } from "../plan/aides";
import { composeBrief, homeRepo } from "../plan/brief";
import { headline } from "../plan/headline";
import type { PlanNode } from "../plan/plan";
import { briefContext } from "../run/brief-context";
import { remainingFor } from "../run/ceilings";
import { headOf } from "../run/proposal";
import { headsBefore, nodeRun, type Run } from "../run/run";
import { upstreamInStage, type Stage } from "../run/stages";
import { chooseAgent } from "./agent";
import { piecesOf } from "./merging";

/** Describes the attempt that `run` has just recorded for `node`. */
export async function describeAttempt(
  run: Run,
  stage: Stage,
  node: PlanNode,
): Promise<AttemptSpec> {
  const { plan, settings } = run.proposal;
  const record = nodeRun(run, node.id);
  const attempt = record.attempts.length;

  const repos = await Promise.all(
    run.proposal.repos.map(async (repo) => {
      const onTopOf = async (base: string, nodes: PlanNode[]): Promise<string> => {
        const result = await replay(repo, base, piecesOf(run, repo.name, nodes), {
          preferPiece: true,
        });
        return "commit" in result ? result.commit : base;
      };
      const base = headOf(headsBefore(run, stage), repo.name);
      const start = await onTopOf(base, upstreamInStage(stage, node));
      return { name: repo.name, start, from: await onTopOf(start, [node]) };
    }),
  );

  return {
    run: run.id,
    node: node.id,
    attempt,
    ...(await chooseAgent(run, node)),
    brief: composeBrief(plan, node, briefContext(run, stage, node)),
    message: commitMessage(run, node),
    home: homeRepo(node),
    repos,
    ref: refName(run.id, "nodes", node.id, String(attempt)),
    owns: node.owns,
    granted: record.granted,
    offLimits: plan.offLimits,
    limits: remainingFor(run, record),
    stallMs: settings.stallMinutes * 60_000,
    readiness: settings,
  };
}

function commitMessage(run: Run, node: PlanNode): string {
  const oneLine = (text: string): string => text.replace(/\p{Cc}+/gu, " ");
  const subject = headline(node) || `work on ${run.proposal.plan.title}`;
  return [
    oneLine(`${servedId(node)}: ${subject}`),
    "",
    `Wavegate-Run: ${run.id}`,
    oneLine(`Wavegate-Node: ${servedId(node)}`),
    ...(node.wave === null ? [] : [`Wavegate-Wave: ${node.wave}`]),
  ].join("\n");
}
