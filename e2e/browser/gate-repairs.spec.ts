import { chmodSync, existsSync, rmSync } from "node:fs";
import { expect } from "@playwright/test";
import { until } from "../support/project";
import { button, expectAccessible, expectState } from "./dashboard";
import { attempts, expectHistory, group, land, test, UNTIL_GO, worker } from "./gate";

const PAIR = { a: ["a"], b: ["b"] };
const CHAIN = { ...PAIR, c: { files: ["c"], deps: ["a"] } };
const FAILS_ONCE = 'test $WAVEGATE_ATTEMPT != 1 || { echo "no such module" >&2; exit 3; }';

test("grants one stray file and drops another, which a neighbour owns", async ({
  page,
  project,
  openRun,
}) => {
  const { run } = await project.start(
    project.plan(PAIR),
    worker({ a: "echo mine | tee b > stray" }),
  );
  await openRun(run);
  const strays = group(page, "a changed 2 files that it does not own").getByRole("listitem");
  await expect(strays.first()).toContainText("Cannot be granted: b owns b in this wave.");
  await expect(strays.first().getByRole("button")).toHaveText(["Drop change"]);
  await expectAccessible(page);

  await strays.first().getByRole("button").click();
  await expect(group(page, "a changed 1 file that it does not own")).toBeVisible();
  await button(page, "Grant").click();
  expect(await land(page, project)).toEqual(["README.md", "a", "b", "stray"]);
  expect(project.read("b")).toBe("b\n");
  expect(await attempts(project, run)).toEqual({ a: 1, b: 1 });
  await expectHistory(page, "Dropped the change from a to b", "Granted stray to a", "Landed");
});

test("retries a failed worker with a note and another model, and squashes", async ({
  page,
  project,
  openRun,
}) => {
  const command = worker({ a: `${FAILS_ONCE}; echo $WAVEGATE_MODEL >> a` });
  const { run, base } = await project.start(project.plan(PAIR), command);
  await openRun(run);
  const failure = group(page, "a failed");
  await expect(failure).toContainText("no such module");
  await button(failure, "Retry…").click();
  await failure.getByLabel("Note for a").fill("Use the standard library.");
  await failure.getByLabel("Model").fill("larger");
  await button(failure, "Retry a").click();

  await land(page, project, "Squash and land");
  expect(project.git("rev-parse", "main~")).toBe(base);
  expect(project.read("a")).toBe("a\na\nlarger\n");
  expect(project.read("../shared/a-2")).toContain("Use the standard library.");
  expect(await attempts(project, run)).toEqual({ a: 2, b: 1 });
  await expectHistory(page, "Retried a with larger", "Landed as one commit");
});

test("drops a worker after showing what depends on it", async ({ page, project, openRun }) => {
  await openRun((await project.start(project.plan(CHAIN), worker({ a: "exit 1" }))).run);
  await button(group(page, "a failed"), "Drop worker…").click();
  await expect(page.getByRole("list", { name: "Dependents" }).getByRole("listitem")).toHaveText([
    /^c/,
  ]);
  await button(page, "Drop a").click();
  await expect(group(page, "a was dropped")).toBeVisible();
  await button(page, "Continue to wave 2").click();
  expect(await land(page, project)).toEqual(["README.md", "b", "c"]);
  await expectHistory(page, "Dropped a", "Continued after wave 1");
});

test("takes over a failed worker's worktree", async ({ page, project, openRun }) => {
  const { run } = await project.start(project.plan(PAIR), worker({ a: "exit 1" }));
  await openRun(run);
  await button(group(page, "a failed"), "Take over…").click();
  project.write({ [`${await page.locator("[data-worktree]").textContent()}/a`]: "by hand\n" });
  await button(page, "Use my edits").click();
  await expect(group(page, "Work of a")).toContainText("edited by hand");
  await land(page, project);
  expect(project.read("a")).toBe("by hand\n");
  expect(await attempts(project, run)).toEqual({ a: 1, b: 1 });
  await expectHistory(page, "Took in edits made by hand to a");
});

test("raises a ceiling by its form, and again by the offered click", async ({
  page,
  project,
  openRun,
}) => {
  const calls = `test $WAVEGATE_ATTEMPT = 3 || for n in 1 2 3; do echo '{"type":"call","name":"Edit"}'; done`;
  const { run } = await project.start(project.plan(PAIR), worker({ a: calls }), "--max-calls", "2");
  await openRun(run);
  await expect(group(page, "a ran out of budget")).toBeVisible();
  await button(page, "Change budget…").click();
  await page.getByLabel("Tool calls").fill("many");
  await expect(button(page, "Approve and resume")).toBeDisabled();
  await page.getByLabel("Tool calls").fill("4");
  await button(page, "Approve and resume").click();

  await button(page, "Raise to 8 calls and resume").click();
  expect(await land(page, project)).toEqual(["README.md", "a", "b"]);
  expect(await attempts(project, run)).toEqual({ a: 3, b: 1 });
  await expectHistory(page, "Tool calls per worker: 2 → 4.", "Tool calls per worker: 4 → 8.");
});

test("rewinds a blocked wave to the gate before it", async ({ page, project, openRun }) => {
  const { run } = await project.finish(
    await project.start(project.plan(CHAIN), worker({ c: FAILS_ONCE })),
  );
  await openRun(run);
  await button(page, "Rewind…").click();
  await button(page, "Rewind").click();
  await button(page, "Continue to wave 2").click();
  await land(page, project);
  expect(project.read("c")).toBe("c\n");
  expect(await attempts(project, run)).toEqual({ a: 1, b: 1, c: 2 });
  await expectHistory(page, "Rewound to the gate after wave 1");
});

test("ends a blocked run, is refused a landing, opens a pull request, and lands", async ({
  page,
  project,
  openRun,
}) => {
  const { run, branch, head } = await project.finish(
    await project.start(project.plan(CHAIN), worker({ c: "exit 1" })),
  );
  await openRun(run);
  await button(page, "End the run…").click();
  await button(page, "End the run").click();

  project.write({ a: "mine\n" });
  await button(page, "Land on main").click();
  await expect(group(page, "The run was not landed")).toContainText("in the way: a");
  await expectState(page, "ended");
  expect(project.read("a")).toBe("mine\n");

  project.git("init", "--quiet", "--bare", "../shared/origin.git");
  project.git("remote", "add", "origin", "../shared/origin.git");
  project.write({ "../shared/bin/gh": "#!/bin/sh\necho https://example.com/pull/1\n" });
  chmodSync(`${project.shared}/bin/gh`, 0o755);
  await button(page, "Open pull request").click();
  await expect(page.getByRole("link", { name: "https://example.com/pull/1" })).toBeVisible();
  expect(project.git("-C", "../shared/origin.git", "rev-parse", branch)).toBe(head);

  rmSync(`${project.dir}/a`);
  expect(await land(page, project)).toEqual(["README.md", "a", "b"]);
  await expectHistory(
    page,
    "Ended the run",
    "Did not land",
    "Brought the work to 1 pull request",
    "Landed",
  );
});

test("sends a failed check's output to one of the pair that breaks it", async ({
  page,
  project,
  openRun,
}) => {
  const check = `if grep -qs bad a && test -e c; then echo "expected 200, got $((499 + 1))"; exit 1; fi`;
  const command = worker({
    a: "if [ $WAVEGATE_ATTEMPT = 1 ]; then echo bad; else echo good; fi > a",
  });
  const { run } = await project.start(
    project.plan({ ...PAIR, c: ["c"] }),
    command,
    "--check",
    check,
  );
  await openRun(run);
  const blame = group(page, "a and c break a check only together");
  await expect(blame).toContainText("expected 200, got 500");
  const log = await blame.getByRole("link", { name: "Full output" }).getAttribute("href");
  expect(await page.evaluate(async (url) => (await fetch(url)).text(), log)).toContain("got 500");

  await button(blame, "Send the output to a").click();
  await land(page, project);
  expect(project.read("a")).toBe("good\n");
  expect(project.read("../shared/a-2")).toMatch(/together with the change from c[^]*got 500/);
  expect(await attempts(project, run)).toEqual({ a: 2, b: 1, c: 1 });
});

test("moves a red baseline to the commit that fixes it", async ({ page, project, openRun }) => {
  const { run } = await project.start(
    project.plan({ a: ["a"] }),
    worker({}),
    "--check",
    "test -e ok",
  );
  project.commit({ ok: "" }, "Mend the check");
  await openRun(run);
  await button(page, "Move to the latest main").click();
  await page.getByRole("link", { name: "Review the plan" }).click();
  await expect(page.getByText("Mend the check")).toBeVisible();
  await button(page, "Approve").first().click();
  await until(async () => (await project.json("status", run)).state === "done");
});

test("goes on from a red baseline, a stop and a crash", async ({ page, project, openRun }) => {
  const command = worker({ a: `touch "$SHARED/began-$WAVEGATE_ATTEMPT"; ${UNTIL_GO}` });
  const { run } = await project.start(project.plan({ a: ["a"] }), command, "--check", "test -e a");
  const began = (attempt) => until(() => existsSync(`${project.shared}/began-${attempt}`));
  await openRun(run);
  await expect(group(page, "The checks fail before any work")).toBeVisible();
  await button(page, "Waive and start").click();

  await began(1);
  await button(page, "Stop").click();
  await expect(group(page, "a was cut short")).toBeVisible();
  await button(page, "Resume").click();

  await began(2);
  process.kill((await project.json("status", run)).runnerPid, "SIGKILL");
  await expectState(page, "interrupted");
  project.write({ "../shared/go": "" });
  await button(page, "Resume").click();
  await land(page, project);
  expect(project.read("a")).toBe("a\na\na\n");
});
