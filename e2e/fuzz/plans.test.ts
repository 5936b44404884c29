import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readPlan } from "../../lib/formats/read-plan";
import { summarise } from "../../lib/formats/summarise";
import { damaged, fuzz } from "./damage";
import { PLANS } from "./plan-samples";

const asJson = (value) => JSON.stringify(value, null, 1);
const asYaml = (value) => stringify(value);

function expectPlanOrFindings(text) {
  const reading = readPlan(text);
  const { ok, findings, overlaps } = summarise("plan", reading);

  // The reader turns its own crash into this finding.
  expect(findings.filter(({ remedy }) => remedy === "Report this as a bug.")).toEqual([]);
  expect(findings.some(({ severity }) => severity === "error")).toBe(!ok);
  const lines = text.split(/\r\n?|\n/).length;
  const isSound = ({ code, message, remedy, line = 1 }) =>
    code && message && remedy && line >= 1 && line <= lines;
  expect(findings.filter((finding) => !isSound(finding))).toEqual([]);

  // Whatever is drawn is a graph, and whatever may run has one owner per file.
  const nodes = reading.plan?.nodes ?? [];
  const ids = new Set(nodes.map(({ id }) => id));
  expect(ids.size).toBe(nodes.length);
  expect(nodes.flatMap(({ deps }) => deps).filter((id) => !ids.has(id))).toEqual([]);
  if (ok && !reading.plan.viewOnly) expect(overlaps).toEqual([]);
  return ok;
}

test.for(Object.keys(PLANS))(
  "a damaged %s gives a plan or findings",
  { timeout: 0 },
  async (name) => {
    const sample = PLANS[name];
    expect(
      readPlan(asJson(sample)).findings.filter(({ severity }) => severity === "error"),
    ).toEqual([]);

    const verdicts = new Set();
    await fuzz(100, fc.oneof(damaged(sample, asJson), damaged(sample, asYaml)), async (text) => {
      verdicts.add(expectPlanOrFindings(text));
    });
    expect(verdicts).toEqual(new Set([true, false]));
  },
);
