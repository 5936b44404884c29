import { nameSaved, type Saved } from "../../plan/saved";
import type { Run } from "../../run/run";
import type { Surprise } from "./surprise";

/** Every gate lists all of it, since a worktree is often looked at only a wave after its own. */
export function savedSurprises({ saved, proposal }: Run): Surprise[] {
  if (saved.length === 0) return [];
  const placeOf = ({ repo, ref, folder }: Saved): string => {
    const label = proposal.repos.find(({ name }) => name === repo)?.label;
    if (ref) return `Kept as ${ref}${proposal.repos.length > 1 ? `, in ${label}` : ""}`;
    return folder ? `Kept in ${folder}` : "Not kept.";
  };
  return [
    {
      tone: "warn",
      glyph: "flag",
      title: "Worktrees held more than the work that merges",
      detail: "None of this is in the result.",
      lines: saved.map((item) => ({ text: `${nameSaved(item)} ${placeOf(item)}` })),
    },
  ];
}
