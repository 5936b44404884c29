import { memoise } from "../../collections/memoise";
import type { RepoPath } from "../../plan/outcome";
import type { PlanNode, Scope } from "../../plan/plan";
import { PROTECTED_PATHS, protectedPatterns } from "../../plan/protected";
import { matchesInAnyCase } from "../../plan/scope";
import type { Proposal } from "../proposal";

type Terms = Pick<Proposal, "plan" | "repos" | "source"> & {
  settings: Pick<Proposal["settings"], "protect">;
};

const protectedScopes = memoise(scopesOf);

/** Whether no policy may give this file to `node`. A person still can. */
export function isProtected(terms: Terms, node: PlanNode, { repo, path }: RepoPath): boolean {
  const { always, frozen } = protectedScopes(terms);
  const isIn = (scope: Scope): boolean => matchesInAnyCase(scope, repo, path);
  return always.some(isIn) || (node.wave !== 0 && frozen.some(isIn));
}

function scopesOf({ plan, repos, source, settings }: Terms): { always: Scope[]; frozen: Scope[] } {
  const scope = (repo: string, path: string): Scope => ({ repo, path, syntax: "path" });
  const everywhere = [...PROTECTED_PATHS, ...protectedPatterns(settings.protect)];
  const owned = plan.nodes.flatMap(({ owns }) => owns);
  return {
    always: [
      ...repos.flatMap(({ name }) => everywhere.map((path) => scope(name, path))),
      ...repos
        .filter(({ dir }) => source.file.startsWith(`${dir}/`))
        .map(({ name, dir }) => scope(name, source.file.slice(dir.length + 1))),
      ...plan.offLimits,
      // What an owner of the whole repository may not write, nobody may take.
      ...[...new Set(owned.flatMap(({ except = [] }) => except))].map((path) =>
        scope(repos[0].name, path),
      ),
    ],
    frozen: plan.dossier.scaffolds.map(({ repo, path }) => scope(repo, path)),
  };
}
