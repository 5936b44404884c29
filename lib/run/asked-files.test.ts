import { expect, test } from "vitest";
import { pathNeeded, pathsInQuestion } from "./asked-files";

test.each([
  ["src/a.ts: its test", "src/a.ts"],
  ["`./src/a.ts` for the export", "src/a.ts"],
  ["Makefile: a new target", "Makefile"],
  ["Dockerfile", "Dockerfile"],
  [".gitignore, to leave out the cache", ".gitignore"],
  ["app/[id]/página.tsx (the route)", "app/[id]/página.tsx"],
  ["The router needs a change", undefined],
  ["../other/a.ts: shared", undefined],
  ["/etc/hosts: a name", undefined],
  [".git/config: a remote", undefined],
])("the request %j is for %j", (need, path) => {
  expect(pathNeeded(need)).toBe(path);
});

test.each([
  ["May I edit `src/a.ts` and b.test.js?", ["src/a.ts", "b.test.js"]],
  ["I need a file (docs/guide.md).", ["docs/guide.md"]],
  ["Should I add a flag, e.g. for v1.2 and/or 3.5?", []],
  ["console.log or print?", []],
  ["May I change ../secret.txt or https://example.com/a.js?", []],
])("the question %j names %j", (question, paths) => {
  expect(pathsInQuestion(question)).toEqual(paths);
});
