import { nameSaved, type Saved } from "../../plan/saved";
import { nodeRun, type Run } from "../../run/run";
import type { Surprise } from "./surprise";

/** Every gate lists all of it, since a worktree is often looked at only a wave after its own. */
export function savedSurprises(run: Run): Surprise[] {
  const { saved, proposal } = run;
  const placeOf = ({ repo, ref, folder }: Saved): string => {
    const label = proposal.repos.find(({ name }) => name === repo)?.label;
    if (ref) return `Kept as ${ref}${proposal.repos.length > 1 ? `, in ${label}` : ""}`;
    return folder ? `Kept in ${folder}` : "Not kept.";
  };
  const surprise = (items: Saved[], title: string, detail: string): Surprise[] => {
    const lines = items.map((item) => ({ text: `${nameSaved(item)} ${placeOf(item)}` }));
    return lines.length > 0 ? [{ tone: "warn", glyph: "flag", title, detail, lines }] : [];
  };
  const pinned = saved.filter((item) => isPinned(run, item));
  return [
    ...surprise(
      pinned,
      "A submodule was moved to commits that your copy of it did not have",
      "Only the pointer merges. Unless its remote has them, push them there before you share the result.",
    ),
    ...surprise(
      saved.filter((item) => !pinned.includes(item)),
      "Worktrees held more than the work that merges",
      "None of this is in the result.",
    ),
  ];
}

/** They are commits in a submodule whose pointer the same node has moved. */
function isPinned(run: Run, { kind, node, repo, submodule }: Saved): boolean {
  if (kind !== "commits" || !node || !submodule) return false;
  const { state, work } = nodeRun(run, node);
  const changes = work.find((one) => one.repo === repo)?.changes ?? [];
  return state !== "skipped" && changes.some(({ path }) => path === submodule);
}
