import { expect, test } from "vitest";
import { caughtUp } from "./patch";

const lines = (letters) => [...letters].map((letter) => `${letter}\n`).join("");

test.each([
  ["the first revision", "abcdefg", "aBcdeFgh"],
  ["the second", "aBcdefg", "aBcdeFgh"],
  ["the latest", "aBcdeFgh", "aBcdeFgh"],
  ["one with an edit of its own", "abcXefg", "aBcXeFgh"],
  ["one whose edit is in the way", "abcdeXg", "abcdeXg"],
])("%s catches up, and loses no edit", (_, text, expected) => {
  const earlier = ["abcdefg", "aBcdefg"].map(lines);
  expect(caughtUp(lines(text), earlier, lines("aBcdeFgh"))).toBe(lines(expected));
});
