import { expect, test } from "vitest";
import { readPlan } from "../formats/read-plan";
import { composeBrief, FIRST_ATTEMPT } from "./brief";

const { plan } = readPlan(
  JSON.stringify({
    sprint_name: "Search",
    tasks: [
      { name: "api", task: "Serve the results.", files: ["api/"] },
      { name: "index", task: "Index the pages. Use a trie.", files: ["index.js"] },
      { name: "ui", task: "Draw the box.", files: ["ui/"], deps: ["api"] },
    ],
    checks: ["npm test"],
  }),
);
const briefOf = (id, context = {}) =>
  composeBrief(
    plan,
    plan.nodes.find((node) => node.id === id),
    { ...FIRST_ATTEMPT, ...context },
  );
const BARE = { setup: [], copy: [], sandbox: { level: "off", caches: [] } };

test("a worker learns what is built beside it and after it, and to run the checks", () => {
  const brief = briefOf("api");
  expect(brief).toMatch(/beside you.*- index: Index the pages \(index\.js\)\n\n.*later.*- ui: /s);
  expect(brief).not.toContain("trie");
  expect(brief).toMatch(/Run these before you hand in.*- npm test/s);
  expect(briefOf("ui")).not.toMatch(/beside you|come later/);
});

test("it is told only what is true of its worktree", () => {
  const bare = briefOf("api", { workplace: BARE });
  expect(bare).toMatch(/Nothing has been installed.*WAVEGATE_SCRATCH.*WAVEGATE_PORT/s);
  expect(bare).not.toContain("sandbox");

  const sandbox = { level: "confined", caches: [] };
  const workplace = { install: ["npm ci"], setup: ["make"], copy: [".env"], sandbox };
  expect(briefOf("api", { workplace })).toMatch(/`npm ci`, `make`.*copied in: \.env.*sandbox/s);
});

test("it is told what is left of its ceilings", () => {
  const limits = { calls: 1, ms: 150_000, usd: 2, tokens: null };
  expect(briefOf("api", { limits })).toMatch(/1 tool call and 3 minutes.*have \$2(\.00)? left/s);
});
