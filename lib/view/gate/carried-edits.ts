import type { PlanNode } from "../../plan/plan";
import { carriedPaths } from "../../run/additions/carried";
import type { Run } from "../../run/run";
import { pathLabel } from "../node-names";
import { firstLines, type Surprise } from "./surprise";

/** The worker had the last word in those files, and may have overwritten what the person wrote. */
export function carriedEdits(run: Run, node: PlanNode): Surprise[] {
  const edits = run.additions.all.filter(({ kind }) => kind === "edit");
  const files = run.proposal.repos.flatMap(({ name: repo }) =>
    edits
      .flatMap((edit) => carriedPaths(run, [node], edit, repo))
      .map((path) => pathLabel({ repo, path })),
  );
  if (files.length === 0) return [];
  return [
    {
      tone: "warn",
      glyph: "flag",
      title: `${node.id} worked on top of your edit`,
      detail: "Its version of these files is what merges. See that it kept what you meant.",
      lines: firstLines([...new Set(files)], (path) => ({ path, text: "" })),
    },
  ];
}
