import { structuredPatch, formatPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { retriesFor } from "../../run/comments";
import { changedRanges, emphasise } from "./emphasis";
import { fileAnchor } from "./files";
import { MAX_LINE_LENGTH, MAX_LINES, parsePatch, sideBySide } from "./patch";
import { findStubs } from "./stubs";

/** Each of these looks like part of a patch. */
const LINES = [
  "a",
  "b",
  "",
  "++ b/x",
  "-- a/x",
  "@@ -1 +1 @@",
  "diff --git",
  "\\ No newline",
  "TODO",
];
const file = fc.array(fc.constantFrom(...LINES), { maxLength: 25 });
const text = (lines) => lines.map((line) => `${line}\n`).join("");
const patchOf = (before, after) =>
  formatPatch(
    structuredPatch("a/f", "b/f", text(before), text(after), undefined, undefined, { context: 1 }),
  );

test("every line of a patch has its number in each file, unified or split", () => {
  fc.assert(
    fc.property(file, file, (before, after) => {
      const lines = parsePatch(patchOf(before, after)).hunks.flatMap((hunk) => hunk.lines);
      const [old, now] = ["added", "removed"].map((absent) =>
        lines.filter(({ kind }) => kind !== absent),
      );
      expect(old.map((line) => before[line.old - 1])).toEqual(old.map((line) => line.text));
      expect(now.map((line) => after[line.new - 1])).toEqual(now.map((line) => line.text));
      expect(now.length - old.length).toBe(after.length - before.length);

      const pairs = sideBySide(lines);
      expect(pairs.flatMap(([left]) => left ?? [])).toEqual(old);
      expect(pairs.flatMap(([, right]) => right ?? [])).toEqual(now);
    }),
  );
});

test("a stub is reported at its line, and only if that line was added", () => {
  fc.assert(
    fc.property(file, file, (before, after) => {
      const patch = patchOf(before, after);
      const added = parsePatch(patch)
        .hunks.flatMap(({ lines }) => lines)
        .filter(({ kind, text }) => kind === "added" && text === "TODO");
      expect(findStubs(patch)).toEqual(
        added.map((line) => ({ path: "f", line: line.new, text: "TODO" })),
      );
    }),
  );
});

test.each([
  ["raise NotImplementedError", 1],
  ["todo!()", 1],
  ['throw new Error("not yet implemented")', 1],
  ["const TODO_LIST = todos", 0],
  ["mktemp /tmp/XXXXXX", 0],
])("%s holds %i stub markers", (line, count) => {
  expect(findStubs(patchOf([], [line]))).toHaveLength(count);
});

test("a long patch and a long line are cut, and say so", () => {
  const { hunks, truncated } = parsePatch(
    `@@ -0,0 +1 @@\n+${"x".repeat(MAX_LINE_LENGTH + 7)}\n${"+y\n".repeat(MAX_LINES)}`,
  );
  expect([truncated, hunks[0].lines.length, hunks[0].lines[0].clipped]).toEqual([
    true,
    MAX_LINES,
    7,
  ]);
});

test("only the words that changed are marked, across the highlighter's tokens", () => {
  const [, added] = changedRanges("let total = sum(a);", "let total = sum(a, b);");
  const tokens = emphasise([{ text: "let" }, { text: " total = sum(a," }, { text: " b);" }], added);
  expect(tokens.map(({ text, changed }) => (changed ? `[${text}]` : text)).join("")).toBe(
    "let total = sum(a[,][ b]);",
  );
});

test("different files never share an anchor", () => {
  const places = [
    ["a", "b-c"],
    ["a-b", "c"],
    [null, "a b"],
    [null, "a~32b"],
    [null, "é1"],
    [null, "\u091b"],
    [null, "\u091b1"],
  ];
  expect(new Set(places.map(([owner, path]) => fileAnchor(owner, path))).size).toBe(places.length);
});

test("a worker's comments arrive as one note, in the order of its files", () => {
  const comment = (owner, label, line, side = "new") => ({
    node: owner,
    label,
    line,
    side,
    version: "",
    quote: "q",
    text: `${owner}${line}`,
  });
  const retries = retriesFor([
    comment("a", "y", 1, "old"),
    comment("b", "z", 2),
    comment("a", "x", 10),
    comment("a", "x", 9),
  ]);
  expect(retries.map(({ node, note }) => [node, note.match(/^\w, .*|^[ab]\d+/gm)])).toEqual([
    ["a", ["x, line 9:", "a9", "x, line 10:", "a10", "y, removed line 1:", "a1"]],
    ["b", ["z, line 2:", "b2"]],
  ]);
});
