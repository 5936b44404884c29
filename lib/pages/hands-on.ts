import { readFile } from "node:fs/promises";
import { filesWithMarkers, mergeTrees } from "../git/merge";
import { checkoutOf } from "../git/repository";
import { worktreeOf } from "../git/slot";
import { includesPath, type RepoPath } from "../plan/outcome";
import { conflicted, newestMerge, type Addition } from "../run/additions/addition";
import { workspaceObstacle } from "../run/additions/workspace";
import { headOf } from "../run/proposal";
import type { Run } from "../run/run";
import { branchEdits, movedBases, type MovedBase } from "../store/branches";
import { previewLogFile, readKeeper } from "../store/keeper";
import { loadRun } from "../store/runs";
import { inspectWorkspace, workspaceSite } from "../store/workspace";
import { additionView, type AdditionView } from "../view/gate/additions";
import {
  handsOnOf,
  type HandsOn,
  type HandsOnFacts,
  type PreviewState,
} from "../view/gate/hands-on";
import { pathLabel } from "../view/node-names";
import { additionSpans, between } from "./changes";
import { filesIn } from "./gate-files";

const LOG_TAIL = 8_000;

export async function previewOf(id: string): Promise<PreviewState> {
  await loadRun(id);
  const { phase = "ended", previews = false, port, problem = null } = readKeeper(id) ?? {};
  const isShown = previews && (phase !== "ended" || problem);
  const log = isShown ? await readFile(previewLogFile(id), "utf8").catch(() => "") : "";
  return {
    phase: phase === "ended" ? "off" : phase,
    previews,
    // Not 127.0.0.1: a browser would send the dashboard's cookie to any port of that host.
    url: phase !== "ended" && port ? `http://localhost:${port}/` : null,
    problem,
    log: log.slice(-LOG_TAIL),
  };
}

/** The current repository's comes first. */
export function workspaceFolders(run: Run): string[] {
  const site = workspaceSite(run);
  return site.repos.map(({ name }) => worktreeOf(site, name).dir);
}

export async function workspaceFacts(run: Run): Promise<HandsOnFacts["workspace"]> {
  const state = await inspectWorkspace(run);
  return (
    state && {
      folders: workspaceFolders(run),
      unrecorded: state.unrecorded.map(pathLabel),
      isCurrent: state.isCurrent,
      failedCommand: state.filled.failed?.command,
    }
  );
}

/** `null` while the run is not at rest. */
export async function loadHandsOn(run: Run): Promise<HandsOn | null> {
  if (workspaceObstacle(run)) return null;
  const { repos } = run.proposal;
  const [workspace, edits, checkout, moved, preview, hasMarkers] = await Promise.all([
    workspaceFacts(run),
    branchEdits(run),
    checkoutOf(repos[0], repos[0].branch),
    movedBases(run).then((bases) => Promise.all(bases.map((base) => describeMove(run, base)))),
    previewOf(run.id),
    isMarked(run),
  ]);
  const facts = {
    workspace,
    hasBranchEdits: !!edits,
    isCheckedOut: !!checkout,
    moved,
    preview,
    hasMarkers,
  };
  return handsOnOf(run, facts);
}

async function isMarked(run: Run): Promise<boolean> {
  const change = conflicted(run)?.change;
  const spans = change ? between(run, change.start, change.heads) : [];
  const found = await Promise.all(
    spans.map(({ repo, from, to }) => filesWithMarkers(repo, from, to)),
  );
  return found.flat().length > 0;
}

async function describeMove(run: Run, moved: MovedBase): Promise<HandsOnFacts["moved"][number]> {
  const { repo, branch, tip, ahead, endedParent } = moved;
  // A branch that was begun anew shares no history, and git will not guess at its conflicts.
  const merged = await mergeTrees(repo, headOf(newestMerge(run).heads, repo.name), tip).catch(
    () => null,
  );
  const where = run.proposal.repos.length > 1 ? ` of ${repo.label}` : "";
  return {
    branch: `${branch ?? "HEAD"}${where}`,
    ahead,
    endedParent,
    conflicts: (merged?.conflicts ?? []).map((path) => pathLabel({ repo: repo.name, path })),
  };
}

export function additionsOf(run: Run): Promise<AdditionView[]> {
  const view = async (addition: Addition): Promise<AdditionView> => {
    const { kind, conflict, resolution } = addition;
    // What the base branch brought was reviewed on its way there.
    const isShown = (file: RepoPath): boolean =>
      conflict ? includesPath(conflict.paths, file) : kind === "edit" || !!resolution;
    const files = await filesIn(additionSpans(run, addition));
    return additionView(run, addition, files.filter(isShown));
  };
  return Promise.all(run.additions.all.map(view));
}
