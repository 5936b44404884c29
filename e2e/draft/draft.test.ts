import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseForPlan, chooseForRun } from "../../lib/control/choose";
import { giveDashboardFlags } from "../../lib/control/dashboard";
import { saveAsDefaults } from "../../lib/control/defaults";
import { approvePlanFile, rejectPlanFile, reviewPlanFile } from "../../lib/control/review";
import { startRun } from "../../lib/control/start";
import { homePage } from "../../lib/pages/home-page";
import { drawPlan } from "../../lib/pages/offline-file";
import { planPage } from "../../lib/pages/plan-page";
import { latestProposal } from "../../lib/run/run";
import { listRuns, loadRun, untilAtRest } from "../../lib/store/runs";
import { validityOf } from "../../lib/view/review";
import { configsAndChoices, expectAgreement, served } from "./agreement";

const contracts = fc
  .record({
    files: fc.array(fc.constantFrom("a.ts", "b.ts", "c.ts", "d/"), { minLength: 1, maxLength: 5 }),
    checks: fc.subarray(["true", "go vet ./..."]),
  })
  .map(({ files, checks }) => ({
    sprint_name: "sample",
    tasks: files.map((file, index) => ({ name: `t${index}`, files: [file] })),
    checks,
  }));

const PLAN = {
  sprint_name: "pair",
  tasks: ["a", "b"].map((name) => ({ name, files: [`${name}.txt`] })),
};

const DETECTABLE = {
  "package.json": JSON.stringify({ scripts: { test: "true" }, dependencies: { a: "1" } }),
  "package-lock.json": "{}",
};

async function withPlan(config = '{ "command": "true" }') {
  const project = await served({
    "plan.json": JSON.stringify(PLAN),
    "wavegate.config.json": config,
  });
  const address = { repoDir: project.dir, file: "plan.json" };
  const shown = async () => (await reviewPlanFile(address)).proposal;
  const start = async (flags, fresh = false) =>
    (await startRun(project.dir, `${project.dir}/plan.json`, { flags, fresh })).run;
  const states = async () => (await listRuns()).runs.map(({ state }) => state);
  return { project, address, shown, start, states };
}

test("home, the review, draw and a dry run agree, whatever the config and the choices", async () => {
  const project = await served({ "a.ts": "", "a.test.ts": "" });
  const agrees = async (plan, given) => {
    project.write({ "plan.json": JSON.stringify(plan) });
    await expectAgreement(project, "plan.json", given);
  };
  await fc.assert(fc.asyncProperty(contracts, configsAndChoices, agrees), { numRuns: 5 });
});

test("they agree without a config too, where an install and a check are detected", async () => {
  const project = await served(DETECTABLE);
  const agrees = async (plan, { choices }) => {
    project.write({ "plan.json": JSON.stringify(plan) });
    const dry = await expectAgreement(project, "plan.json", { choices });
    if (!dry) return;
    expect(dry.detected).toEqual({
      ...(!choices.install && { install: ["npm ci"] }),
      ...(!choices.check && plan.checks.length === 0 && { check: ["npm run test"] }),
    });
  };
  const examples = [[{ ...PLAN, checks: [] }, { choices: {} }]];
  await fc.assert(fc.asyncProperty(contracts, configsAndChoices, agrees), { numRuns: 4, examples });
});

test("ranks choices between the config and flags, and run names those that it uses", async () => {
  const config = '{ "command": "true", "maxUsd": 9, "maxCalls": 9, "maxMinutes": 9 }';
  const { project, address, shown } = await withPlan(config);
  await giveDashboardFlags(project.dir, { maxUsd: 7, maxMinutes: 7 }, { alreadyRunning: false });
  await chooseForPlan(address, { maxUsd: "2", maxCalls: "2", sandbox: "on" });
  expect(await shown()).toMatchObject({
    budget: { maxUsd: 2, maxCalls: 2, maxMinutes: 7 },
    settings: { sandbox: { level: "off" } },
  });

  const { stdout } = await project.cli("run", "plan.json", "--max-calls", "5");
  expect(stdout).toMatch(/overrules each:\n {2}--max-usd 2\n\n/);
  expect(stdout).toContain("5 calls and 9 minutes each, 1 wave, $2");
  expect((await shown()).budget.maxCalls).toBe(5);
  await chooseForPlan(address, { maxCalls: "3" });
  expect((await shown()).budget.maxCalls).toBe(3);
});

test("what is detected is advice until the plan's review has shown it, and then run names it", async () => {
  const project = await served({
    ...DETECTABLE,
    "plan.json": JSON.stringify(PLAN),
    "unseen.json": JSON.stringify(PLAN),
    "own.json": JSON.stringify({ ...PLAN, checks: ["make"] }),
  });
  const address = { repoDir: project.dir, file: "plan.json" };
  const commands = async (file = "plan.json") => {
    const { setup, review } = await planPage(project.dir, file);
    return [setup.fields.install.text, ...review.plan.checks.map(({ command }) => command)];
  };
  const row = async (file) => (await homePage()).repos[0].plans.find((one) => one.file === file);
  await chooseForPlan(address, { command: "true" });
  const unseen = (await row("plan.json")).validity;
  expect(await commands()).toEqual(["npm ci", "npm run test"]);
  expect(await commands("own.json")).toEqual(["npm ci", "make"]);
  expect((await row("plan.json")).validity).not.toEqual(unseen);

  const { findings, detected } = await project.json("run", "unseen.json", "--dry-run");
  expect(detected).toEqual({});
  expect(findings.map(({ remedy }) => remedy)).toEqual([
    'Add --install "npm ci".',
    'Add --check "npm run test".',
  ]);
  const drawn = await drawPlan(`${project.dir}/unseen.json`, project.dir);
  expect(drawn.review.findings).toEqual(findings);
  expect((await row("unseen.json")).validity).toEqual(validityOf(findings));

  // Nobody has seen what the manifests suggest now.
  project.commit({ "package.json": JSON.stringify({ scripts: { lint: "true" } }) });
  const { stdout } = await project.cli("run", "plan.json", "--install", "true");
  expect(stdout).toMatch(/review showed it. .*\n {2}--check .npm run test.\n\n/);
  await rejectPlanFile(address, "");
  project.commit(DETECTABLE);

  await chooseForPlan(address, { check: "" });
  expect(await commands()).toEqual(["npm ci"]);
  await saveAsDefaults(address);
  expect(JSON.parse(project.read("wavegate.config.json")).install).toEqual(["npm ci"]);
  expect(await commands()).toEqual(["npm ci"]);
  expect(await commands("own.json")).toEqual(["npm ci", "make"]);
});

test("a refusal creates no run, and a second run is asked for by name", async () => {
  const { address, shown, states } = await withPlan();
  const before = (await shown()).hash;
  expect(await chooseForPlan(address, { maxWorkers: "1" })).toBeNull();
  await expect(approvePlanFile(address, before)).rejects.toThrow("since you looked");
  expect(await states()).toEqual([]);

  const { to: hash } = await chooseForPlan(address, { maxUsd: "2" });
  const [one, two] = await Promise.all([1, 2].map(() => approvePlanFile(address, hash)));
  expect(two.id).toBe(one.id);
  expect(one.proposal.budget).toMatchObject({ maxUsd: 2, maxWaves: 2 });

  const { to: raised } = await chooseForPlan(address, { maxUsd: "3" });
  await expect(approvePlanFile(address, raised)).rejects.toThrow("already has the run");
  await expect(rejectPlanFile(address, raised)).rejects.toThrow("already approved");
  const second = await approvePlanFile(address, raised, one.id);
  expect((await approvePlanFile(address, raised, one.id)).id).toBe(second.id);
  expect(second.proposal.budget.maxUsd).toBe(3);
  await Promise.all([untilAtRest(one.id), untilAtRest(second.id)]);
  expect(await states()).toHaveLength(2);
});

test("the plan's page and its waiting run are one draft", async () => {
  const { address, shown, start, states } = await withPlan();
  const { id } = await start({ maxUsd: 5, maxCalls: 4 });
  const frozen = async () => latestProposal(await loadRun(id));
  await chooseForPlan(address, { maxUsd: "2" });
  expect((await frozen()).budget).toMatchObject({ maxUsd: 2, maxCalls: 4 });
  await chooseForRun(id, { maxCalls: null, check: "true" });
  expect((await frozen()).budget).toMatchObject({ maxUsd: 2, maxCalls: 200 });
  expect((await shown()).hash).toBe((await frozen()).hash);

  expect((await rejectPlanFile(address, (await shown()).hash)).id).toBe(id);
  expect(await states()).toEqual(["rejected"]);
  await expect(chooseForRun(id, { maxUsd: "1" })).rejects.toThrow("no longer awaits");
});

test("saves choices as defaults, and keeps the config's other keys as they are spelt", async () => {
  const config = { $schema: "x", command: "true", "max-usd": 9, stall_minutes: 3 };
  const { project, address, shown } = await withPlan(JSON.stringify(config, null, "\t"));
  await chooseForPlan(address, { maxUsd: "2", setup: "one\n\n two " });
  const { hash } = await shown();
  await saveAsDefaults(address);
  const saved = { ...config, "max-usd": 2, setup: ["one", "two"] };
  expect(project.read("wavegate.config.json")).toBe(`${JSON.stringify(saved, null, "\t")}\n`);
  expect((await shown()).hash).toBe(hash);
  expect((await planPage(project.dir, "plan.json")).setup.unsaved).toBe(0);
});

test("asks for another repository's folder, and finds a design written in YAML", async () => {
  const project = await served({ "design.yaml": "schemaVersion: design/1\nname: d\nnodes: []\n" });
  const rows = ["repo", "other"].map((repo, index) => ({
    file: "x",
    agent: "AB"[index],
    wave: 1,
    repo,
  }));
  const agents = rows.map(({ agent }) => ({ id: agent, task: "Do it.", files: ["x"] }));
  const plan = { title: "Two", feature_slug: "two", verdict: "SUITABLE", file_ownership: rows };
  project.write({ "two.json": JSON.stringify({ ...plan, waves: [{ number: 1, agents }] }) });
  const { setup, review } = await planPage(project.dir, "two.json");
  expect(setup).toMatchObject({ needs: "repo", repos: [{ name: "other" }] });
  expect(review.obstacle).not.toContain("--");

  project.git("clone", "--quiet", ".", "../elsewhere");
  const typed = { repo: "other=../elsewhere", command: "true" };
  await chooseForPlan({ repoDir: project.dir, file: "two.json" }, typed);
  expect((await planPage(project.dir, "two.json")).review.terms.repos).toHaveLength(2);
  expect((await homePage()).repos[0].plans.map(({ file }) => file)).toContain("design.yaml");
  await expect(planPage(project.dir, "gone.json")).rejects.toThrow("renamed or deleted");
});

test("the review names copied files that git neither tracks nor ignores", async () => {
  const { project, shown } = await withPlan('{ "command": "true", "copy": ["src/", ".env"] }');
  project.commit({ ".gitignore": "*.local\n", "src/old.ts": "" });
  project.write({ "src/new.ts": "", "src/keys.local": "", ".env": "", "elsewhere.ts": "" });
  expect((await shown()).warnings.find(({ code }) => code === "COPIES-UNTRACKED").message).toMatch(
    /a copy of src\/new.ts, which/,
  );
});
