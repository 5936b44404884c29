import { findRun, loadHistory } from "../store/runs";
import { timelineOf, type Timeline } from "../view/gate/timeline";

export async function loadTimeline(
  id: string,
  asked: { node?: string; attempt?: number },
): Promise<Timeline | null> {
  const run = await findRun(id);
  if (!run) return null;
  // The log may have grown since the run was read.
  const entries = (await loadHistory(id)).slice(0, run.seq);
  return timelineOf(run, entries, Date.now(), asked);
}
