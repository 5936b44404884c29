import { expect, test } from "vitest";
import { coveredMs, summedMs } from "./periods";
import { timeAxis } from "./time-axis";

const spans = (...pairs) => pairs.map(([start, end]) => ({ start, end }));

test("attempts that overlap are counted once, and the gaps between them not at all", () => {
  const attempts = spans([20, 30], [0, 10], [2, 5], [8, 12]);
  expect([coveredMs(attempts), summedMs(attempts)]).toEqual([22, 27]);
});

test("a night at a gate leaves the work its room, and to scale", () => {
  const night = 30_000_000;
  const place = timeAxis({ start: 0, end: night + 3_000 }, spans([1_000, night + 1_000]));
  const [first, wait, second] = [
    place(1_000),
    place(night + 1_000) - place(1_000),
    1 - place(night + 1_000),
  ];
  expect(second / first).toBeCloseTo(2);
  expect(wait).toBeGreaterThan(0.05);
  expect(wait).toBeLessThan(0.1);
});
