import fc from "fast-check";
import picomatch from "picomatch";
import { describe, expect, it } from "vitest";
import type { Scope } from "./plan";
import {
  leavesRepository,
  literalRoot,
  mayWrite,
  normalisePath,
  scopeMatches,
  scopesOverlap,
} from "./scope";

const scope = (path: string, syntax: Scope["syntax"] = "path"): Scope => ({
  repo: ".",
  path,
  syntax,
});
const pathsOf = (...segments: string[]) =>
  fc
    .array(fc.constantFrom(...segments), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join("/"));
const files = pathsOf("a", "b", "A", "a.ts");

describe("paths", () => {
  it.each([
    [" ./a//b ", "a/b"],
    ["a/../b", "b"],
    ["a\\b\\", "a/b/"],
    ["./", "**"],
    ["a/../../b", "../b"],
  ])("normalises %j", (written, path) => expect(normalisePath(written)).toBe(path));

  it.each(["/etc/x", "~/x", "~/../x", "a/../../x", ".git/hooks/x", "a/.GIT/config", "C:\\x"])(
    "sees that %s leaves the repository",
    (path) => expect(leavesRepository(normalisePath(path))).toBe(true),
  );

  it("finds the literal root", () => {
    expect(["a/b/*.ts", "a/[id]/b.ts", "a/", "**"].map((path) => literalRoot(path))).toEqual([
      "a/b/",
      "a/[id]/b.ts",
      "a/",
      "",
    ]);
  });
});

describe("matching", () => {
  it.each([
    ["path", "src/", "src/a/.env", true],
    ["path", "src/*.ts", "src/a/b.ts", false],
    ["path", "src/**/b.ts", "src/b.ts", true],
    ["path", "app/[id]/page.tsx", "app/i/page.tsx", false],
    ["path", "app/(shop)/[id]/*", "app/(shop)/[id]/page.tsx", true],
    ["path", "a.ts", "A.ts", false],
    ["path", "caf\u00e9", "cafe\u0301", true],
    ["design", "src/*.py", "src/a/b.py", true],
    ["design", "a.py", "src/a.py", true],
    ["design", "src/[a-c]?.py", "src/b1.py", true],
    ["design", "src/[!a].py", "src/a.py", false],
    ["design", "app/[[]id]/x", "app/[id]/x", true],
  ] as const)("%s %s against %s", (syntax, pattern, path, matches) => {
    expect(scopeMatches(scope(pattern, syntax), ".", path)).toBe(matches);
  });

  it("agrees with picomatch", () => {
    const patterns = pathsOf("a", "b", "*", "a*", "*.ts", "**").filter(
      (glob) => !glob.endsWith("/**"),
    );
    const agrees = fc.property(
      patterns,
      files,
      (glob, file) => scopeMatches(scope(glob), ".", file) === picomatch.isMatch(file, glob),
    );
    fc.assert(agrees, { seed: 1, numRuns: 2_000 });
  });

  it("keeps to one repository, and out of what is off limits in any case", () => {
    const offLimits = [scope("secrets/**", "design")];
    expect(mayWrite([scope("**")], offLimits, ".", "a")).toBe(true);
    expect(mayWrite([scope("**")], offLimits, "web", "a")).toBe(false);
    expect(mayWrite([scope("**")], offLimits, ".", "Secrets/key")).toBe(false);
  });
});

describe("overlap", () => {
  it.each([
    ["path", "a", "a/b", true],
    ["path", "a", "ab", false],
    ["path", "README.md", "readme.md", true],
    ["path", "src/a*", "src/*b", true],
    ["path", "src/*.ts", "src/*.css", false],
    ["path", "src/*", "src/lib/a.ts", false],
    ["path", "README.md", "**/*.ts", false],
    ["design", "*.md", "docs/x/**", true],
    ["design", "a.py", "src/**", true],
    ["design", "a.py", "src/a.py", true],
    ["design", "a.py", "b.py", false],
    ["design", "src/a/**", "src/b/**", false],
  ] as const)("%s %s and %s", (syntax, a, b, overlaps) => {
    expect(scopesOverlap(scope(a, syntax), scope(b, syntax))).toBe(overlaps);
    expect(scopesOverlap(scope(b, syntax), scope(a, syntax))).toBe(overlaps);
  });

  it("holds for any two scopes that match one path", () => {
    const scopes = fc
      .tuple(
        pathsOf("a", "A", "a.ts", "*", "**", "*.ts", "?", "[ab]"),
        fc.constantFrom("", "/"),
        fc.constantFrom("path", "design"),
      )
      .map(([path, end, syntax]) => scope(path + end, syntax));
    const holds = fc.property(
      fc.array(scopes, { minLength: 20, maxLength: 20 }),
      files,
      (all, file) => {
        const matching = all.filter((one) => scopeMatches(one, ".", file));
        return matching.every((a) => matching.every((b) => scopesOverlap(a, b)));
      },
    );
    fc.assert(holds, { seed: 1, numRuns: 500 });
  });
});
