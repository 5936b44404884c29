import { describe, expect, test } from "vitest";
import { dice } from "../model/simulation";
import { runThroughCrash } from "./crashing-run";

const SEEDS = [...Array(process.env.WAVEGATE_CRASHES === "all" ? 200 : 2).keys()];

describe.runIf(process.platform === "linux")("a killed run ends as a calm one does", async () => {
  const calm = await runThroughCrash({});

  test.each(SEEDS)("at random moment %i", async (seed) => {
    const { below } = dice(seed);
    const step = below(calm.durations.length);
    // A kill that comes after the process has ended is no crash, so it is tried again sooner.
    for (let ms = (calm.durations[step] * (100 + below(900))) / 1000; ; ms *= 0.7) {
      const { tree, interrupted } = await runThroughCrash({ step, ms });
      expect(tree).toBe(calm.tree);
      if (interrupted) return;
    }
  });
});
