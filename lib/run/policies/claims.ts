import { isSubtask, servedId, usesWorker } from "../../plan/design/subtasks";
import type { RepoPath } from "../../plan/outcome";
import { companionsAmong } from "../../plan/own-companions";
import type { PlanNode } from "../../plan/plan";
import { foldPath, matchesInAnyCase, mayWrite, namesOneFile } from "../../plan/scope";
import { isIntegrationAgent } from "../../plan/wiring";
import { failedRequired } from "../../plan/work";
import type { EventOf } from "../events";
import { changedPaths } from "../node-run";
import { locate, nodeRun, runStages, stageRun, type Run } from "../run";
import type { Stage } from "../stages";
import { isProtected } from "./protected";

/** Why a worker cannot have a file without a person. */
export type ClaimRefusal =
  | { kind: "held"; holder: string }
  | { kind: "protected" }
  /** The policy gives it only the tests, snapshots and lockfiles of its own files. */
  | { kind: "not-companion" }
  | { kind: "no-claims" };

type Claim = EventOf<"paths.claimed">;

/** A reader's changes never merge, and an integration agent has its connectors and no more. */
export function takesFiles(node: PlanNode): boolean {
  const writes = node.where === "worktree" || (node.where === "primary" && node.owns.length > 0);
  const isForWave = !isSubtask(node) || node.duty === "candidate";
  return usesWorker(node) && writes && isForWave && !isIntegrationAgent(node);
}

/** The guard asks for a file before an edit. `existing` are the files of its repository. */
export function decideClaim(
  run: Run,
  id: string,
  file: RepoPath,
  existing: readonly string[] = [],
): Claim | ClaimRefusal {
  const found = locate(run, id);
  // A swarm's own attempts are its referee's, which only reads.
  if (!found || found.node.swarm || nodeRun(run, id).state !== "running")
    return { kind: "no-claims" };
  const [refusal] = refusalsOf(run, found.stage, found.node, [file], existing);
  return refusal ?? claim(run, found.stage, found.node, [file]);
}

/** What the audit found outside a finished worker's files, as far as the policy lets it keep that. */
export function nextClaim(run: Run, stage: Stage): Claim | null {
  if (!run.proposal.settings.claim) return null;
  for (const node of [...stage.nodes, ...stage.subtasks]) {
    const { state, outside } = nodeRun(run, node.id);
    // A candidate that has lost for good must not take files from the rest of the wave.
    const isMoot = isSubtask(node) && nodeRun(run, node.serves).state !== "pending";
    if (state !== "out-of-scope" || isMoot) continue;
    const refusals = refusalsOf(run, stage, node, outside);
    const free = outside.filter((_, index) => !refusals[index]);
    if (free.length > 0) return claim(run, stage, node, free);
  }
  return null;
}

/** For each of `files`, why `node` cannot claim it, or `null` if it can. */
function refusalsOf(
  run: Run,
  stage: Stage,
  node: PlanNode,
  files: RepoPath[],
  existing: readonly string[] = [],
): (ClaimRefusal | null)[] {
  const { claim: policy } = run.proposal.settings;
  const holderOf = holdersBesides(run, stage, node);
  const isCompanion = policy === "tests" ? companionTest(run, node, files, existing) : () => true;
  return files.map((file) => {
    const holder = holderOf(file);
    if (holder) return { kind: "held", holder };
    if (!policy || !stage.merges || !takesFiles(node)) return { kind: "no-claims" };
    if (isProtected(run.proposal, node, file)) return { kind: "protected" };
    return isCompanion(file) ? null : { kind: "not-companion" };
  });
}

/** Tells which of `files` are tests, snapshots or lockfiles of what the plan gave the node. */
export function companionTest(
  run: Run,
  node: PlanNode,
  files: RepoPath[],
  existing: readonly string[] = [],
): (file: RepoPath) => boolean {
  const known = [...node.owns.filter(namesOneFile), ...changedPaths(nodeRun(run, node.id))];
  const byRepo = [...new Set(files.map(({ repo }) => repo))].map((repo) => {
    const inRepo = (list: RepoPath[]): string[] =>
      list.flatMap((file) => (file.repo === repo ? file.path : []));
    const own = [...inRepo(known), ...existing].filter((path) =>
      mayWrite(node.owns, [], repo, path),
    );
    return [repo, companionsAmong(inRepo(files), own)] as const;
  });
  const companions = new Map(byRepo);
  return ({ repo, path }) => companions.get(repo)?.has(path) ?? false;
}

/** Who else in the wave owns, has claimed or has changed a file, in any letter case. */
function holdersBesides(
  run: Run,
  stage: Stage,
  node: PlanNode,
): (file: RepoPath) => string | undefined {
  const keyOf = ({ repo, path }: RepoPath): string => `${repo}\0${foldPath(path)}`;
  // The candidates of one swarm are not each other's rivals, since only one of them merges.
  const others = runStages(run)
    .filter((other) => other === stage || (stage.wave !== null && other.wave === stage.wave))
    .flatMap(({ nodes, subtasks }) => [...nodes, ...subtasks])
    .filter((other) => servedId(other) !== servedId(node));
  const taken = new Map<string, string>();
  for (const other of others) {
    const record = nodeRun(run, other.id);
    // A dropped node keeps what the plan gave it, since a retry may bring it back.
    if (nodeRun(run, servedId(other)).state === "skipped") continue;
    for (const file of isSubtask(other) ? [] : changedPaths(record)) {
      if (!taken.has(keyOf(file))) taken.set(keyOf(file), other.id);
    }
    for (const file of record.granted) taken.set(keyOf(file), servedId(other));
  }
  return (file) =>
    others.find(({ owns }) => owns.some((scope) => matchesInAnyCase(scope, file.repo, file.path)))
      ?.id ?? taken.get(keyOf(file));
}

function claim(run: Run, stage: Stage, node: PlanNode, paths: RepoPath[]): Claim {
  const wasRed = failedRequired(stageRun(run, stage).superseded.at(-1)?.results ?? []).length > 0;
  const wasSentBack = wasRed && nodeRun(run, node.id).attempts.at(-1)?.request !== undefined;
  const inRepair = wasSentBack || run.repairs.some(({ nodes }) => nodes.includes(servedId(node)));
  return { type: "paths.claimed", node: node.id, paths, ...(inRepair && { inRepair }) };
}
