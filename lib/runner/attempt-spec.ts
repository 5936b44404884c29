import type { AttemptSpec } from "../attempt/spec";
import { composeBrief, homeRepo } from "../briefs/brief";
import { briefContext } from "../briefs/context";
import { CARRY_ON } from "../briefs/conversation";
import { filesWithMarkers, replay, type Replayed } from "../git/merge";
import { refName, saveRef } from "../git/refs";
import { showAdditions, type Point } from "../git/showing";
import { MINUTE_MS } from "../plan/budget";
import { servedId } from "../plan/design/subtasks";
import { headline } from "../plan/headline";
import { asItIs, asShown, type OutcomeReader } from "../plan/outcome";
import type { PlanNode } from "../plan/plan";
import { additionsAt } from "../run/additions/addition";
import { carriedPaths } from "../run/additions/carried";
import { remainingFor } from "../run/ceilings";
import { documentsToPlace } from "../run/finished-tasks";
import { headOf, type RunRepo } from "../run/proposal";
import { headsBefore, nodeRun, type Run } from "../run/run";
import { upstreamInStage, type Stage } from "../run/stages";
import { askMinutesFor } from "../settings/asking";
import { paragraphs } from "../text/markdown";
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

  const points = await Promise.all(
    run.proposal.repos.map((repo) => startingPoint(run, stage, node, repo)),
  );
  const repos = points.map(({ name, start, from, message, shown }) => ({
    name,
    start,
    from,
    message,
    shown,
  }));
  const conflicts = points.flatMap(({ name, conflicted }) =>
    conflicted.map((path) => ({ repo: name, path })),
  );

  const seesAdditions = repos.some(({ shown }) => shown);

  const { session } = record;
  // After an amendment, anything in the brief that the session remembers may be out of date.
  const remembers = session?.hash === run.proposal.hash;
  const compose = (read: OutcomeReader): { brief: string; prompt: string } => {
    const context = { ...briefContext(run, stage, node, read), conflicts, seesAdditions };
    const prompt = paragraphs(CARRY_ON, composeBrief(plan, node, { ...context, remembers }));
    return { brief: composeBrief(plan, node, context), prompt };
  };
  const [{ brief, prompt }, shown] = [compose(asItIs), compose(asShown)];

  return {
    run: run.id,
    node: node.id,
    attempt,
    ...(await chooseAgent(run, node)),
    brief,
    masked: shown.brief === brief ? undefined : { ...shown, prompt: session && shown.prompt },
    askMs: askMinutesFor(settings, node) * MINUTE_MS,
    resume: session && {
      session: session.id,
      prompt,
    },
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
    documents: documentsToPlace(run),
  };
}

/** The node's own earlier work goes on top of what now lies beneath it, conflicts and all. */
async function startingPoint(
  run: Run,
  stage: Stage,
  node: PlanNode,
  repo: RunRepo,
): Promise<AttemptSpec["repos"][number] & { conflicted: string[] }> {
  const onTopOf = async (base: string, nodes: PlanNode[]): Promise<Replayed> => {
    const pieces = piecesOf(run, repo.name, nodes);
    const result = await replay(repo, base, pieces, { leaveConflicts: true });
    return "commit" in result ? result : { commit: base, conflicted: [] };
  };
  const base = headOf(headsBefore(run, stage), repo.name);
  const upstream = upstreamInStage(stage, node);
  const { commit: start } = await onTopOf(base, upstream);
  const { commit: from, conflicted } = await onTopOf(start, [node]);
  const stillMarked = from === start ? [] : await filesWithMarkers(repo, start, from);
  const marked = [...new Set([...conflicted, ...stillMarked])];

  const additions = (stage.merges ? additionsAt(run, stage) : []).flatMap((addition) => {
    if (!addition.change) return [];
    const [start, commit] = [
      headOf(addition.change.start, repo.name),
      headOf(addition.change.heads, repo.name),
    ];
    const held = carriedPaths(run, [...upstream, node], addition, repo.name);
    return start === commit ? [] : { start, commit, held };
  });
  const point: Point =
    additions.length > 0
      ? await showAdditions(repo, { start, from }, additions, marked)
      : { start, from };
  // Nothing else leads to a commit that was made for this attempt to start from.
  if (point.from !== base)
    await saveRef(repo, refName(run.id, "starts", point.from.slice(0, 10)), point.from);
  return {
    ...point,
    name: repo.name,
    message: nodeRun(run, node.id).work.find((work) => work.repo === repo.name)?.message,
    conflicted: marked,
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
