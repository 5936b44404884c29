import { normalisePath, scopeMatches } from "../plan/scope";
import type { Scene } from "./scene";

export interface Lineage {
  upstream: Set<string>;
  downstream: Set<string>;
}

/**
 * What a node depends on, and what depends on it. Through the merges and gates that Wavegate adds
 * every node is related to every other, so the walk ends at those.
 */
export function lineageOf({ picture, cards }: Scene, id: string): Lineage {
  const added = new Set(cards.filter((card) => card.added).map((card) => card.id));
  const walk = (near: "from" | "to", far: "from" | "to"): Set<string> => {
    const steps = new Map<string, string[]>();
    for (const link of picture.links) {
      steps.set(link[near], [...(steps.get(link[near]) ?? []), link[far]]);
    }
    const reached = new Set(steps.get(id));
    for (const node of reached) {
      if (!added.has(node)) steps.get(node)?.forEach((next) => reached.add(next));
    }
    return reached;
  };
  return { upstream: walk("to", "from"), downstream: walk("from", "to") };
}

export function searchCards({ picture, cards }: Scene, query: string): string[] {
  const words = query.split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const hits = cards.filter(({ keywords, patterns }) =>
    words.every(
      (word) =>
        keywords.includes(word.toLowerCase()) ||
        // A plain word is no file, although "**" would match it.
        (/[./]/.test(word) &&
          patterns.some((scope) => scopeMatches(scope, scope.repo, normalisePath(word)))),
    ),
  );
  const found = new Set(hits.map(({ id }) => id));
  return picture.boxes.map(({ id }) => id).filter((id) => found.has(id));
}
