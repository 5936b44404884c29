import { treeOf } from "../git/commits";
import { searchPatch } from "../git/search-patch";
import { notesFor } from "../run/conversation";
import type { RunEvent } from "../run/events";
import { repoOf, nodeRun, type Run } from "../run/run";
import type { Stage } from "../run/stages";
import { focusOf, nodesIn } from "../view/gate/focus";
import { findStubs, STUB_WORDS } from "../view/gate/stubs";
import { surprisesOf, type StubScan } from "../view/gate/surprises";

/** Counts the gate's own list, so that no policy can pass a surprise that a person would be shown. */
export async function inspectGate(run: Run, stage: Stage): Promise<RunEvent> {
  const focus = focusOf(run);
  const ids = nodesIn(run, focus)
    .map(({ id }) => id)
    .filter((id) => nodeRun(run, id).state !== "skipped");
  const scan: StubScan = { stubs: [], truncated: false };
  const unmoved: string[] = [];
  for (const id of ids) {
    for (const { repo, start, commit } of nodeRun(run, id).work) {
      const { stdout, truncated } = await searchPatch(repoOf(run, repo), start, commit, STUB_WORDS);
      scan.stubs = scan.stubs.concat(findStubs(stdout).map((stub) => ({ ...stub, owner: id })));
      scan.truncated ||= truncated;
    }
    if (await ignoredNote(run, id)) unmoved.push(id);
  }
  const { length: surprises } = surprisesOf(run, focus, { groups: [], scan, unmoved });
  return { type: "gate.inspected", stage: stage.key, surprises };
}

/** A person sent it a note, and its files are as they were before that. */
async function ignoredNote(run: Run, id: string): Promise<boolean> {
  const record = nodeRun(run, id);
  const note = notesFor(record, record.attempts.length).find(({ kind }) => kind === "note");
  const before = record.attempts.findLast(
    ({ number, outcome, discarded }) =>
      number < (note?.seenBy[0] ?? 0) && outcome?.work && !discarded,
  )?.outcome?.work;
  if (!before) return false;
  for (const { repo: name, commit } of record.work) {
    const earlier = before.find(({ repo }) => repo === name)?.commit ?? commit;
    const repo = repoOf(run, name);
    if ((await treeOf(repo, earlier)) !== (await treeOf(repo, commit))) return false;
  }
  return true;
}
