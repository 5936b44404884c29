import { expect, test } from "vitest";
import { exactUsd } from "../text/dollars";

test.each([
  [0, "$0.00"],
  [0.1, "$0.10"],
  [10, "$10.00"],
  [0.1004, "$0.1004"],
  [0.1 + 0.2, "$0.30"],
])("%d dollars reads as %s", (usd, text) => expect(exactUsd(usd)).toBe(text));
