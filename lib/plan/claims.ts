import { memoise } from "../collections/memoise";
import type { PlanNode, Scope } from "./plan";
import { namesOneFile, scopePrefix, scopesOverlap } from "./scope";

export interface Claim {
  node: PlanNode;
  scope: Scope;
}

/** Who owns what, filed by folder so that a wide wave is not compared pair by pair. */
export class Claims {
  private readonly at = new Map<string, Claim[]>();
  private readonly below = new Map<string, Claim[]>();
  private readonly repoOfPath = new Map<string, string>();

  add(node: PlanNode): void {
    for (const scope of node.owns) {
      const { place, parents } = locate(scope);
      this.repoOfPath.set(scope.path, scope.repo);
      file(this.at, place, { node, scope });
      for (const parent of parents) file(this.below, parent, { node, scope });
    }
  }

  /** Whether anything overlaps `scope`. */
  has(scope: Scope): boolean {
    return this.repoOfPath.get(scope.path) === scope.repo || !this.against(scope).next().done;
  }

  /** The claims that overlap `scope`. */
  *against(scope: Scope): Generator<Claim, undefined> {
    const { place, parents } = locate(scope);
    const near = [this.at.get(place), this.below.get(place)];
    for (const claims of [...near, ...parents.map((parent) => this.at.get(parent))]) {
      for (const claim of claims ?? []) if (scopesOverlap(claim.scope, scope)) yield claim;
    }
  }
}

/** The better name for what two overlapping scopes share: a file rather than a folder or glob. */
export function sharedPath(a: Scope, b: Scope): string {
  if (namesOneFile(a) !== namesOneFile(b)) return namesOneFile(a) ? a.path : b.path;
  return scopePrefix(b).length > scopePrefix(a).length ? b.path : a.path;
}

function file(index: Map<string, Claim[]>, key: string, claim: Claim): void {
  if (!index.get(key)?.push(claim)) index.set(key, [claim]);
}

const locate = memoise((scope: Scope) => {
  const segments = scopePrefix(scope).split("/").filter(Boolean);
  const parents = segments.map((_, depth) => segments.slice(0, depth).join("/"));
  return { place: segments.join("/"), parents };
});
