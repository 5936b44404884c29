import { describe, expect, test } from "vitest";
import { dice } from "../model/simulation";
import { runThroughCrash } from "./crashing-run";

const ALL = process.env.WAVEGATE_CRASHES === "all";
const SAMPLED_POINTS = 10;
const MOMENTS = ALL ? 200 : 3;

describe.runIf(process.platform === "linux")(
  "a run that is killed ends as one that is not",
  async () => {
    const calm = await runThroughCrash({});
    const random = dice(1);
    // How often spend is stored depends on timing, so only the first time is sure to come again.
    const everyPoint = calm.moments.filter((point) => !/attempt\.spent #(?!1$)/.test(point)).sort();
    const sample = Array.from({ length: SAMPLED_POINTS }, () => random.pick(everyPoint));

    test.each(ALL ? everyPoint : sample)("%s", async (point) => {
      const { tree, moments } = await runThroughCrash({ point });
      expect(moments).toContain(point);
      expect(tree).toBe(calm.tree);
    });

    test.each(Array.from({ length: MOMENTS }, (_, seed) => seed))(
      "at random moment %i",
      async (seed) => {
        const { below } = dice(seed);
        const step = below(calm.durations.length);
        // A kill that comes after the process has ended is no crash, so it is tried again sooner.
        for (let ms = (calm.durations[step] * (100 + below(900))) / 1000; ; ms *= 0.7) {
          const { tree, interrupted } = await runThroughCrash({ step, ms });
          expect(tree).toBe(calm.tree);
          if (interrupted) return;
        }
      },
    );
  },
);
