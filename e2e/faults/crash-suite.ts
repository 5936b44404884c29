import { describe, expect, test } from "vitest";
import { dice } from "../support/dice";
import { runThroughCrashes } from "./crashing-run";

const ALL = process.env.WAVEGATE_CRASHES === "all";
const SAMPLED_POINTS = 3;
const MOMENTS = ALL ? { contract: 100, impl: 50, design: 50 } : { contract: 1, impl: 0, design: 0 };

/** Kills the sample plan of one format at named points and at random moments. */
export function describeCrashes(format) {
  const title = `a killed ${format} run ends as a calm one does`;
  describe.runIf(process.platform === "linux")(title, async () => {
    const calm = await runThroughCrashes(format, {});
    const random = dice(format.length);
    // How often spend is stored depends on timing, so only the first time is sure to come again.
    const every = calm.moments.filter((point) => !/attempt\.spent #(?!1$)/.test(point)).sort();
    // A run costs far more than a crash, so the sample puts all its crashes into one run.
    const sample = Array.from({ length: SAMPLED_POINTS }, () => random.pick(every));
    const cases = ALL ? every.map((point) => [point]) : [sample];

    test.each(cases.map((points) => [points.join(", "), points]))("%s", async (_, points) => {
      const { trees, moments } = await runThroughCrashes(format, { points });
      // One crash can take a later point with it, as when it comes between an effect's two.
      expect(points.filter((point) => moments.includes(point))).not.toEqual([]);
      expect(trees).toEqual(calm.trees);
    });

    for (let seed = 0; seed < MOMENTS[format]; seed++) {
      test(`at random moment ${seed}`, async () => {
        const { below } = dice(seed);
        const step = below(calm.durations.length);
        // A kill that comes after the process has ended is no crash, so it is tried again sooner.
        for (let ms = (calm.durations[step] * (100 + below(900))) / 1000; ; ms *= 0.7) {
          const { trees, interrupted } = await runThroughCrashes(format, { step, ms });
          expect(trees).toEqual(calm.trees);
          if (interrupted) return;
        }
      });
    }
  });
}
