import { describe, expect, test } from "vitest";
import { dice } from "../model/simulation";
import { runThroughCrash } from "./crashing-run";

const SAMPLED_POINTS = 6;

describe.runIf(process.platform === "linux")("a killed run ends as a calm one does", async () => {
  const calm = await runThroughCrash({});
  const random = dice(1);
  // How often spend is stored depends on timing, so only the first time is sure to come again.
  const everyPoint = calm.moments.filter((point) => !/attempt\.spent #(?!1$)/.test(point)).sort();
  const sample = Array.from({ length: SAMPLED_POINTS }, () => random.pick(everyPoint));

  test.each(process.env.WAVEGATE_CRASHES === "all" ? everyPoint : sample)("%s", async (point) => {
    const { tree, moments } = await runThroughCrash({ point });
    expect(moments).toContain(point);
    expect(tree).toBe(calm.tree);
  });
});
