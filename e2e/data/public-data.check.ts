import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { readPlan } from "../../lib/formats/read-plan";
import { summarise } from "../../lib/formats/summarise";
import { planSchema } from "../../lib/plan/plan";
import { stagesOf } from "../../lib/run/stages";

interface Expected {
  errors: string[];
  waves?: string[][];
  owns?: Record<string, string[]>;
}

const DATA = process.env.WAVEGATE_DATA ?? path.resolve(import.meta.dirname, "../../../shared/data");

function textOf(...segments: string[]): string | undefined {
  const file = path.join(DATA, ...segments);
  return existsSync(file) ? readFileSync(file, "utf8") : undefined;
}

describe.each(["impl", "design"])("the public %s files", (folder) => {
  const expectations: Record<string, Expected> = JSON.parse(
    readFileSync(path.join(DATA, folder, "expected.json"), "utf8"),
  );

  it.each(Object.entries(expectations))("%s", (file, { errors, ...expected }) => {
    const sibling = (name: string) => textOf(folder, path.dirname(file), name);
    const reading = readPlan(textOf(folder, file) ?? "", { sibling });
    const found = reading.findings.filter(({ severity }) => severity === "error");

    if (!errors.includes("SYNTAX")) expect(planSchema.parse(reading.plan)).toEqual(reading.plan);
    if (errors.length > 0) {
      expect(found.map(({ code }) => code)).toEqual(expect.arrayContaining(errors));
      return;
    }
    expect(found).toEqual([]);
    const summary = summarise(file, reading);
    expect(summary).toMatchObject({ ok: true, format: folder, ...expected });
    const scheduled = stagesOf(reading.plan!).flatMap(({ nodes }) => nodes.map(({ id }) => id));
    expect(scheduled).toEqual(expect.arrayContaining(summary.waves.flat()));
  });
});
