import { includesPath } from "../plan/outcome";
import { basesOf } from "../run/additions/addition";
import { notesFor } from "../run/conversation";
import { changedPaths } from "../run/node-run";
import { nodeRun, stageRun, type Run } from "../run/run";
import { schedule } from "../run/scheduler";
import { loadHistory } from "../store/runs";
import type { ChangedFile } from "../view/gate/files";
import type { Focus } from "../view/gate/focus";
import type { ChangeGroup } from "../view/gate/gate";
import { lastLook } from "../view/gate/last-look";
import { attribute, flagged, withAuthors } from "../view/gate/owners";
import type { StubScan } from "../view/gate/surprises";
import type { WorkerView } from "../view/gate/workers";
import { between, nodeSpans, type Span } from "./changes";
import { filesIn, stubsIn } from "./gate-files";

/** Exactly what landing would bring. */
function wholeRun(run: Run): Span[] {
  return between(run, basesOf(run), run.heads);
}

function keptWork(run: Run, { id, state }: WorkerView): Span[] {
  return state === "skipped" ? [] : nodeSpans(run, id);
}

function asWorkOf(run: Run, node: string, files: ChangedFile[]): ChangedFile[] {
  return withAuthors(run, files, node).map((file) => flagged(run, node, file));
}

/** A wave is shown as each worker's own commit, which exists whether or not the wave has merged. */
export async function changesIn(
  run: Run,
  focus: Focus,
  workers: WorkerView[],
): Promise<ChangeGroup[]> {
  if (focus.whole) return attribute(run, workers, await filesIn(wholeRun(run)));
  const groups = await Promise.all(
    workers.map(async (worker) => {
      return { worker, files: asWorkOf(run, worker.id, await filesIn(keptWork(run, worker))) };
    }),
  );
  const fixed = withAuthors(run, await filesIn(await fixerSpans(run, focus)));
  return fixed.length > 0
    ? [...groups, { worker: null, title: "Rewritten by the fixing checks", files: fixed }]
    : groups;
}

/** The fold keeps only the tree after the fixes, so the one before them comes from the log. */
async function fixerSpans(run: Run, { stages }: Focus): Promise<Span[]> {
  if (!run.proposal.plan.checks.some(({ fix }) => fix)) return [];
  const events = (await loadHistory(run.id)).slice(0, run.seq).map(({ event }) => event);
  return stages.flatMap((stage) => {
    const at = events.findLastIndex((one) => one.type === "wave.merged" && one.stage === stage.key);
    const [merged, now] = [events[at], stageRun(run, stage).merge];
    // An edit or an update that came after the fixes is not part of them.
    const checked = events
      .slice(at)
      .find((one) => one.type === "wave.checked" && one.stage === stage.key);
    if (merged?.type !== "wave.merged" || checked?.type !== "wave.checked" || !now) return [];
    return between(run, merged.heads, now.contents.additions ? checked.heads : now.heads);
  });
}

/** What each worker changed after the person's last decision, if they had seen any of this work. */
export async function revisionsIn(
  run: Run,
  focus: Focus,
  workers: WorkerView[],
): Promise<{ revised: ChangeGroup[]; unmoved: string[] }> {
  const settled = !focus.earlier && schedule(run).state !== "running";
  const seen = settled && lastLook(run.id, (await loadHistory(run.id)).slice(0, run.seq));
  if (!seen || !workers.some(({ id }) => nodeRun(seen, id).work.length > 0))
    return { revised: [], unmoved: [] };

  const groups = await Promise.all(
    workers.map(async (worker) => {
      const [then, now] = [nodeRun(seen, worker.id), nodeRun(run, worker.id)];
      const spans = keptWork(run, worker).map((span) => {
        const earlier = then.work.find(({ repo }) => repo === span.repo.name);
        return { ...span, from: earlier?.commit ?? span.from };
      });
      // Its commit also holds the work of the nodes that it builds on.
      const own = [...changedPaths(then), ...changedPaths(now)];
      const files = (await filesIn(spans)).filter((file) => includesPath(own, file));
      const wasSentNote = now.attempts
        .slice(then.attempts.length)
        .some(({ number }) => notesFor(now, number).some(({ kind }) => kind === "note"));
      const answered = wasSentNote && worker.state === "done";
      return { worker, answered, files: asWorkOf(run, worker.id, files) };
    }),
  );
  return {
    revised: groups.filter(({ files }) => files.length > 0),
    unmoved: groups
      .filter(({ answered, files }) => answered && files.length === 0)
      .map(({ worker }) => worker.id),
  };
}

export async function scanForStubs(
  run: Run,
  focus: Focus,
  workers: WorkerView[],
  groups: ChangeGroup[],
): Promise<StubScan> {
  const owners = new Map(
    groups
      .toReversed()
      .flatMap(({ worker, files }) => files.map(({ label }) => [label, worker?.id])),
  );
  const { stubs, truncated } = await stubsIn(
    focus.whole ? wholeRun(run) : workers.flatMap((worker) => keptWork(run, worker)),
  );
  return {
    stubs: stubs.map((stub) => ({ ...stub, owner: owners.get(stub.path) ?? null })),
    truncated,
  };
}
