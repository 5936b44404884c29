import { rmSync } from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, vi } from "vitest";
import { chooseForPlan } from "../../lib/control/choose";
import { openRepository } from "../../lib/control/plans";
import { dryRun } from "../../lib/pages/dry-run";
import { homePage } from "../../lib/pages/home-page";
import { drawPlan } from "../../lib/pages/offline-file";
import { planPage } from "../../lib/pages/plan-page";
import { wavesOf } from "../../lib/plan/waves";
import { commandsOf } from "../../lib/view/commands";
import { sizeOf, validityOf } from "../../lib/view/review";
import { scratch } from "../support/scratch";

/** A project that this process serves, as the dashboard would. */
export async function served(files) {
  const project = scratch(files);
  for (const [name, value] of Object.entries(project.env)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
  await openRepository(project.dir);
  return project;
}

const settings = fc.record(
  {
    check: fc.subarray(["true", "make test", "npm run lint"], { minLength: 1 }),
    install: fc.constant(["npm ci"]),
    maxWorkers: fc.integer({ min: 1, max: 3 }),
    maxWaves: fc.integer({ min: 1, max: 12 }),
    maxUsd: fc.integer({ min: 0, max: 20 }),
  },
  { requiredKeys: [] },
);
export const configsAndChoices = fc.record({ config: settings, choices: settings });

/** Without `config`, the repository has no such file. Returns the dry run. */
export async function expectAgreement(project, file, { config, choices }) {
  project.write({ "wavegate.config.json": JSON.stringify({ command: "true", ...config }) });
  if (!config) rmSync(path.join(project.dir, "wavegate.config.json"));
  const worker = config ? {} : { command: "true" };
  const typed = ["check", "install", "maxWorkers", "maxWaves", "maxUsd"].map((key) => [
    key,
    key in choices ? [choices[key]].flat().join("\n") : null,
  ]);
  await chooseForPlan(
    { repoDir: project.dir, file },
    { ...Object.fromEntries(typed), command: null, ...worker },
  );

  const full = path.join(project.dir, file);
  const shown = ({ plan, findings, budget, terms }) => ({
    waves: wavesOf(plan),
    commands: commandsOf(plan, terms?.settings),
    findings,
    budget,
    hash: terms?.hash,
  });
  const { review } = await planPage(project.dir, file);
  const { check, install, ...ceilings } = { ...config, ...choices };
  expect(review.budget).toMatchObject(ceilings);
  if (check) expect(review.plan.checks.map(({ command }) => command)).toEqual(check);

  expect(shown((await drawPlan(full, project.dir)).review)).toEqual(shown(review));

  const row = (await homePage()).repos[0].plans.find((plan) => plan.file === file);
  expect(row.caption).toContain(sizeOf(review.plan));
  expect(row.validity).toEqual(validityOf(review.findings));

  const dry = await dryRun(project.dir, full, {}).catch((refusal) => refusal);
  expect(dry.findings).toEqual(review.findings);
  if (dry instanceof Error) return void expect(review.terms).toBeNull();
  expect(dry).toMatchObject({ waves: wavesOf(review.plan), budget: review.budget });
  expect(dry.choices).toEqual({ ...choices, ...worker });
  expect(dry.proposal?.hash).toBe(review.terms?.hash);
  return dry;
}
