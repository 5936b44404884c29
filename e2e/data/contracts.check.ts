import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readApproved } from "../../lib/declarations/approved";
import { readPlan } from "../../lib/formats/read-plan";
import { contractsOf } from "../../lib/plan/contracts";

const DATA = process.env.WAVEGATE_DATA ?? path.resolve(import.meta.dirname, "../../../shared/data");
const read = (file: string): string => readFileSync(path.join(DATA, "impl", file), "utf8");

test("most contracts and scaffolds of the public plans can be checked, and none crashes", async () => {
  const plans = Object.keys(JSON.parse(read("expected.json"))).flatMap(
    (file) => readPlan(read(file)).plan ?? [],
  );
  for (const kind of ["contract", "scaffold"]) {
    const all = plans.flatMap(contractsOf).filter((one) => one.kind === kind);
    const counts = { whole: 0, part: 0, prose: 0, language: 0, file: 0 };
    for (const one of all) counts[(await readApproved(one)).unread ?? "whole"]++;
    const share = (counts.whole + counts.part) / all.length;
    console.log(
      `${kind}s: ${counts.whole + counts.part} of ${all.length} can be checked ` +
        `(${Math.round(share * 100)}%), ${counts.part} of them in part. ` +
        `Not checked: ${counts.prose} with no declaration, ${counts.language} in no known language.`,
    );
    expect(share).toBeGreaterThan(kind === "contract" ? 0.8 : 0.6);
  }
});
