import { expect, test } from "vitest";
import { contractsOf } from "./contracts";
import { emptyDossier } from "./dossier";

const node = (id, wave, repo, path) => ({
  ...{ id, wave, declared: true },
  owns: [{ repo, path, syntax: "path" }],
});
const NODES = [
  node("A", 1, ".", "src/a.ts"),
  node("B", 2, ".", "src/a.ts"),
  node("C", 1, "library", "pkg/c/c.go"),
  node("D", 3, ".", "docs/"),
];

test.each([
  ["./src/a.ts", ".", "src/a.ts", "B", 2],
  ["`src/a.ts:12` (inline)", ".", "src/a.ts", "B", 2],
  ["/home/someone/app/src/a.ts", ".", "src/a.ts", "B", 2],
  ["library/pkg/c/c.go", "library", "pkg/c/c.go", "C", 1],
  ["pkg/c", "library", "pkg/c/c.go", "C", 1],
  ["src/old.ts", ".", "src/old.ts", undefined, 3],
  ["/elsewhere/b.ts", ".", "", undefined, 3],
  ["", ".", "", undefined, 3],
])("the location %j is in %s at %j, and %s answers for it", (location, repo, path, owner, due) => {
  const contracts = [{ name: "", description: "", definition: "", location }];
  const plan = { nodes: NODES, dossier: { ...emptyDossier(), contracts } };
  expect(contractsOf(plan)).toMatchObject([{ repo, path, owner, due }]);
});
