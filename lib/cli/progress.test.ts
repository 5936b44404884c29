import { expect, test } from "vitest";
import { narrator } from "./progress";

const running = (name, since, step = "check-1") => [
  { owner: { kind: "checks", name }, step, command: "npm test", since },
];

test("a long command is told of once, and again while it lasts", () => {
  const narrate = narrator(0);
  const told = [300, 1_200, 9_000, 31_500].map((now) =>
    narrate(running("baseline", 0, "install"), now),
  );
  expect(told).toEqual([
    [],
    ["Checking the base: npm test (install, 1s so far)"],
    [],
    ["Checking the base: npm test (install, 32s so far)"],
  ]);
});

test("many quick runs of a check do not add up to a silence", () => {
  const narrate = narrator(0);
  const told = Array.from({ length: 24 }, (_, run) =>
    narrate(running(`blame-${run}`, run * 500), run * 500 + 100),
  );
  expect(told.flat().map((line) => line.split(":")[0])).toEqual([
    "Finding the cause, run 10",
    "Finding the cause, run 20",
  ]);
});
