import type { Dossier } from "../../plan/dossier";
import { SCAFFOLD_STEP } from "../../plan/gates";
import { CURRENT_REPO, type PlanNode, type Scope } from "../../plan/plan";
import { normalisePath } from "../../plan/scope";
import type { Findings } from "../findings";
import { soundScopes } from "../graph-rules";
import { entriesOf } from "../shape";
import type { OwnershipTable } from "./ownership";
import type { Repos } from "./repos";
import type { Impl } from "./schema";

const TASK = `Write the scaffold files: the shared types and interfaces that the first wave builds on.

Where a file's contents are given as code, write that code. Where they are only described, or not given, write the file from the interface contracts. Implement nothing else, and leave the project building.`;

/** The scaffold files, and the step that writes them if there are any. */
export function readScaffolds(
  impl: Impl,
  table: OwnershipTable,
  repos: Repos,
  findings: Findings,
): { files: Dossier["scaffolds"]; step?: PlanNode } {
  const scopes = table.rowsOf(SCAFFOLD_STEP).map(({ scope }) => scope);
  const files: Dossier["scaffolds"] = [];
  for (const [index, scaffold] of entriesOf(impl.scaffolds)) {
    const path = scaffold.file_path || scaffold.file;
    const line = findings.lineOf(["scaffolds", index]);
    if (!path) {
      findings.warn(
        "SCHEMA",
        { line },
        `scaffolds[${index}] names no file, and is left out.`,
        'Add "file_path".',
      );
      continue;
    }
    const repo = scaffold.repo
      ? repos.resolve(scaffold.repo)
      : (table.repoOf(path) ?? CURRENT_REPO);
    scopes.push({ repo, path, syntax: "path", line } satisfies Scope);
    files.push({
      repo,
      path: normalisePath(path),
      contents: scaffold.contents ?? "",
      importPath: scaffold.import_path ?? "",
    });
  }
  if (scopes.length === 0) return { files };

  const step: PlanNode = {
    id: SCAFFOLD_STEP,
    kind: "agent",
    declared: false,
    role: "scaffold",
    wave: 0,
    deps: [],
    task: TASK,
    owns: soundScopes(SCAFFOLD_STEP, scopes, findings),
    where: "worktree",
    line: scopes[0]?.line,
  };
  return { files, step };
}
